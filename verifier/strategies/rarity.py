"""What two sides share that few other texts have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from verifier.reference.embedding import RARE_VIEWS, Embedding, Rare, mean_of_rare
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import (
    SHARED_GENES,
    Kernel,
    KernelStrategy,
    background_of,
    embeddings_of,
    side_shares,
)
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import distinct_keys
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

    name: ClassVar[str] = "rarity"
    space: ClassVar[SearchSpace] = ({**SHARED_GENES, "counted": RARE_VIEWS},)

    counted: str = "word:2"

    def kernel(self) -> "_Uncharted":
        return _Uncharted(self.source, self.counted)

    def explain_views(self, batch: Batch, case: int) -> list[Explanation]:
        side, embeddings = batch.side_rows[case], embeddings_of(batch, self.source)
        texts = [embeddings[row].rare[self.counted] for row in batch.known_sides[side]]
        if self.contrast and len(texts) == 1:
            return []
        known = mean_of_rare(texts, side_shares(batch, self.source)[side].tolist())
        unknown = embeddings[batch.unknown_rows[case]].rare[self.counted]
        keys, left, right = np.intersect1d(known.keys, unknown.keys, return_indices=True)
        terms = known.values[left].astype(float) * unknown.values[right]
        # The root's rise over that of nothing in common, shared out in proportion.
        rise = self.standards(batch)[3, case] / (np.sqrt(terms.sum() + _FLOOR) + np.sqrt(_FLOOR))
        rest = float(self.features(batch)[case, 0] - rise * terms.sum())
        lexicon = background_of(batch, self.source).lexicon
        return [Explanation(self.counted, keys, rise * terms, rest, lexicon)]


@dataclass(frozen=True)
class _Uncharted(Kernel):
    """Rows are sparse, with a column for every possible key."""

    counted: str

    def vector(self, embedding: Embedding) -> Rare:
        return embedding.rare[self.counted]

    def mean(self, vectors: list[Rare], shares: Floats) -> Rare:
        return mean_of_rare(vectors, shares)

    def dot(self, first: Rare, second: Rare) -> float:
        if not len(first.keys):
            return 0.0
        places = first.keys.searchsorted(second.keys)
        shared = (first.keys.take(places, mode="clip") == second.keys).nonzero()[0]
        return float(first.values[places[shared]].astype(float) @ second.values[shared])

    def rows(self, embeddings: list[Embedding]) -> Any:
        from scipy.sparse import csr_array

        rare = list(map(self.vector, embeddings))
        keys, values = (np.concatenate(column) for column in zip(*rare, strict=True))
        starts = np.cumsum([0, *(len(each.keys) for each in rare)])
        return csr_array((values.astype(float), keys.astype(np.int64), starts), (len(rare), 2**32))

    def mix(self, weights: Any, rows: Any) -> Any:
        from scipy.sparse import csr_array

        keys, narrow = _narrowed(rows)
        mixed = weights @ narrow
        return csr_array((mixed.data, keys[mixed.indices], mixed.indptr), (mixed.shape[0], 2**32))

    def against(self, rows: Any) -> Callable[[Any], Floats]:
        keys, narrow = _narrowed(rows)
        index, by_key = Index(keys), narrow.T.tocsr()

        def products(others: Any) -> Floats:
            columns = index.find(others.indices.astype(np.uint32))
            return np.asarray((_recolumned(others, columns, len(keys)) @ by_key).toarray())

        return products

    def pairs(self, batch: Batch, sides: Any, texts: Any) -> Floats:
        return np.asarray(self.against(sides)(texts)[batch.unknown_rows, batch.side_rows])

    def squares(self, rows: Any) -> Floats:
        owners = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
        return np.bincount(owners, np.square(rows.data), rows.shape[0]).astype(float)

    def link(self, products: Floats) -> Floats:
        return np.asarray(np.sqrt(products.clip(0) + _FLOOR))


def _narrowed(rows: Any) -> tuple[Ints, Any]:
    """The keys that occur, and the same rows with a column for each of those alone."""
    keys, columns = distinct_keys(rows.indices)
    return keys, _recolumned(rows, columns, len(keys))


def _recolumned(rows: Any, columns: Ints, keys: int) -> Any:
    """One more column stands for every other key."""
    from scipy.sparse import csr_array

    return csr_array((rows.data, columns, rows.indptr), (rows.shape[0], keys + 1))
