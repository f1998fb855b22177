"""The base of the strategies whose one feature is a dot product of two texts' embeddings."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.reference.embedding import Embedding, embed, stretches, without_typography
from verifier.strategies.batch import Batch
from verifier.strategies.normalisation import Norm, s_norm
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats, Ints

BACKGROUND = "background"
STORED, COHORT = "stored", "cohort"
SHARED_GENES = {
    "source": (STORED, COHORT),
    "against_cohort": (False, True),
    "contrast": (False, True),
}

# Reached only by copies of a text, or where the cohort's scores do not vary.
_LARGEST_Z = 30


@dataclass(frozen=True)
class KernelStrategy(Strategy):
    """The mean dot product of the known texts with the unknown.

    Sums are in double precision, so that the batching of cases cannot show in an answer.

    Genes:
        source: The background model: the bundle's `stored` one, or one drawn from the `cohort`.
        against_cohort: Say how unusual the product is among each side's with the cohort.
        contrast: Take away the known texts' likeness among themselves. With one text, give 0.
    """

    gathers = True

    source: str = COHORT
    against_cohort: bool = True
    contrast: bool = False

    @property
    def resources(self) -> tuple[str, ...]:
        return (BACKGROUND,) if self.source == STORED else ()

    @property
    def reads_texts(self) -> bool:
        return self.source == COHORT or self.against_cohort

    @property
    def _kernel(self) -> "KernelStrategy":
        """The genes that products depend on. Strategies that agree in them share their products."""
        return replace(self, against_cohort=False, contrast=False)

    def features(self, batch: Batch) -> Floats:
        direct, among_known = batch.get(_products, self._kernel)
        level, slope, gap = self.norm(batch)
        if self.contrast:
            several = np.array([len(side) > 1 for side in batch.known_sides])[batch.side_rows]
            level, slope = among_known - gap, slope * several
        return np.asarray(((direct - level) * slope).clip(-_LARGEST_Z, _LARGEST_Z)[:, None])

    def norm(self, batch: Batch) -> Norm:
        if self.against_cohort:
            return batch.get(_norm, self._kernel)
        return Norm(np.zeros(len(batch)), np.ones(len(batch)), np.zeros(len(batch)))

    def texts_of(self, batch: Batch, case: int) -> tuple[list[Embedding], Floats, Embedding]:
        """Return one case's known texts, their shares in the side, and its unknown."""
        side, texts = batch.side_rows[case], batch.get(embeddings_of, self.source)
        known = [texts[row] for row in batch.known_sides[side]]
        return known, batch.get(_side_shares, self.source)[side], texts[batch.unknown_rows[case]]

    @abstractmethod
    def vector(self, embedding: Embedding) -> Any:
        """Pick the vector that stands for one text."""

    def mean(self, vectors: list[Any], shares: Floats) -> Any:
        return sum(map(np.multiply, shares, vectors)) if len(vectors) > 1 else vectors[0]

    def dot(self, first: Any, second: Any) -> float:
        return float(np.asarray(first, float) @ second)

    def rows(self, vectors: list[Any]) -> Any:
        """Stack the vectors as a dense or sparse matrix."""
        return np.array(vectors, float)

    def against(self, rows: Any) -> Callable[[Any], Floats]:
        """Return a function that multiplies other rows with each of these."""
        return lambda others: others @ rows.T

    def link(self, products: Floats) -> Floats:
        """A rising function that evens out the spread of the products."""
        return products


def background_of(batch: Batch, source: str) -> BackgroundModel:
    background: BackgroundModel = (
        batch.resource(BACKGROUND) if source == STORED else batch.reference.get(_drawn)
    )
    return background


def embeddings_of(batch: Batch, source: str) -> list[Embedding]:
    return embed(batch.documents, background_of(batch, source))


def _side_shares(batch: Batch, source: str) -> list[Floats]:
    """Weigh the texts of each known side. A longer one says more, but not in proportion."""
    roots = np.sqrt([each.words + 1e-6 for each in batch.get(embeddings_of, source)])
    return [roots[side] / roots[side].sum() for side in batch.known_sides]


def _drawn(reference: Reference) -> BackgroundModel:
    texts = [stretches(without_typography(text), 1)[0] for text in reference.documents]
    return BackgroundModel.of(texts, reference.lexicon)


def _vectors(batch: Batch, kernel: KernelStrategy) -> list[Any]:
    return list(map(kernel.vector, batch.get(embeddings_of, kernel.source)))


def _members(batch: Batch, source: str) -> tuple[Floats, Ints, Ints]:
    """Lay the known sides end to end: their texts' shares and rows, and where each side starts."""
    starts = np.cumsum([0, *map(len, batch.known_sides)])
    shares = np.concatenate(batch.get(_side_shares, source))
    return shares, np.concatenate(batch.known_sides), starts


