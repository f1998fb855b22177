"""What the strategies that compare embeddings share: from a vector a text to one feature."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.reference.embedding import Embedding, embeddings, passages
from verifier.strategies.batch import Batch, row_products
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
_FEWEST_IN_COHORT = 3

# Each case's product, and the squares of each side's mean and of each text.
_Products = tuple[Floats, Floats, Floats]


@dataclass(frozen=True)
class KernelStrategy(Strategy):
    """The mean dot product of the known texts with the unknown.

    Genes:
        source: The background model: the bundle's `stored` one, or one drawn from the `cohort`.
        against_cohort: Say how unusual the product is among each side's with the cohort.
        contrast: Take away the known texts' likeness among themselves. With one text, give 0.
    """

    gathers: ClassVar[bool] = True

    source: str = COHORT
    against_cohort: bool = True
    contrast: bool = False

    @property
    def resources(self) -> tuple[str, ...]:
        return (BACKGROUND,) if self.source == STORED else ()

    @property
    def reads_texts(self) -> bool:
        return self.source == COHORT or self.against_cohort

    @abstractmethod
    def kernel(self) -> "Kernel":
        """What this strategy multiplies. Strategies with equal kernels share their products."""

    def features(self, batch: Batch) -> Floats:
        direct, among_known = batch.get(_products, self.kernel())
        known, unknown, middle, slope = self.standards(batch)
        if self.contrast:
            several = np.array([len(side) > 1 for side in batch.known_sides])[batch.side_rows]
            centred = (direct - among_known + known - unknown) * several
        else:
            centred = direct - known - unknown + middle
        return np.asarray((centred * slope).clip(-_LARGEST_Z, _LARGEST_Z)[:, None])

    def standards(self, batch: Batch) -> Floats:
        """For each case: each side's mean with the cohort, the cohort's own, and 1 / the spread."""
        if self.against_cohort:
            return batch.get(_standards, self.kernel())
        return np.broadcast_to(np.array([[0.0], [0.0], [0.0], [1.0]]), (4, len(batch)))


@dataclass(frozen=True)
class Kernel:
    source: str

    @abstractmethod
    def vector(self, embedding: Embedding) -> Any:
        """What is multiplied of one text.

        Sums are in double precision, so that how the cases are batched cannot show in an answer.
        """

    def mean(self, vectors: list[Any], shares: Floats) -> Any:
        return sum(map(np.multiply, shares, vectors)) if len(vectors) > 1 else vectors[0]

    def dot(self, first: Any, second: Any) -> float:
        return float(np.asarray(first, float) @ second)

    def rows(self, embeddings: list[Embedding]) -> Any:
        """The same vectors, as a dense or sparse matrix."""
        return np.array(list(map(self.vector, embeddings)), float)

    def mix(self, weights: Any, rows: Any) -> Any:
        return weights @ rows

    def against(self, rows: Any) -> Callable[[Any], Floats]:
        """What gives the products of other rows with each of these."""
        return lambda others: others @ rows.T

    def pairs(self, batch: Batch, sides: Any, texts: Any) -> Floats:
        return batch.products(sides, texts)

    def squares(self, rows: Any) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", rows, rows))

    def link(self, products: Floats) -> Floats:
        """A rising function that evens out the spread of the products."""
        return products


def background_of(batch: Batch, source: str) -> BackgroundModel:
    background: BackgroundModel = (
        batch.resource(BACKGROUND) if source == STORED else batch.reference.get(_drawn)
    )
    return background


def embeddings_of(batch: Batch, source: str) -> list[Embedding]:
    return batch.get(_embeddings, source)


def side_shares(batch: Batch, source: str) -> list[Floats]:
    """Each text's weight in each known side. A longer one says more, but not in proportion."""
    return batch.get(_side_shares, source)


def _embeddings(batch: Batch, source: str) -> list[Embedding]:
    return embeddings(batch.documents, background_of(batch, source))


def _side_shares(batch: Batch, source: str) -> list[Floats]:
    roots = np.sqrt([each.words + 1e-6 for each in embeddings_of(batch, source)])
    return [roots[side] / roots[side].sum() for side in batch.known_sides]


def _drawn(reference: Reference) -> BackgroundModel:
    return BackgroundModel.of(
        [next(passages(text)) for text in reference.documents], reference.lexicon
    )


def _members(batch: Batch, source: str) -> tuple[Ints, Ints, Floats]:
    """The known sides end to end: where each starts, and their texts' rows and shares."""
    starts = np.cumsum([0, *map(len, batch.known_sides)])
    return starts, np.concatenate(batch.known_sides), np.concatenate(side_shares(batch, source))


def _weights(batch: Batch, source: str) -> Any:
    """[side, text], as a sparse matrix. Importing scipy takes as long as a whole comparison."""
    from scipy.sparse import csr_array

    starts, rows, shares = batch.get(_members, source)
    return csr_array((shares, rows, starts), shape=(len(batch.known_sides), len(batch.documents)))


