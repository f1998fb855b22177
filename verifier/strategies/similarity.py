"""Cohort-normalised similarity: a cosine, and how unusual it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from verifier.reference import Table
from verifier.reference.reference import fingerprints
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import CohortScores, side_means
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.support.arrays import Bools, Floats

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
class Similarity:
    name: ClassVar[str] = "similarity"
    space: ClassVar[SearchSpace] = (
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

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.view,)

    @property
    def monotone(self) -> bool:
        return True

    @property
    def cost(self) -> float:
        return 0.1 + self.size / 6000

    def features(self, batch: Batch) -> Floats:
        if not len(batch.reference):
            return np.zeros((len(batch), 1))
        comparison = self._projected(batch)
        if self.second_order:
            return _correlation(comparison.known, comparison.unknown, batch.allowed)[:, None]
        return comparison.normalised(batch.allowed, self.nearest)[0][:, None]

    def explain(self, batch: Batch, case: int) -> Explanation:
        keys = batch.reference.table(self.view).keys[: self.size]
        score = float(self.features(batch)[case, 0])
        if self.second_order or not len(batch.reference):
            return Explanation(self.view, keys, np.zeros(len(keys)), score)
        space = self._space(batch)
        points = space.place(batch.table(self.view))
        known, unknown = points[batch.known_rows[case]].mean(0), points[batch.unknown_rows[case]]
        directions = space.cohort.T @ space.loadings(self.project)[0]
        removed = known * (directions @ (unknown @ directions))
        removed += unknown * (directions @ (known @ directions))
        slope = self._projected(batch).normalised(batch.allowed, self.nearest)[1][case]
        shares = slope * (known * unknown - removed / 2)
        return Explanation(self.view, keys, shares, score - float(shares.sum()))

    def _space(self, batch: Batch) -> "_Space":
        reference = batch.reference
        key = (self.name, self.view, self.size)
        return reference.memo(key, lambda: _Space(reference.table(self.view), self.size))

    def _cosines(self, batch: Batch) -> CohortScores:
        space = self._space(batch)
        points = space.place(batch.table(self.view))
        known, unknown = side_means(points, batch.known_rows), points[batch.unknown_rows]
        direct = np.einsum("ij,ij->i", known, unknown)
        return CohortScores(direct, known @ space.cohort.T, unknown @ space.cohort.T)

    def _projected(self, batch: Batch) -> CohortScores:
        """The cosines, less what the leading principal directions of the cohort account for."""
        cosines = batch.memo((self.name, self.view, self.size), lambda: self._cosines(batch))
        if not self.project:
            return cosines
        space = self._space(batch)
        loadings, cohort = space.loadings(self.project)
        # A text that is itself in the cohort would be placed partly by its own noise.
        own = space.noise * (fingerprints(batch.documents)[:, None] == batch.reference.fingerprints)
        known = (cosines.known - side_means(own, batch.known_rows)) @ loadings
        unknown = (cosines.unknown - own[batch.unknown_rows]) @ loadings
        return CohortScores(
            cosines.direct - (known * unknown).sum(axis=1),
            cosines.known - known @ cohort.T,
            cosines.unknown - unknown @ cohort.T,
        )


class _Space:
    """Square roots of relative frequencies, standardised by the cohort, at unit length."""

    def __init__(self, table: Table, size: int) -> None:
        self.size = size
        roots = np.sqrt(table.frequencies(size))
        self.centre, spread = roots.mean(axis=0), roots.std(axis=0)
        # The fifth keeps the rarest observations from drowning the rest.
        self.scale = 1 / (spread + spread.sum() / max(len(spread), 1) / 5 + 1e-9)
        self.cohort = self._standardise(roots)

    def place(self, table: Table) -> Floats:
        frequencies = table.frequencies(self.size)
        return self._standardise(np.sqrt(frequencies, out=frequencies))

    def _standardise(self, roots: Floats) -> Floats:
        roots -= self.centre
        roots *= self.scale
        roots *= 1 / (np.sqrt(np.einsum("ij,ij->i", roots, roots)) + 1e-9)[:, None]
        return roots

    @cached_property
    def _spectrum(self) -> tuple[Floats, Floats]:
        values, vectors = np.linalg.eigh(self.cohort @ self.cohort.T)
        return values[::-1], vectors[:, ::-1]

    @property
    def noise(self) -> float:
        """The part of a text's cosine with itself that it shares with no other text."""
        return max(float(np.median(self._spectrum[0])), 1e-6)

    def loadings(self, directions: int) -> tuple[Floats, Floats]:
        """What turns cosines with the cohort into coordinates, and the cohort's own coordinates.

        Every eigenvalue includes the noise. Left in, it would shrink new texts towards the centre,
        and part of the genre would survive the projection.
        """
        values, vectors = self._spectrum
        signal = np.maximum(values[:directions] - self.noise, 0)
        loadings = (
            vectors[:, :directions] * (signal > 0) / np.sqrt(np.maximum(signal, self.noise / 2))
        )
        return loadings, loadings * signal


def _correlation(first: Floats, second: Floats, allowed: Bools) -> Floats:
    """Do the two sides resemble the same cohort texts?"""
    count = np.maximum(allowed.sum(axis=1, keepdims=True), 1)
    a, b = (
        (x - (x * allowed).sum(axis=1, keepdims=True) / count) * allowed for x in (first, second)
    )
    correlation: Floats = (a * b).sum(1) / (np.sqrt((a * a).sum(1) * (b * b).sum(1)) + 1e-9)
    return correlation