def _weights(batch: Batch, source: str) -> Any:
    """[side, text], as a sparse matrix. Importing scipy takes as long as a whole comparison."""
    from scipy.sparse import csr_array

    return csr_array(batch.get(_members, source), (len(batch.known_sides), len(batch.documents)))


def _products(batch: Batch, kernel: KernelStrategy) -> tuple[Floats, Floats]:
    """For each case, the product of its sides and the mean product of two of its known texts."""
    texts = len(batch.documents)
    are_shared = len(batch) > texts and len(batch.known_sides) >= texts / 2
    direct, squares, own = (_by_texts if are_shared else _by_sides)(batch, kernel)
    shares, rows, starts = batch.get(_members, kernel.source)
    alone, weight = (np.add.reduceat(shares**2 * each, starts[:-1]) for each in (own[rows], 1))
    among = (squares - alone) * (np.diff(starts) > 1) / np.maximum(1 - weight, 1e-9)
    return kernel.link(direct), kernel.link(among)[batch.side_rows]


def _by_sides(batch: Batch, kernel: KernelStrategy) -> tuple[Floats, Floats, Floats]:
    """Return each case's product, and the squares of each side's mean and of its texts."""
    vectors, shares = _vectors(batch, kernel), batch.get(_side_shares, kernel.source)
    direct, squares, own = np.zeros(len(batch)), np.zeros(len(shares)), np.zeros(len(vectors))
    # Sides that meet few unknowns need no matrix, and so no scipy.
    is_few, means = len(batch) <= len(vectors), []
    for number, (side, share) in enumerate(zip(batch.known_sides, shares, strict=True)):
        mean = kernel.mean([vectors[row] for row in side], share)
        if len(side) > 1:
            squares[number] = kernel.dot(mean, mean)
            own[side] = [kernel.dot(vectors[row], vectors[row]) for row in side]
        if is_few:
            cases = np.flatnonzero(batch.side_rows == number)
            direct[cases] = [kernel.dot(mean, vectors[row]) for row in batch.unknown_rows[cases]]
        else:
            means.append(mean)
    if means:
        products = kernel.against(kernel.rows(means))(kernel.rows(vectors))
        direct[:] = products[batch.unknown_rows, batch.side_rows]
    return direct, squares, own


def _by_texts(batch: Batch, kernel: KernelStrategy) -> tuple[Floats, Floats, Floats]:
    """Return the same from the products of all texts, which is faster if many sides share them."""
    vectors, columns = _vectors(batch, kernel), batch.get(_cohort_columns)
    among = np.empty((len(vectors), len(vectors)))
    # Products with a text of the cohort are worked out for the S-norm anyway.
    if len(old := np.flatnonzero(columns >= 0)):
        among[:, old] = batch.get(_with_cohort, kernel)[:, columns[old]]
        among[old] = among[:, old].T
    if len(new := np.flatnonzero(columns < 0)):
        rows = kernel.rows([vectors[row] for row in new])
        among[np.ix_(new, new)] = kernel.against(rows)(rows)
    by_side = (weights := batch.get(_weights, kernel.source)) @ among
    squares = (weights * by_side).sum(axis=1)
    return by_side[batch.side_rows, batch.unknown_rows], squares, among.diagonal()


def _cohort_columns(batch: Batch) -> Ints:
    """Find each text in the cohort. A text that is not there gets -1."""
    columns = {text: column for column, text in enumerate(batch.reference.documents)}
    return np.array([columns.get(text, -1) for text in batch.documents], int)


def _cohort(
    reference: Reference, kernel: KernelStrategy, background: BackgroundModel
) -> tuple[Any, Floats]:
    """Return `against` the cohort, and its texts' products with each other."""
    rows = kernel.rows(list(map(kernel.vector, embed(reference.documents, background))))
    against = kernel.against(rows)
    return against, against(rows)


def _with_cohort(batch: Batch, kernel: KernelStrategy) -> Floats:
    """Multiply each text of the batch with each text of the cohort."""
    against, among = batch.reference.get(_cohort, kernel, background_of(batch, kernel.source))
    columns, vectors = batch.get(_cohort_columns), _vectors(batch, kernel)
    products: Floats = among[columns]
    if len(new := np.flatnonzero(columns < 0)):
        products[new] = against(kernel.rows([vectors[row] for row in new]))
    return products


def _norm(batch: Batch, kernel: KernelStrategy) -> Norm:
    if not batch.reference.documents:
        return Norm(*np.zeros((3, len(batch))))
    among = batch.reference.get(_cohort, kernel, background_of(batch, kernel.source))[1]
    by_text = batch.get(_with_cohort, kernel)
    by_side = batch.get(_weights, kernel.source) @ by_text
    return s_norm(batch, kernel.link(by_side), kernel.link(by_text), among=kernel.link(among))
