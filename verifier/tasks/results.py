"""What `attribute`, `screen` and `sections` return. Plain data, so that importing it is instant.

Every `log10_lr` weighs "the same author" against "another author of the population". A
`validation` says how such ratios did on problems like the case's, if that was measured.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from verifier.support.results import Reportable, Validation

# The defaults: the prior probability of someone else, and the evidence against that raises a flag.
OUTSIDER = 0.2
FLAG_RATIO = 5.0

FLAG_ADVICE = "A flag is a reason to talk with the student, not a finding."


@dataclass(frozen=True)
class Candidate:
    """`probability` is after the prior, and leaves room for the others and for someone else."""

    author: str
    log10_lr: float
    probability: float


@dataclass(frozen=True)
class AttributedText:
    """`candidates` are ranked, best first. `best` is None unless the first is to be named.

    `someone_else` is the probability that no candidate wrote it. `verdict` says why a name was
    given or withheld.
    """

    text: str
    best: str | None
    candidates: tuple[Candidate, ...]
    someone_else: float
    verdict: str
    words: int
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class HeldOutWork:
    """A candidate's own work, attributed as if it were questioned, and without itself.

    `first` is who was ranked first, and `named` who was named. `named_as_outsider` is who was
    named when its author was not among the candidates.
    """

    author: str
    work: str
    first: str
    named: str | None
    named_as_outsider: str | None


@dataclass(frozen=True)
class MapPoint:
    """Texts that the model finds alike lie close. The axes mean nothing.

    A questioned text has no `author`.
    """

    text: str
    author: str | None
    x: float
    y: float


@dataclass(frozen=True)
class Attribution(Reportable):
    """`prior` has every candidate, in order of name, and sums to 1 with `prior_outsider`.

    `rule` says in a sentence when a candidate is named. `held_out` is empty if no candidate has
    two works.
    """

    texts: tuple[AttributedText, ...]
    prior: Mapping[str, float]
    prior_outsider: float
    rule: str
    held_out: tuple[HeldOutWork, ...]
    points: tuple[MapPoint, ...]
    validation: Validation | None
    language: str
    genre: str
    warnings: tuple[str, ...]

    @property
    def table(self) -> list[list[float]]:
        """log10 LR, with a row for each of `texts` and a column for each author of `prior`."""
        rows = ({c.author: c.log10_lr for c in text.candidates} for text in self.texts)
        return [[row[author] for author in self.prior] for row in rows]

    @property
    def accuracy(self) -> Mapping[str, int]:
        """Counts among `held_out`."""
        works = self.held_out
        return {
            "works": len(works),
            "right_first": sum(work.first == work.author for work in works),
            "rightly_named": sum(work.named == work.author for work in works),
            "wrongly_named": sum(work.named not in (None, work.author) for work in works),
            "named_as_outsider": sum(work.named_as_outsider is not None for work in works),
        }


@dataclass(frozen=True)
class Submission:
    """A new text against its student's earlier work, and against the classmate it is most like."""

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


@dataclass(frozen=True)
class Section:
    """Characters `start` to `end` of the scored text.

    With candidates, `candidates` has the log10 LR of each, `log10_lr` is the highest of those, and
    `author` is its candidate, unless the evidence favours nobody. Without, there are none.
    """

    start: int
    end: int
    log10_lr: float
    verdict: str
    words: int
    author: str | None
    candidates: Mapping[str, float]


@dataclass(frozen=True)
class Segmentation(Reportable):
    """`sections` tile `text`, and each has the evidence of about `window` words around it.

    `changes` are the places where the author seems to change. `parts` are the stretches between
    them, each weighed as a whole.
    """

    name: str
    text: str
    against: Literal["known", "candidates", "itself"]
    sections: tuple[Section, ...]
    changes: tuple[int, ...]
    parts: tuple[Section, ...]
    window: int
    validation: Validation | None
    language: str
    genre: str
    warnings: tuple[str, ...]

    def opening(self, place: int) -> str:
        """The first few words from a place, by which to find it in the document."""
        words = " ".join(self.text[place : place + 400].split())
        return words if len(words) <= 40 else f"{words[:40].rsplit(' ', 1)[0]} ..."
