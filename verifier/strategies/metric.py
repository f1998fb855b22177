"""Likeness in the spaces of a background model."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from verifier.reference.background import STYLE, WORDING, Space
from verifier.reference.embedding import Embedding, SpaceEmbedding, embedding
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import (
    SHARED_GENES,
    STORED,
    Kernel,
    KernelStrategy,
    background_of,
    embeddings_of,
    side_shares,
)
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Metric(KernelStrategy):
    """Our own, after the within- and between-speaker models of speaker verification.

    Genes, besides those of `KernelStrategy`:
        layer: The `style` space, which sees no content word, or the `wording` space.
        part: What is compared of each text: see `SpaceEmbedding`. A background model that
            is drawn from the cohort has the `residual` alone.
    """

    name: ClassVar[str] = "metric"
    space: ClassVar[SearchSpace] = (
        {**SHARED_GENES, "layer": (STYLE, WORDING), "part": ("residual",)},
        {
            **SHARED_GENES,
            "source": (STORED,),
            "layer": (STYLE, WORDING),
            "part": ("broad", "local"),
        },
    )

    layer: str = STYLE
    part: str = "residual"

    def kernel(self) -> "_Part":
        return _Part(self.source, self.layer, self.part)

    def explain_views(self, batch: Batch, case: int) -> list[Explanation]:
        background, side = background_of(batch, self.source), batch.side_rows[case]
        space, embeddings = background.spaces[self.layer], embeddings_of(batch, self.source)
        rows = [*batch.known_sides[side], batch.unknown_rows[case]]
        if self.contrast and len(rows) == 2:
            return []
        *own, last = (embeddings[row].places[self.layer] for row in rows)
        known = self._ends(own, side_shares(batch, self.source)[side], space)
        unknown = self._ends([last], np.ones(1), space)
        if self.against_cohort and len(allowed := np.flatnonzero(batch.allowed[case])):
            cohort = [embedding(batch.reference.documents[row], background) for row in allowed]
            even = np.full(len(cohort), 1 / len(cohort))
            middle = self._ends([each.places[self.layer] for each in cohort], even, space)
            known, unknown = known - middle, unknown - middle
        shares = self.standards(batch)[3, case] * (known * unknown[::-1]).mean(axis=0)
        rest = float(self.features(batch)[case, 0] - shares.sum()) / len(space.blocks)
        return [
            Explanation(block.view, block.keys, shares[start:end], rest, background.lexicon)
            for block, (start, end) in zip(space.blocks, pairwise(space.borders), strict=True)
        ]

    def _ends(self, places: list[SpaceEmbedding], shares: Floats, space: Space) -> Floats:
        """Two vectors over observations. One side's first times another's second is the product."""
        residual, broad, learned, local, kind, traits = map(np.array, zip(*places, strict=True))
        if self.part == "residual":
            return np.array([shares.astype(np.float32) @ residual] * 2, float)
        dual, weights = broad, shares
        if self.part == "local":
            weights = shares / (np.linalg.norm(learned - kind @ space.metric, axis=1) + 1e-12)
            broad, dual = broad - kind, local @ space.metric.T
        outside = weights * np.sqrt(np.maximum(1 - traits[:, 0], 0))
        ends = np.array([weights @ broad, shares @ dual], np.float32) @ space.basis
        ends[0] += outside.astype(np.float32) @ residual
        return np.asarray(ends, float)


@dataclass(frozen=True)
class _Part(Kernel):
    layer: str
    part: str

    def vector(self, embedding: Embedding) -> Any:
        return getattr(embedding.places[self.layer], self.part)
