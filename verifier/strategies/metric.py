"""Metric: how close the two sides lie in a space of the background model."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from verifier.reference.background import STYLE, WORDING, Space
from verifier.reference.embedding import Embedding, embed
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import SHARED_GENES, STORED, KernelStrategy, background_of
from verifier.strategies.protocol import Explanation
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Metric(KernelStrategy):
    """Our own, after the within- and between-speaker models of speaker verification.

    Genes, besides those of `KernelStrategy`:
        layer: The `style` space, which sees no content word, or the `wording` space.
        part: What is compared of each text: see `SpaceEmbedding`. A background model that
            is drawn from the cohort has the `residual` alone.
    """

    name = "metric"
    space = (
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

    def vector(self, embedding: Embedding) -> Any:
        return getattr(embedding.spaces[self.layer], self.part)

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        texts, weights, last = self.texts_of(batch, case)
        if self.contrast and len(texts) == 1:
            return []
        background = background_of(batch, self.source)
        space = background.spaces[self.layer]
        known, unknown = self._ends(texts, weights, space), self._ends([last], np.ones(1), space)
        if self.against_cohort and len(allowed := np.flatnonzero(batch.allowed[case])):
            cohort = embed([batch.reference.documents[row] for row in allowed], background)
            middle = self._ends(cohort, np.full(len(cohort), 1 / len(cohort)), space)
            known, unknown = known - middle, unknown - middle
        shares = self.norm(batch).slope[case] * (known * unknown[::-1]).mean(axis=0)
        rest = float(self.features(batch)[case, 0] - shares.sum()) / len(space.blocks)
        return [
            Explanation(block.view, block.keys, shares[start:end], rest, background.lexicon)
            for block, (start, end) in zip(space.blocks, pairwise(space.borders), strict=True)
        ]

    def _ends(self, texts: list[Embedding], shares: Floats, space: Space) -> Floats:
        """Write a side as two vectors over observations, so that its score can be shared out.

        The product of two sides is that of one side's first vector and the other's second.
        """
        parts = (text.spaces[self.layer] for text in texts)
        residual, broad, learned, local, kind, traits = map(np.array, zip(*parts, strict=True))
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
