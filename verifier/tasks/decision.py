"""The decision rule: from each candidate's likelihood ratio to a name, or to none."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError

# The least ratio that the verbal scale calls support.
MARGIN = 2
# Among many candidates, someone will resemble an outsider. On news, where colleagues share a beat,
# an outsider was named 27% of the time at 5 to 1, 22% at 6 to 1 and 17% at 7 to 1.
OUTSIDER_ODDS = 6
RULE = (
    f"A candidate is named when the evidence favours them at least {MARGIN} to 1 over every other "
    "candidate, with or without typography, and over someone else. They must also be more probable "
    f"than all of those together, and {OUTSIDER_ODDS} times as probable as someone else."
)


class Decision(NamedTuple):
    """`order` has the candidates' numbers, best first."""

    order: list[int]
    probabilities: Floats
    someone_else: float
    named: str | None
    verdict: str


@dataclass(frozen=True, eq=False)
class Prior:
    """`shares` divide what `outsider`, the probability of someone else, leaves."""

    authors: Sequence[str]
    shares: Floats
    outsider: float

    @staticmethod
    def of(authors: Sequence[str], weights: Mapping[str, float], outsider: float) -> "Prior":
        if not 0 <= outsider < 1:
            raise VerifierError(
                f"The prior of someone else must be at least 0 and below 1, not {outsider:g}."
            )
        places = {name.casefold(): place for place, name in enumerate(authors)}
        shares = np.ones(len(authors))
        for name, weight in weights.items():
            if name.casefold() not in places:
                raise VerifierError(
                    f"The prior names '{name}', who is none of: {', '.join(authors)}."
                )
            if not 1e-9 <= weight <= 1e9:
                raise VerifierError(
                    f"The prior weight of {name} must be above 0 and at most 1e9, not {weight:g}."
                )
            shares[places[name.casefold()]] = weight
        return Prior(authors, shares / shares.sum(), outsider)

    @property
    def by_author(self) -> dict[str, float]:
        return dict(zip(self.authors, (self.shares * (1 - self.outsider)).tolist(), strict=True))

    def without(self, number: int) -> "Prior":
        shares = np.delete(self.shares, number)
        others = [author for place, author in enumerate(self.authors) if place != number]
        return Prior(others, shares / shares.sum(), self.outsider)

    def out_of_reach(self, highest: float) -> Iterator[str]:
        """A warning, if the highest ratio that there can be is too low for a name."""
        if highest * self.shares.max() * (1 - self.outsider) < OUTSIDER_ODDS * self.outsider:
            yield (
                f"Hardly anyone can be named: the ratios reach only about {highest:.3g} to 1 here, "
                "which is too little against this prior. Go by the ranking, shorten the list, or "
                "lower the prior of someone else (--outsider) if the case allows."
            )

    def decide(self, log10_lr: Floats, untyped: Floats | None = None) -> Decision:
        """Bayes' rule. Each ratio is against someone else, whose own is therefore 1.

        `untyped` has the ratios as they would be without typography.
        """
        odds = self.shares * (1 - self.outsider) * 10.0**log10_lr
        total = odds.sum() + self.outsider
        order = np.argsort(-odds, kind="stable").tolist()
        first, name, least = order[0], self.authors[order[0]], math.log10(MARGIN)
        rivals, untyped_rivals = (
            [self.authors[other] for other in order[1:] if ratios[first] - ratios[other] < least]
            for ratios in (log10_lr, log10_lr if untyped is None else untyped)
        )
        named = None
        if self.outsider and log10_lr.max() <= -least:
            verdict = "the evidence points to someone else"
        elif self.outsider and log10_lr[first] < least:
            verdict = f"{name} comes first, but the evidence does not beat someone else"
        elif rivals:
            verdict = f"{name} comes first, but the evidence does not beat {rivals[0]}"
        elif untyped_rivals:
            verdict = (
                f"{name} comes first, but beats {untyped_rivals[0]} only by typography, which a "
                "program or an editor may have set"
            )
        elif odds[first] <= total / 2:
            verdict = f"{name} comes first, but is less probable than all the others together"
        elif odds[first] < OUTSIDER_ODDS * self.outsider:
            verdict = f"{name} comes first, but someone else is still too probable"
        else:
            named = name
            verdict = f"the evidence favours {name} over every other candidate"
            verdict += " and over someone else" * bool(self.outsider)
        return Decision(order, odds / total, float(self.outsider / total), named, verdict)
