"""What `screen` returns."""

from dataclasses import dataclass

from verifier.support.results import MachineValidation, Reportable, Validation
from verifier.support.spreadsheets import Rows

# The evidence against a student that raises a flag by default.
FLAG_RATIO = 5.0

FLAG_ADVICE = "A flag is a reason to talk with the student, not a finding."


# The alternatives to "the student wrote it".
PERSON, MACHINE = "another person", "a language model"


@dataclass(frozen=True)
class Submission:
    """A new text against its student's earlier work.

    `flagged_for` has the alternatives that raised its flag. `machine_log10_lr` is for "a language
    model wrote it" against "the student did". Where that was not validated it is None, and
    `machine_reason` says why.
    """

    author: str
    text: str
    log10_lr: float
    flagged: bool
    verdict: str
    most_like: str | None
    most_like_log10_lr: float | None
    words: int
    earlier_words: int
    warnings: tuple[str, ...]
    machine_log10_lr: float | None = None
    machine_reason: str | None = None
    flagged_for: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unscreened:
    """A submission that could not be weighed. A student who handed in nothing has no `text`."""

    author: str
    text: str | None
    reason: str


@dataclass(frozen=True)
class Threshold:
    """What comes of flagging the submissions whose evidence against is `ratio` to 1 or more.

    `flagged` counts this class's. `honest_share` of honest submissions would be flagged, which is
    `honest` of them if the whole class is honest. `caught_share` of the texts that a classmate
    wrote would be flagged; it is None for a class of one.
    """

    ratio: float
    flagged: int
    honest_share: float
    honest: float
    caught_share: float | None


@dataclass(frozen=True)
class Screening(Reportable):
    """`submissions` come least like their author first.

    `threshold` is the one of `thresholds` that set the flags. `basis` says in a sentence how their
    shares were found.
    """

    submissions: tuple[Submission, ...]
    apart: tuple[Unscreened, ...]
    threshold: Threshold
    thresholds: tuple[Threshold, ...]
    basis: str
    validation: Validation | None
    language: str
    genre: str
    warnings: tuple[str, ...]
    machine_validation: MachineValidation | None = None

    def rows(self) -> Rows:
        """Those that were listed apart come last, without a score."""
        yield (
            *(
                "author",
                "text",
                "log10_lr",
                "flagged",
                "verdict",
                "most_like",
                "most_like_log10_lr",
            ),
            *("words", "earlier_words", "warnings"),
        )
        for each in self.submissions:
            yield (
                *(
                    each.author,
                    each.text,
                    each.log10_lr,
                    "yes" if each.flagged else "no",
                    each.verdict,
                ),
                *(each.most_like, each.most_like_log10_lr, each.words, each.earlier_words),
                " ".join(each.warnings),
            )
        for apart in self.apart:
            yield (apart.author, apart.text, None, None, "not screened", *[None] * 4, apart.reason)