def _products(batch: Batch, kernel: Kernel) -> tuple[Floats, Floats]:
    """For each case, the product of its sides and the mean product of two of its known texts."""
    texts = embeddings_of(batch, kernel.source)
    is_few = len(batch) <= len(texts)
    direct, squares, own = (_side_by_side if is_few else _all_at_once)(batch, kernel, texts)
    starts, rows, shares = batch.get(_members, kernel.source)
    alone, weight = (np.add.reduceat(shares**2 * each, starts[:-1]) for each in (own[rows], 1))
    among = (squares - alone) * (np.diff(starts) > 1) / np.maximum(1 - weight, 1e-9)
    return kernel.link(direct), kernel.link(among)[batch.side_rows]


def _side_by_side(batch: Batch, kernel: Kernel, texts: list[Embedding]) -> _Products:
    """For sides that meet few unknowns. It needs no matrix, and so no scipy."""
    vectors, shares = list(map(kernel.vector, texts)), side_shares(batch, kernel.source)
    direct, squares, own = np.zeros(len(batch)), np.zeros(len(shares)), np.zeros(len(texts))
    for number, (side, share) in enumerate(zip(batch.known_sides, shares, strict=True)):
        mean = kernel.mean([vectors[row] for row in side], share)
        if len(side) > 1:
            squares[number] = kernel.dot(mean, mean)
            own[side] = [kernel.dot(vectors[row], vectors[row]) for row in side]
        for case in np.flatnonzero(batch.side_rows == number):
            direct[case] = kernel.dot(mean, vectors[batch.unknown_rows[case]])
    return direct, squares, own


def _all_at_once(batch: Batch, kernel: Kernel, texts: list[Embedding]) -> _Products:
    weights = batch.get(_weights, kernel.source)
    if len(batch.known_sides) < len(texts) / 2:
        sides = kernel.mix(weights, rows := kernel.rows(texts))
        return kernel.pairs(batch, sides, rows), kernel.squares(sides), kernel.squares(rows)
    # Where many sides share few texts, mixing the texts' products costs less than mixing rows.
    among = _among(batch, kernel, texts)
    by_side = weights @ among
    squares = (weights * by_side).sum(axis=1)
    return by_side[batch.side_rows, batch.unknown_rows], squares, among.diagonal()


def _among(batch: Batch, kernel: Kernel, texts: list[Embedding]) -> Floats:
    """[text, text]. Products with a text of the cohort are worked out for the standards anyway."""
    places, among = batch.get(_places_in_cohort), np.empty((len(texts), len(texts)))
    if len(old := np.flatnonzero(places >= 0)):
        among[:, old] = batch.get(_with_cohort, kernel)[:, places[old]]
        among[old] = among[:, old].T
    if len(new := np.flatnonzero(places < 0)):
        rows = kernel.rows([texts[row] for row in new])
        among[np.ix_(new, new)] = kernel.against(rows)(rows)
    return among


def _places_in_cohort(batch: Batch) -> Ints:
    """Each text's, or -1."""
    places = {text: place for place, text in enumerate(batch.reference.documents)}
    return np.array([places.get(text, -1) for text in batch.documents], int)


def _cohort(
    reference: Reference, kernel: Kernel, background: BackgroundModel
) -> tuple[Any, Floats]:
    """`against` the cohort, and its texts' products with each other."""
    rows = kernel.rows(embeddings(reference.documents, background))
    against = kernel.against(rows)
    return against, against(rows)


def _with_cohort(batch: Batch, kernel: Kernel) -> Floats:
    """[text, cohort text]."""
    against, among = batch.reference.get(_cohort, kernel, background_of(batch, kernel.source))
    places, texts = batch.get(_places_in_cohort), embeddings_of(batch, kernel.source)
    products: Floats = among[places]
    if len(new := np.flatnonzero(places < 0)):
        products[new] = against(kernel.rows([texts[row] for row in new]))
    return products


def _standards(batch: Batch, kernel: Kernel) -> Floats:
    if len(batch.reference.documents) < _FEWEST_IN_COHORT:
        return np.zeros((4, len(batch)))
    own = batch.reference.get(_cohort, kernel, background_of(batch, kernel.source))[1]
    among, by_text = kernel.link(own) * (1 - np.eye(len(own))), batch.get(_with_cohort, kernel)
    by_side = batch.get(_weights, kernel.source) @ by_text

    allowed, masks = batch.masks.allowed * 1.0, batch.masks.rows
    count = np.maximum(allowed.sum(axis=1), 1)
    # Some cohort texts are like everything, which is no variety in a side's scores.
    popularity = allowed @ among * allowed / np.maximum(count - 1, 1)[:, None]
    middle = popularity.sum(axis=1) / count
    popularity -= middle[:, None] * allowed

    extra = np.vecdot(popularity, popularity)[masks]

    def moments(scores: Floats, rows: Ints) -> tuple[Floats, Floats]:
        mean = row_products(scores, rows, allowed, masks) / count[masks]
        squares = row_products(np.square(scores), rows, allowed, masks) + extra
        squares -= 2 * row_products(scores, rows, popularity, masks)
        return mean, np.maximum(squares / count[masks] - mean**2, 0)

    known, known_variance = moments(kernel.link(by_side), batch.side_rows)
    unknown, unknown_variance = moments(kernel.link(by_text), batch.unknown_rows)
    spread = ((known_variance + 1e-8) * (unknown_variance + 1e-8)) ** 0.25
    return np.array([known, unknown, middle[masks], (count[masks] >= _FEWEST_IN_COHORT) / spread])
