"""Presence: do the two sides use the same uncommon things, however often?

Spärck Jones, "A statistical interpretation of term specificity", 1972.
"""

from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference, SparseTable
from verifier.reference.thinning import sample_size, sampled
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Presence(CohortStrategy):
    """The cosine of binary vectors weighted by idf, followed by S-norm.

    A genre sets how often things are used more than which, so this carries across genres.

    view: what is looked for.
    thin: texts longer than this quantile of the cohort are thinned to it; 0 leaves them whole.
    """

    name = "presence"
    gathers = True
    space = ({"view": ("char:4", "char:2-3", "word:1", "starred200:2-4")},)

    view: str = "char:4"
    thin: float = 0.0

    def features(self, batch: Batch) -> Floats:
        return batch.get(_cosines, self.view, self.thin).normalised(batch)[0][:, None]

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        table, cosines = batch.sparse_table(self.view), batch.get(_cosines, self.view, self.thin)
        points = batch.reference.get(_IdfSpace, self.view, self.thin).vectors(table)
        scores, slopes = cosines.normalised(batch)
        shared = points[batch.known_rows[case]].mean(axis=0) * points[batch.unknown_rows[case]]
        rest = scores[case] - slopes[case] * cosines.direct[case]
        return [Explanation(self.view, table.keys, slopes[case] * shared, float(rest))]


def _cosines(batch: Batch, view: str, thin: float) -> CohortScores:
    space = batch.reference.get(_IdfSpace, view, thin)
    return CohortScores.of(batch, space.vectors(batch.sparse_table(view)), space.cohort)


class _IdfSpace:
    def __init__(self, reference: Reference, view: str, thin: float) -> None:
        table = reference.table(view)
        self._most = sample_size(table, thin)
        held = self._held(table.sparse())
        # A weaker weight, such as its square root, lets the score rise with a gap in length.
        self.idf = np.log((len(reference) + 1) / (held.sum(axis=0) + 0.5))
        self.cohort = self._weighted(held)

    def vectors(self, table: SparseTable) -> Floats:
        return self._weighted(self._held(table))

    def _held(self, table: SparseTable) -> Floats:
        """1 for what a text has, or the chance that a sample of it has."""
        held = np.zeros((len(table.totals), len(table.keys)))
        for rows, columns, _ in table.blocks:
            held[rows, columns] = 1
        for cells in sampled(table, self._most, len(table.keys)):
            held[cells.rows, cells.columns] = cells.chance
        return held

    def _weighted(self, held: Floats) -> Floats:
        lengths = np.sqrt(held @ np.square(self.idf)) + 1e-9
        held *= self.idf
        held *= 1 / lengths[:, None]
        return held
