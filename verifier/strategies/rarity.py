"""Rarity: what the two sides share that few other texts have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from verifier.reference.embedding import RARE_VIEWS, Embedding
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import SHARED_GENES, KernelStrategy, background_of
from verifier.strategies.protocol import Explanation
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import SparseVector
from verifier.text.index import Index

# Under this cosine, one shared observation more or less is chance.
_FLOOR = 0.002


@dataclass(frozen=True)
class Rarity(KernelStrategy):
    """Our own: the cosine over the observations that are too rare to be in the background model.

    The background model stores none of them, so a bundle holds no rare word and no name.

    Genes, besides those of `KernelStrategy`:
        counted: The view.
    """

    name = "rarity"
    space = ({**SHARED_GENES, "counted": RARE_VIEWS},)

    counted: str = "word:2"

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        texts, shares, last = self.texts_of(batch, case)
        if self.contrast and len(texts) == 1:
            return []
        known = SparseVector.mean([text.rare[self.counted] for text in texts], shares.tolist())
        unknown = last.rare[self.counted]
        keys, left, right = np.intersect1d(known.keys, unknown.keys, return_indices=True)
        terms = known.values[left].astype(float) * unknown.values[right]
        # The root's rise over that of nothing in common, shared out in proportion.
        rise = self.norm(batch).slope[case] / (np.sqrt(terms.sum() + _FLOOR) + np.sqrt(_FLOOR))
        rest = float(self.features(batch)[case, 0] - rise * terms.sum())
        lexicon = background_of(batch, self.source).lexicon
        return [Explanation(self.counted, keys, rise * terms, rest, lexicon)]

    def vector(self, embedding: Embedding) -> SparseVector:
        return embedding.rare[self.counted]

    def mean(self, vectors: list[SparseVector], shares: Floats) -> SparseVector:
        return SparseVector.mean(vectors, shares)

    def dot(self, first: SparseVector, second: SparseVector) -> float:
        return first.dot(second)

    def rows(self, vectors: list[SparseVector]) -> Any:
        """Lay the vectors end to end, as their values, their keys and where each one starts."""
        keys, values = (np.concatenate(column) for column in zip(*vectors, strict=True))
        return values.astype(float), keys, np.cumsum([0, *(len(each.keys) for each in vectors)])

    def against(self, rows: Any) -> Callable[[Any], Floats]:
        from scipy.sparse import csr_array

        keys, columns = np.unique(rows[1], return_inverse=True)

        def matrix(values: Floats, columns: Ints, starts: Ints) -> Any:
            # The last column stands for all the keys that these rows lack.
            return csr_array((values, columns, starts), (len(starts) - 1, len(keys) + 1))

        index, by_key = Index(keys), matrix(rows[0], columns, rows[2]).T.tocsr()
        return lambda other: (matrix(other[0], index.find(other[1]), other[2]) @ by_key).toarray()

    def link(self, products: Floats) -> Floats:
        return np.asarray(np.sqrt(products.clip(0) + _FLOOR))
