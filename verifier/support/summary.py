"""The answer in plain words, which the terminal, the reports and the app all show first."""

import math
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from verifier.support.results import Validation

NOT_THE_CHANCE = (
    "This is the method's record, not the chance that this answer is wrong: "
    "that also depends on all else that you know."
)
UNMEASURED = (
    "Not known: the method was not tested on texts like these. "
    "Treat what it found as a lead, and not as evidence."
)

OPTION = re.compile(r" \(--[a-z-]+(?:, --[a-z-]+)*\)")

# Above 1 in 4, the steps from one "1 in N" to the next are too wide to be true.
_FRACTIONS = (
    (1, 4),
    (3, 10),
    (1, 3),
    (2, 5),
    (1, 2),
    (3, 5),
    (2, 3),
    (7, 10),
    (3, 4),
    (4, 5),
    (9, 10),
)
_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Summary:
    """A result for a reader who knows no statistics. Every part is plain text.

    `headline` is the answer, without a full stop. `found` says what it rests on, `errors` how often
    the method is wrong in that way on such texts, and `next_step` what to do. Options of the
    command line stand in brackets, "(--reference)", so that the sentences hold without them.
    """

    headline: str
    found: str
    errors: str
    next_step: str

    @property
    def parts(self) -> tuple[tuple[str, str], ...]:
        """The heading and the text of each part that follows the headline."""
        return (
            ("What was found", self.found),
            ("How often the method is wrong", self.errors),
            ("What to do next", self.next_step),
        )


def without_options(text: str) -> str:
    """For a reader who has no command line."""
    return OPTION.sub("", text)


def one_in(share: float) -> str:
    """A share as people say it: "about 1 in 12", "about 2 in 5", "none" or "nearly all"."""
    if share <= 0 or share >= 1:
        return "all" if share > 0 else "none"
    if share >= _NEARLY_ALL:
        return "nearly all"
    if share > 1 / 4:
        return "about {} in {}".format(*min(_FRACTIONS, key=lambda f: abs(f[0] / f[1] - share)))
    among = 1 / share
    # No test here is large enough to tell 1 in 37 from 1 in 38.
    step = 1 if among < 20 else 5 if among < 100 else 10 ** (len(str(int(among))) - 2)
    return f"about 1 in {step * round(among / step):,}"


def wilson(share: float, trials: int) -> tuple[float, float]:
    """The 95% score interval of a share of independent trials."""
    added = 1.96**2 / trials
    reach = math.sqrt(added * share * (1 - share) + added**2 / 4)
    return (share + added / 2 - reach) / (1 + added), (share + added / 2 + reach) / (1 + added)


def error_rate(share: float, tests: str, highest: float | None = None) -> str:
    """As in "about 1 in 12 of the `tests`". `highest` is the upper end of its 95% interval.

    An error that no test showed may still happen, so give `highest` wherever `share` can be 0.
    """
    said = f"{one_in(share)} of the {tests}"
    if highest is None or one_in(highest) == one_in(share):
        return said
    worst = one_in(highest).removeprefix("about ")
    return f"{said} (the true rate may be as high as {worst})"


def ratio_errors(validation: "Validation | None", way: Literal["same", "different", "both"]) -> str:
    """How often a single ratio wrongly supports one author, or two, for `Summary.errors`."""
    if validation is None:
        return UNMEASURED

    def rate(name: str, tests: str) -> str:
        share, (_, highest) = getattr(validation, name), validation.intervals[name]
        # Two intervals in one sentence are too many, but "none" must never stand alone.
        return error_rate(share, tests, None if way == "both" and share else highest)

    to = f"the known author in {rate('false_same', 'tests where someone else was the writer')}"
    away = (
        f"someone else in {rate('false_different', 'tests where the known author was the writer')}"
    )
    tested = f"The tests were on {validation.tested_on}."
    if validation.cllr >= 1:
        tested += " Taken together, its answers there were no better than giving none."
    if way == "both":
        return f"It wrongly pointed to {to}, and to {away}. {tested}"
    pointed = to if way == "same" else away
    return f"It wrongly pointed, however weakly, to {pointed}. {tested} {NOT_THE_CHANCE}"
