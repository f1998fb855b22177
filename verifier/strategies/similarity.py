"""Cosine Delta, normalised by the cohort: a cosine, and how unusual it is.

Smith and Aldridge, "Improving authorship attribution: optimizing Burrows' Delta method", 2011.
"""

from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from verifier.reference import Reference, SparseTable
from verifier.reference.thinning import Sampled, sample_size, sampled
from verifier.strategies.batch import Batch
from verifier.strategies.measures import correlation
from verifier.strategies.normalisation import CohortScores
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.support.arrays import Floats

VIEWS = (
    "char:4",
    "char:2-3",
    "word:1",
    "word:2",
    "masked200:1",
    "masked200:1-3",
    "starred200:2-4",
    "shape:1-5",
    "length:1-3",
)


@dataclass(frozen=True)
class Similarity(CohortStrategy):
    """Cosine Delta, followed by the S-norm of speaker verification.

    view: what is counted.
    size: how many of the commonest observations are used.
    nearest: the share of the cohort, nearest to the other side, that a side is measured against.
    project: how many of the cohort's principal directions, genre and topic, are removed.
    second_order: ask instead whether both sides resemble the same cohort texts.
    thin: texts longer than this quantile of the cohort are thinned to it; 0 leaves them whole.
    """

    name = "similarity"
    gathers = True
    space = (
        {
            "view": VIEWS,
            "size": (500, 6000),
            "nearest": (1.0, 0.3, 0.15),
            "project": (0, 1, 3, 8),
        },
    )

    view: str = "char:4"
    size: int = 6000
    nearest: float = 1.0
    project: int = 0
    second_order: bool = False
    thin: float = 0.0

    @property
    def cost(self) -> float:
        return 0.1 + self.size / 6000

    def features(self, batch: Batch) -> Floats:
        if not len(batch.reference):
            return np.zeros((len(batch), 1))
        comparison = self._projected(batch)
        if self.second_order:
            sides = comparison.known[batch.side_rows], comparison.unknown[batch.unknown_rows]
            return correlation(*sides, batch.allowed)[:, None]
        return comparison.normalised(batch, self.nearest)[0][:, None]

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        keys = batch.reference.table(self.view).keys[: self.size]
        score = float(self.features(batch)[case, 0])
        if self.second_order or not len(batch.reference):
            return [Explanation(self.view, keys, np.zeros(len(keys)), score)]
        space = batch.reference.get(_DeltaSpace, self.view, self.size, self.thin)
        points = space.vectors(batch.sparse_table(self.view))
        known, unknown = points[batch.known_rows[case]].mean(0), points[batch.unknown_rows[case]]
        directions = space.cohort.T @ space.loadings(self.project)[0]
        removed = known * (directions @ (unknown @ directions))
        removed += unknown * (directions @ (known @ directions))
        slope = self._projected(batch).normalised(batch, self.nearest)[1][case]
        shares = slope * (known * unknown - removed / 2)
        return [Explanation(self.view, keys, shares, score - float(shares.sum()))]

    def _projected(self, batch: Batch) -> CohortScores:
        """The cosines, less what the leading principal directions of the cohort account for."""
        cosines = batch.get(_cosines, self.view, self.size, self.thin)
        if not self.project:
            return cosines
        space = batch.reference.get(_DeltaSpace, self.view, self.size, self.thin)
        loadings, cohort = space.loadings(self.project)
        # A text that is itself in the cohort would be placed partly by its own noise.
        own = space.noise * batch.in_cohort
        known = (cosines.known - batch.side_means(own)) @ loadings
        unknown = (cosines.unknown - own) @ loadings
        return CohortScores(
            cosines.direct - batch.products(known, unknown),
            cosines.known - known @ cohort.T,
            cosines.unknown - unknown @ cohort.T,
        )


def _cosines(batch: Batch, view: str, size: int, thin: float) -> CohortScores:
    space = batch.reference.get(_DeltaSpace, view, size, thin)
    return CohortScores.of(batch, space.vectors(batch.sparse_table(view)), space.cohort)


class _DeltaSpace:
    """Square roots of relative frequencies, standardised by the cohort, at unit length."""

    def __init__(self, reference: Reference, view: str, size: int, thin: float) -> None:
        table = reference.table(view)
        self._most, roots = sample_size(table, thin), table.frequencies(size)
        np.sqrt(roots, out=roots)
        # How the samples of a thinned text vary about their mean.
        varying, variance = [], np.zeros(roots.shape[1])
        for cells in sampled(table, self._most, size):
            roots[cells.rows, cells.columns], variances = cells.roots()
            variance += np.bincount(cells.columns, variances, len(variance))
            varying.append((cells, variances))
        centre = roots.mean(axis=0)
        roots -= centre
        spread = np.sqrt((np.einsum("ij,ij->j", roots, roots) + variance) / len(roots))
        # The fifth keeps the rarest observations from drowning the rest.
        self._scale = 1 / (spread + spread.sum() / max(len(spread), 1) / 5 + 1e-9)
        self._origin = -centre * self._scale
        roots *= self._scale
        noise = sum((self._noise(*each, len(roots)) for each in varying), np.zeros(len(roots)))
        self.cohort = _to_unit_length(roots, noise)

    def _noise(self, cells: Sampled, variances: Floats, texts: int) -> Floats:
        squares = variances * self._scale.take(cells.columns) ** 2
        return np.asarray(np.bincount(cells.rows, squares, texts), float)

    def vectors(self, table: SparseTable) -> Floats:
        points = np.empty((len(table.totals), len(self._origin)))
        points[:] = self._origin
        for flat, columns, frequencies in table.frequencies(len(self._origin)):
            away = np.sqrt(frequencies) * self._scale.take(columns)
            points.ravel()[flat] = away + self._origin.take(columns)
        noise = np.zeros(len(points))
        for cells in sampled(table, self._most, len(self._origin)):
            (roots, variances), scale = cells.roots(), self._scale.take(cells.columns)
            points[cells.rows, cells.columns] = roots * scale + self._origin.take(cells.columns)
            noise += self._noise(cells, variances, len(noise))
        return _to_unit_length(points, noise)

    @cached_property
    def _spectrum(self) -> tuple[Floats, Floats]:
        values, vectors = np.linalg.eigh(self.cohort @ self.cohort.T)
        return values[::-1], vectors[:, ::-1]

    @property
    def noise(self) -> float:
        """The part of a text's cosine with itself that it shares with no other text."""
        return max(median(self._spectrum[0].tolist()), 1e-6)

    def loadings(self, directions: int) -> tuple[Floats, Floats]:
        """Return the map from cosines with the cohort to coordinates, and the cohort's coordinates.

        Every eigenvalue includes the noise. Left in, it would shrink new texts towards the centre,
        and part of the genre would survive the projection.
        """
        values, vectors = self._spectrum
        signal = np.maximum(values[:directions] - self.noise, 0)
        loadings = (
            vectors[:, :directions] * (signal > 0) / np.sqrt(np.maximum(signal, self.noise / 2))
        )
        return loadings, loadings * signal


def _to_unit_length(rows: Floats, noise: Floats) -> Floats:
    """`noise` is the squared length that a row would have besides, if it were one sample."""
    rows *= 1 / (np.sqrt(np.vecdot(rows, rows) + noise) + 1e-9)[:, None]
    return rows
