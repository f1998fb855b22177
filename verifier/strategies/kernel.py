"""What the strategies that read an atlas share: from a vector for each text to one feature."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from verifier.reference import Reference
from verifier.reference.atlas import Atlas
from verifier.reference.survey import Survey, passages, survey
from verifier.strategies.batch import Batch
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats

ATLAS = "atlas"
STORED, COHORT = "stored", "cohort"
SHARED_GENES = {
    "source": (STORED, COHORT),
    "against_cohort": (False, True),
    "contrast": (False, True),
}

# Reached only by copies of a text, or where the cohort's scores do not vary.
_LARGEST_Z = 30
_FEWEST_IN_COHORT = 3


@dataclass(frozen=True)
class KernelStrategy(Strategy):
    """The mean dot product of the known texts with the unknown.

    Genes:
        source: The atlas: the bundle's `stored` one, or one drawn from the `cohort`.
        against_cohort: Say how unusual the product is among each side's with the cohort.
        contrast: Take away the known texts' likeness among themselves. With one text, give 0.
    """

    gathers: ClassVar[bool] = True

    source: str = COHORT
    against_cohort: bool = True
    contrast: bool = False

    @property
    def resources(self) -> tuple[str, ...]:
        return (ATLAS,) if self.source == STORED else ()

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
    def rows(self, surveys: list[Survey]) -> Any:
        """A dense or sparse matrix, with a row for each text.

        It is in double precision, so that how the cases are batched cannot show in an answer.
        """

    def mix(self, weights: Any, rows: Any) -> Any:
        return weights @ rows

    def products(self, first: Any, second: Any) -> Floats:
        return np.asarray(first @ second.T)

    def pairs(self, batch: Batch, sides: Any, texts: Any) -> Floats:
        return batch.products(sides, texts)

    def squares(self, rows: Any) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", rows, rows))

    def link(self, products: Floats) -> Floats:
        """A rising function that evens out the spread of the products."""
        return products


def atlas_of(batch: Batch, source: str) -> Atlas:
    atlas: Atlas = batch.resource(ATLAS) if source == STORED else batch.reference.get(_drawn)
    return atlas


def surveys_of(batch: Batch, source: str) -> list[Survey]:
    return batch.each(survey, atlas_of(batch, source))


def side_shares(batch: Batch, source: str) -> list[Floats]:
    """Each text's weight in each known side. A longer one says more, but not in proportion."""
    roots = np.sqrt([each.words + 1e-6 for each in surveys_of(batch, source)])
    return [roots[side] / roots[side].sum() for side in batch.known_sides]


def _drawn(reference: Reference) -> Atlas:
    return Atlas.of([next(passages(text)) for text in reference.documents], reference.lexicon)


def _weights(batch: Batch, source: str) -> Any:
    """[side, text], as a sparse matrix."""
    from scipy.sparse import csr_array

    starts = np.cumsum([0, *map(len, batch.known_sides)])
    parts = np.concatenate(side_shares(batch, source)), np.concatenate(batch.known_sides), starts
    return csr_array(parts, shape=(len(batch.known_sides), len(batch.documents)))


def _products(batch: Batch, kernel: Kernel) -> tuple[Floats, Floats]:
    """For each case, the product of its sides and the mean product of two of its known texts."""
    texts = kernel.rows(surveys_of(batch, kernel.source))
    weights = batch.get(_weights, kernel.source)
    sides, own = kernel.mix(weights, texts), weights * weights
    others = np.maximum(1 - own.sum(axis=1), 1e-9)
    among = (kernel.squares(sides) - own @ kernel.squares(texts)) / others
    return kernel.link(kernel.pairs(batch, sides, texts)), kernel.link(among)[batch.side_rows]


def _cohort(reference: Reference, kernel: Kernel, atlas: Atlas) -> tuple[Any, Floats]:
    """The cohort's rows, and their products with each other, with 0 for a text's own."""
    rows = kernel.rows([text.get(survey, atlas) for text in reference.documents])
    among = kernel.link(kernel.products(rows, rows))
    np.fill_diagonal(among, 0)
    return rows, among


def _standards(batch: Batch, kernel: Kernel) -> Floats:
    if len(batch.reference.documents) < _FEWEST_IN_COHORT:
        return np.zeros((4, len(batch)))
    cohort, among = batch.reference.get(_cohort, kernel, atlas_of(batch, kernel.source))
    by_text = kernel.products(kernel.rows(surveys_of(batch, kernel.source)), cohort)
    by_side = batch.get(_weights, kernel.source) @ by_text

    allowed, masks = batch.masks.allowed * 1.0, batch.masks.rows
    count = np.maximum(allowed.sum(axis=1), 1)
    # Some cohort texts are like everything, which is no variety in a side's scores.
    popularity = allowed @ among * allowed / np.maximum(count - 1, 1)[:, None]
    middle = popularity.sum(axis=1) / count
    popularity -= middle[:, None] * allowed

    def moments(scores: Floats, rows: Any) -> tuple[Floats, Floats]:
        mean = (scores @ allowed.T)[rows, masks] / count[masks]
        squares = np.square(scores) @ allowed.T - 2 * scores @ popularity.T
        squares = squares[rows, masks] + np.square(popularity).sum(axis=1)[masks]
        return mean, np.maximum(squares / count[masks] - mean**2, 0)

    known, known_variance = moments(kernel.link(by_side), batch.side_rows)
    unknown, unknown_variance = moments(kernel.link(by_text), batch.unknown_rows)
    spread = ((known_variance + 1e-8) * (unknown_variance + 1e-8)) ** 0.25
    return np.array([known, unknown, middle[masks], (count[masks] >= _FEWEST_IN_COHORT) / spread])
