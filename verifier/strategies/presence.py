"""Presence: do the two sides use the same uncommon things, however often?"""

from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference, Table
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Presence(CohortStrategy):
    """The cosine of binary vectors weighted by idf (Spärck Jones 1972), then S-norm (Kenny 2010).

    A genre sets how often things are used more than which, so this carries across genres.

    view: what is looked for.
    """

    name = "presence"
    gathers = True
    space = ({"view": ("char:4", "char:2-3", "word:1", "starred200:2-4")},)

    view: str = "char:4"

    def features(self, batch: Batch) -> Floats:
        return batch.get(_cosines, self.view).normalised(batch, 1)[0][:, None]

    def explain(self, batch: Batch, case: int) -> Explanation:
        table, cosines = batch.table(self.view), batch.get(_cosines, self.view)
        points = batch.reference.get(_Rarity, self.view).place(table)
        scores, slopes = cosines.normalised(batch, 1)
        shared = points[batch.known_rows[case]].mean(axis=0) * points[batch.unknown_rows[case]]
        rest = scores[case] - slopes[case] * cosines.direct[case]
        return Explanation(self.view, table.keys, slopes[case] * shared, float(rest))


def _cosines(batch: Batch, view: str) -> CohortScores:
    rarity = batch.reference.get(_Rarity, view)
    points = rarity.place(batch.table(view))
    with_cohort = points @ rarity.cohort.T
    direct = batch.products(batch.side_means(points), points)
    return CohortScores(direct, batch.side_means(with_cohort), with_cohort)


class _Rarity:
    def __init__(self, reference: Reference, view: str) -> None:
        table = reference.table(view)
        # A weaker weight, such as its square root, lets the score rise with a gap in length.
        self.idf = np.log((len(reference) + 1) / ((table.counts > 0).sum(axis=0) + 0.5))
        self.cohort = self.place(table)

    def place(self, table: Table) -> Floats:
        points: Floats = (table.counts > 0) * self.idf
        points *= 1 / (np.sqrt(np.einsum("ij,ij->i", points, points)) + 1e-9)[:, None]
        return points
