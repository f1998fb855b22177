"""Likelihood ratio: does one side predict the other better than the background does?"""

from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference, Table
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.strategies.similarity import VIEWS
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Likelihood(CohortStrategy):
    """Unigram models with the smoothing of Jelinek and Mercer 1980, then S-norm (Kenny 2010).

    view: what is counted.
    own_share: the weight of a text's own frequencies in its model; the rest is the cohort's.
    nearest: the share of the cohort, nearest to the other side, that a side is measured against.
    """

    name = "likelihood"
    cost = 1.5
    gathers = True
    space = ({"view": VIEWS, "own_share": (0.5, 0.9), "nearest": (1.0, 0.3, 0.15)},)

    view: str = "char:4"
    own_share: float = 0.9
    nearest: float = 1.0

    def features(self, batch: Batch) -> Floats:
        both = [each.normalised(batch, self.nearest)[0] for each in self._ratios(batch)]
        return ((both[0] + both[1]) / 2)[:, None]

    def explain(self, batch: Batch, case: int) -> Explanation:
        background = batch.reference.get(_Background, self.view, self.own_share)
        rates, gains = background.describe(batch.table(self.view))
        known, unknown = batch.known_rows[case], batch.unknown_rows[case]
        # Measured from an ordinary text's term, so that a common observation is no evidence.
        rates, gains = rates - background.mean, gains - background.mean_gains
        terms = (gains[known].mean(0) * rates[unknown], gains[unknown] * rates[known].mean(0))
        slopes = (each.normalised(batch, self.nearest)[1] for each in self._ratios(batch))
        shares = np.sum([s[case] * term / 2 for s, term in zip(slopes, terms, strict=True)], axis=0)
        rest = float(self.features(batch)[case, 0] - shares.sum())
        return Explanation(self.view, batch.reference.table(self.view).keys, shares, rest)

    def _ratios(self, batch: Batch) -> tuple[CohortScores, CohortScores]:
        return batch.get(_ratios, self.view, self.own_share)


def _ratios(batch: Batch, view: str, own_share: float) -> tuple[CohortScores, CohortScores]:
    """The unknown under the known texts' distributions, and the reverse."""
    cohort = batch.reference.get(_Background, view, own_share)
    rates, gains = cohort.describe(batch.table(view))
    as_model, as_sample = gains @ cohort.rates.T, rates @ cohort.gains.T
    means = batch.side_means
    return (
        CohortScores(batch.products(means(gains), rates), means(as_model), as_sample),
        CohortScores(batch.products(means(rates), gains), means(as_sample), as_model),
    )


class _Background:
    """The cohort's mean distribution, and its texts described against it."""

    def __init__(self, reference: Reference, view: str, own_share: float) -> None:
        table, self.own_share = reference.table(view), own_share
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
