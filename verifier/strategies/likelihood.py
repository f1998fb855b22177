"""Likelihood ratio: does one side predict the other better than the background does?"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from verifier.reference import Table
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores, side_means
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.strategies.similarity import VIEWS
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Likelihood:
    name: ClassVar[str] = "likelihood"
    space: ClassVar[SearchSpace] = (
        {"view": VIEWS, "own_share": (0.5, 0.9), "nearest": (1.0, 0.3, 0.15)},
    )

    view: str = "char:4"
    own_share: float = 0.9
    nearest: float = 1.0

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.view,)

    @property
    def monotone(self) -> bool:
        return True

    @property
    def cost(self) -> float:
        return 1.5

    def features(self, batch: Batch) -> Floats:
        both = [each.normalised(batch.allowed, self.nearest)[0] for each in self._ratios(batch)]
        return ((both[0] + both[1]) / 2)[:, None]

    def explain(self, batch: Batch, case: int) -> Explanation:
        background = self._background(batch)
        rates, gains = background.describe(batch.table(self.view))
        known, unknown = batch.known_rows[case], batch.unknown_rows[case]
        # Measured from an ordinary text's term, so that a common observation is no evidence.
        rates, gains = rates - background.mean, gains - background.mean_gains
        terms = (gains[known].mean(0) * rates[unknown], gains[unknown] * rates[known].mean(0))
        slopes = (each.normalised(batch.allowed, self.nearest)[1] for each in self._ratios(batch))
        shares = np.sum([s[case] * term / 2 for s, term in zip(slopes, terms, strict=True)], axis=0)
        rest = float(self.features(batch)[case, 0] - shares.sum())
        return Explanation(self.view, batch.reference.table(self.view).keys, shares, rest)

    def _background(self, batch: Batch) -> "_Background":
        reference = batch.reference
        key = (self.name, self.view, self.own_share)
        return reference.memo(key, lambda: _Background(reference.table(self.view), self.own_share))

    def _ratios(self, batch: Batch) -> tuple[CohortScores, CohortScores]:
        """The unknown under the known texts' distributions, and the reverse."""

        def compare() -> tuple[CohortScores, CohortScores]:
            cohort = self._background(batch)
            rates, gains = cohort.describe(batch.table(self.view))
            sides = (
                (gains, rates, cohort.rates, cohort.gains),
                (rates, gains, cohort.gains, cohort.rates),
            )
            comparisons = []
            for of_known, of_unknown, against_known, against_unknown in sides:
                known, unknown = (
                    side_means(of_known, batch.known_rows),
                    of_unknown[batch.unknown_rows],
                )
                direct = np.einsum("ij,ij->i", known, unknown)
                comparisons.append(
                    CohortScores(direct, known @ against_known.T, unknown @ against_unknown.T)
                )
            return comparisons[0], comparisons[1]

        return batch.memo((self.name, self.view, self.own_share), compare)


class _Background:
    """The cohort's mean distribution, and its texts described against it."""

    def __init__(self, table: Table, own_share: float) -> None:
        self.own_share = own_share
        texts = max(len(table.totals), 1)
        self.mean = table.frequencies().sum(axis=0) / texts
        self.rates, self.gains = self.describe(table)
        self.mean_gains = self.gains.sum(axis=0) / texts

    def describe(self, table: Table) -> tuple[Floats, Floats]:
        """Each text's relative frequencies f, and log((s f + (1 - s) b) / b) for background b."""
        rates = table.frequencies()
        gains = rates * (self.own_share / self.mean)
        gains += 1 - self.own_share
        return rates, np.log(gains, out=gains)
