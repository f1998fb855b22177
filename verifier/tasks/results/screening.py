"""What `screen` returns."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from verifier.support.machine_summary import MACHINE_RATIO
from verifier.support.results import MachineValidation, Reportable, Validation
from verifier.support.spreadsheets import Rows
from verifier.support.summary import Summary, one_in
from verifier.support.verdicts import ratio

# The evidence against a student that raises a flag by default.
FLAG_RATIO = 5.0

FLAG_ADVICE = "A flag is a reason to talk with the student, not a finding."


# The alternatives to "the student wrote it".
PERSON, LANGUAGE_MODEL = "another person", "a language model"

_COLUMNS = (
    *("author", "text", "log10_lr", "flagged", "verdict", "most_like", "most_like_log10_lr"),
    *("words", "earlier_words", "warnings"),
    *("machine_log10_lr", "machine_reason", "flagged_for", "habits"),
)
_MANY = 1 / 3
_NAMED = 5


@dataclass(frozen=True)
class HabitUse:
    """How often one side has a habit. `line` has a use of it between the words around it."""

    uses: int
    per_1000_words: float
    line: tuple[str, str, str] | None


@dataclass(frozen=True)
class ChangedHabit:
    """A word, phrase or mark that the submission has much more, or less, than the earlier work.

    One that is `favoured_by_models` is new to the student, and may be used only once.
    """

    habit: str
    earlier: HabitUse
    new: HabitUse
    favoured_by_models: bool

    @property
    def in_words(self) -> str:
        if self.favoured_by_models:
            return f"“{self.habit}”, which models favour, is not in the earlier work"
        rates = f"{self.earlier.per_1000_words:.1f} to {self.new.per_1000_words:.1f}"
        return f"“{self.habit}” from {rates} in 1,000 words"


@dataclass(frozen=True)
class Submission:
    """A new text against its student's earlier work.

    `flagged_for` has the alternatives that raised its flag. `machine_log10_lr` is for "a language
    model wrote it" against "the student did". Where that was not validated it is None, and
    `machine_reason` says why. `most_like` names a classmate only if the evidence for them stands
    out from the whole class's. A flagged submission has `habits` to talk about.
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
    habits: tuple[ChangedHabit, ...] = ()

    @property
    def why(self) -> str:
        """What raised its flag, in plain words."""
        said = []
        if LANGUAGE_MODEL in self.flagged_for:
            said.append(
                f"Its wording is about {ratio(self.machine_log10_lr or 0)} times likelier if a "
                "language model wrote or rewrote it than if the student wrote it."
            )
        if PERSON in self.flagged_for:
            said.append(
                f"Its style is about {ratio(self.log10_lr)} times likelier if someone else wrote "
                "it than if the student did."
            )
        if self.most_like is not None:
            said.append(
                f"Of the whole class, it is most like the earlier work of {self.most_like}."
            )
        return " ".join(said)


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
    wrote would be flagged; it is None for a class of one. `flagged` and `honest_share` count both
    alternatives, and one submission may be flagged for both.
    """

    ratio: float
    flagged: int
    honest_share: float
    honest: float
    caught_share: float | None
    flagged_for_person: int
    flagged_for_machine: int


@dataclass(frozen=True)
class Screening(Reportable):
    """`submissions` come least like their author first.

    `threshold` is the one of `thresholds` that set the flags. `basis` says in a sentence how their
    shares were found: `is_counted` on the class's earlier work, or else estimated.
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
    machine_validation: MachineValidation | None
    is_counted: bool

    @property
    def flagged_first(self) -> list[Submission]:
        """The flagged ones by their strongest evidence, and then the rest in their order."""

        def rank(each: Submission) -> float:
            return min(each.log10_lr, -(each.machine_log10_lr or 0)) if each.flagged else 0

        return sorted(self.submissions, key=rank)

    @property
    def machine_reasons(self) -> dict[str, int]:
        """Why a language model was not weighed, and for how many submissions."""
        reasons = Counter(each.machine_reason for each in self.submissions if each.machine_reason)
        return dict(reasons.most_common())

    @property
    def summary(self) -> Summary:
        used, total = self.threshold, len(self.submissions)
        count = f"{used.flagged:,}" if used.flagged else "None"
        headline = f"{count} of {total:,} submission{'s' * (total != 1)} "
        headline += "is flagged" if used.flagged < 2 else "are flagged"
        return Summary(headline, self._found(), self._errors(), self._next_step())

    def _found(self) -> str:
        used, said = self.threshold, []
        weighed = sum(each.machine_log10_lr is not None for each in self.submissions)
        if who := self._flagged_for(PERSON):
            said.append(
                f"{who} unlike their earlier work: such a style is at least {used.ratio:g} times "
                "likelier if someone else wrote it than if they did."
            )
        else:
            said.append("No submission's style points clearly to another person.")
        if who := self._flagged_for(LANGUAGE_MODEL):
            said.append(
                f"{who} worded like a language model's: such wording is at least "
                f"{max(used.ratio, MACHINE_RATIO):g} times likelier if a model wrote or rewrote it."
            )
        elif weighed:
            said.append("None shows a clear sign of a language model, which does not rule one out.")
        if rest := len(self.submissions) - weighed:
            said.append(
                f"A language model was not weighed for {f'{rest:,}' if weighed else 'any'}."
            )
        if self.apart:
            said.append(f"{len(self.apart):,} more could not be screened.")
        return " ".join(said)

    def _flagged_for(self, alternative: str) -> str:
        """The opening of a sentence about those submissions. Empty if there are none."""
        names = [each.author for each in self.flagged_first if alternative in each.flagged_for]
        if len(names) > _NAMED:
            return f"{len(names):,} students' submissions are"
        if len(names) > 1:
            return f"The submissions of {', '.join(names[:-1])} and {names[-1]} are"
        return f"The submission of {names[0]} is" if names else ""

    def _errors(self) -> str:
        used, total = self.threshold, len(self.submissions)
        how = "Going by this class's earlier work" if self.is_counted else "By an estimate"
        some = one_in(1 - (1 - used.honest_share) ** total)
        in_class = f"an honest class of {total:,} would get about {used.honest:.0f} flags"
        if used.honest < 1.5:
            in_class = f"{some} of the honest classes of {total:,} would get a flag"
        said = [
            f"{how}, it flags {one_in(used.honest_share)} of the honest submissions, so "
            f"{in_class}. A flagged student may well be honest."
        ]
        if used.caught_share is not None:
            said.append(f"Of texts by a classmate, it would flag {one_in(used.caught_share)}.")
        return " ".join(said)

    def _next_step(self) -> str:
        if not self.threshold.flagged:
            return f"Nothing calls for action, though a clean list clears nobody. {FLAG_ADVICE}"
        step = f"{FLAG_ADVICE} Ask about the habits that changed, and for drafts and sources."
        if self.threshold.flagged > max(len(self.submissions) * _MANY, 2):
            step += " With so many, first check whether the assignment is unlike the earlier ones."
        return step

    def _json_data(self) -> Any:
        return [asdict(each) for each in self.submissions]

    def rows(self) -> Rows:
        """Those that were listed apart come last, without a score."""
        yield _COLUMNS
        for each in self.submissions:
            cells = vars(each) | {
                "flagged": "yes" if each.flagged else "no",
                "warnings": " ".join(each.warnings),
                "flagged_for": " and ".join(each.flagged_for),
                "habits": "; ".join(habit.in_words for habit in each.habits),
            }
            yield tuple(cells[column] for column in _COLUMNS)
        for apart in self.apart:
            cells = vars(apart) | {"verdict": "not screened", "warnings": apart.reason}
            yield tuple(map(cells.get, _COLUMNS))
