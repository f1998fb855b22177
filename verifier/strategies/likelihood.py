"""Likelihood ratio: does one side predict the other better than the cohort does?

Jelinek and Mercer, "Interpolated estimation of Markov source parameters from sparse data", 1980.
"""

from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference, SparseTable
from verifier.reference.thinning import sample_size, sampled
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores, Vectors
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.strategies.similarity import VIEWS
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Likelihood(CohortStrategy):
    """Unigram models that are smoothed with the cohort, followed by S-norm.

    view: what is counted.
    own_share: the weight of a text's own frequencies in its model; the rest is the cohort's.
    nearest: the share of the cohort, nearest to the other side, that a side is measured against.
    thin: texts longer than this quantile of the cohort are thinned to it; 0 leaves them whole.
    """

    name = "likelihood"
    cost = 1.5
    gathers = True
    space = ({"view": VIEWS, "own_share": (0.5, 0.9), "nearest": (1.0, 0.3, 0.15)},)

    view: str = "char:4"
    own_share: float = 0.9
    nearest: float = 1.0
    thin: float = 0.0

    def features(self, batch: Batch) -> Floats:
        both = [each.normalised(batch, self.nearest)[0] for each in self._ratios(batch)]
        return ((both[0] + both[1]) / 2)[:, None]

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        cohort = batch.reference.get(_Unigrams, self.view, self.own_share, self.thin)
        rates, gains = cohort.describe(batch.sparse_table(self.view))
        known, unknown = batch.known_rows[case], batch.unknown_rows[case]
        # Measured from an ordinary text's term, so that a common observation is no evidence.
        rates, gains = rates - cohort.mean, gains - cohort.mean_gains
        terms = (gains[known].mean(0) * rates[unknown], gains[unknown] * rates[known].mean(0))
        slopes = (each.normalised(batch, self.nearest)[1] for each in self._ratios(batch))
        shares = np.sum([s[case] * term / 2 for s, term in zip(slopes, terms, strict=True)], axis=0)
        rest = float(self.features(batch)[case, 0] - shares.sum())
        return [Explanation(self.view, batch.reference.table(self.view).keys, shares, rest)]

    def _ratios(self, batch: Batch) -> tuple[CohortScores, CohortScores]:
        return batch.get(_ratios, self.view, self.own_share, self.thin)


def _ratios(
    batch: Batch, view: str, own_share: float, thin: float
) -> tuple[CohortScores, CohortScores]:
    """The unknown under the known texts' distributions, and the reverse."""
    cohort = batch.reference.get(_Unigrams, view, own_share, thin)
    described = cohort.describe(batch.sparse_table(view))
    rates = Vectors(batch, described[0], cohort.gains)
    gains = Vectors(batch, described[1], cohort.rates)
    forth, back = (
        CohortScores(
            batch.products(known.by_side, unknown.by_text), known.against[0], unknown.against[1]
        )
        for known, unknown in ((gains, rates), (rates, gains))
    )
    return forth, back


class _Unigrams:
    """The cohort's mean distribution, and its texts described against it."""

    def __init__(self, reference: Reference, view: str, own_share: float, thin: float) -> None:
        table, self.own_share = reference.table(view), own_share
        self._texts, self._most = max(len(table.totals), 1), sample_size(table, thin)
        self.mean = (1 / np.maximum(table.totals, 1)) @ table.counts / self._texts
        self.rates, self.gains = self.describe(table.sparse())

    @property
    def mean_gains(self) -> Floats:
        return np.asarray(self.gains.sum(axis=0) / self._texts)

    def describe(self, table: SparseTable) -> tuple[Floats, Floats]:
        """Each text's relative frequencies f, and log((s f + (1 - s) b) / b) for background b."""
        shape, rest = (len(table.totals), len(self.mean)), 1 - self.own_share
        rates, gains = np.zeros(shape), np.full(shape, np.log(rest))
        weights = self.own_share / self.mean
        for flat, columns, frequencies in table.frequencies(len(self.mean)):
            rates.ravel()[flat] = frequencies
            gains.ravel()[flat] = np.log(frequencies * weights.take(columns) + rest)
        for cells in sampled(table, self._most, len(self.mean)):
            rise = np.log(cells.typical * weights.take(cells.columns) / rest + 1)
            gains[cells.rows, cells.columns] = np.log(rest) + cells.chance * rise
        return rates, gains
