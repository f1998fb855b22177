"""A background model: spaces in which texts lie close when one person wrote them.

`BackgroundModel.of` needs no labels, so one can be drawn from any cohort. Training refines it
with what thousands of known authors teach, and a bundle stores the result.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from verifier.reference.thinning import sampled_logs
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.index import Index
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view

STYLE, WORDING = "style", "wording"
# Each view's largest vocabulary, and its length in the space. No style view sees a content word.
VIEWS = {
    STYLE: {
        "masked200:1": (250, 0.6),
        "masked200:1-3": (6000, 1.0),
        "masked50:4": (3000, 0.7),
        "tight-shape:1-5": (1500, 0.6),
        "case:1-4": (1000, 0.6),
    },
    WORDING: {
        "tight-char:3": (4000, 1.0),
        "tight-char:4": (8000, 1.0),
        "word:1": (6000, 1.2),
        "word:2": (6000, 1.0),
    },
}
FEWEST_HOLDERS = 3
_COLUMNS_AT_ONCE = 600
_LENGTH_QUANTILES = (np.arange(12) + 0.5) / 12
_RATE_GRID = np.exp(np.linspace(-18, 3, 400))


@dataclass(frozen=True, eq=False)
class FeatureBlock:
    """One view's vocabulary, with the usual rate and the weight of each observation."""

    view: str
    keys: Ints
    rates: Floats
    weights: Floats
    length: float

    @staticmethod
    def over(name: str, keys: Ints, bags: Sequence[Bag], length: float) -> "FeatureBlock":
        """Make a block of equal weights, whose rates give these texts a mean deviation of 0."""
        index, logs = Index(keys), np.zeros(len(keys) + 1)
        for bag in bags:
            logs[index.find(bag.keys)] += np.log1p(bag.counts) / len(bags)
        totals = np.quantile([bag.total + 1 for bag in bags] or [1], _LENGTH_QUANTILES)
        expected = np.log1p(_RATE_GRID[:, None] * totals).mean(axis=1)
        rates = np.exp(np.interp(np.log(logs[:-1]), np.log(expected), np.log(_RATE_GRID)))
        return FeatureBlock(
            name, keys, rates.astype(np.float32), np.ones(len(keys), np.float32), length
        )

    @cached_property
    def index(self) -> Index:
        return Index(self.keys)

    def deviations(self, bag: Bag) -> Floats:
        """Weighted log((1 + count) / (1 + expected count)), which no length of text biases."""
        logs = sampled_logs(bag.counts, 1)[0]
        return self.deviations_of(self.index.find(bag.keys), logs, bag.total)

    def deviations_of(self, columns: Ints, logs: Floats, total: float) -> Floats:
        """The same from log(1 + count) by column. One past the last is out of vocabulary."""
        dense = np.zeros(len(self.keys) + 1, np.float32)
        dense[columns] = logs
        return np.asarray((dense[:-1] - np.log(1 + total * self.rates)) * self.weights)

    def variance_of(self, columns: Ints, variances: Floats | None) -> float:
        """What the variances of those logs add to the sum of squared deviations."""
        if variances is None:
            return 0.0
        return float(variances @ np.append(np.square(self.weights), np.float32(0)).take(columns))

    def noise(self, total: float) -> float:
        """Roughly the sum of squared deviations that chance gives a text of this length."""
        expected = total * self.rates
        return float((expected / (1 + expected * (1 + expected))) @ np.square(self.weights))


def _nothing() -> Floats:
    return np.zeros((0, 0), np.float32)


@dataclass(frozen=True, eq=False)
class Space:
    """Feature blocks side by side, and what training learnt of the space that they span.

    The main `directions` in which texts differ carry genre and topic as well as authors. They are
    stored as whole numbers of each column's `steps`. `metric` maps coordinates along them to ones
    in which only authors differ. `pool` has the coordinates of texts of many kinds, and `usual` the
    intercept of each trait among them, and its slope on log length.

    `centres` has the mean direction of each kind of text. `closeness` has three rows about the
    cosines of a kind's own texts with that: their intercept, slope on log length and spread.
    """

    blocks: tuple[FeatureBlock, ...]
    directions: Ints | Floats = field(default_factory=_nothing)
    steps: Floats = field(default_factory=_nothing)
    metric: Floats = field(default_factory=_nothing)
    pool: Floats = field(default_factory=_nothing)
    usual: Floats = field(default_factory=_nothing)
    centres: Floats = field(default_factory=_nothing)
    closeness: Floats = field(default_factory=_nothing)

    @cached_property
    def borders(self) -> Ints:
        """Where each block starts, and where the last ends."""
        return np.cumsum([0, *(len(block.keys) for block in self.blocks)])

    @cached_property
    def basis(self) -> Floats:
        """The directions as floats, with a row for each and a column for each observation."""
        if not self.directions.size:
            return np.zeros((0, self.borders[-1]), np.float32)
        return np.multiply(self.directions, self.steps, dtype=np.float32)

    @cached_property
    def full_pool(self) -> Floats:
        """The pool is stored in half precision, in which arithmetic is slow."""
        return self.pool.astype(float)

    @cached_property
    def unit_pool(self) -> Floats:
        return unit(self.full_pool)

    def split(self, points: Floats) -> tuple[Floats, Floats]:
        """Each row's coordinates along the directions, and what is left of it without them.

        The directions are widened a few columns at a time, which stay in the processor's cache.
        """
        broad = np.zeros((len(points), len(self.directions)))
        starts = range(0, self.directions.shape[1], _COLUMNS_AT_ONCE)
        blocks = [np.s_[:, start : start + _COLUMNS_AT_ONCE] for start in starts]
        for block in blocks:
            scaled = points[block] * self.steps[block]
            broad += scaled.astype(float) @ self.directions[block].astype(float).T
        rest = np.empty_like(points) if blocks else points
        for block in blocks:
            along = (broad @ self.directions[block].astype(float)).astype(np.float32)
            rest[block] = points[block] - along * self.steps[block]
        return broad, rest

    def point(self, deviations: Sequence[Floats]) -> Floats:
        """Put a text on the unit sphere, given its deviations in each block."""
        parts = zip(self.blocks, deviations, strict=True)
        return unit(np.concatenate([unit(each) * block.length for block, each in parts]))


@dataclass(frozen=True, eq=False)
class BackgroundModel:
    """`kinds` names the kind of text of each collection that it was fitted to."""

    lexicon: Lexicon
    spaces: Mapping[str, Space]
    kinds: tuple[str, ...] = ()

    @staticmethod
    def of(texts: Sequence[Profile], lexicon: Lexicon) -> "BackgroundModel":
        """Fit a model without labels. The more an observation varies, the less it weighs."""

        def block(name: str, size: int, length: float) -> FeatureBlock:
            bags = [text.get(view(name).using(lexicon)) for text in texts]
            holders = holders_of(bags).at_least(FEWEST_HOLDERS)
            plain = FeatureBlock.over(name, holders.commonest(size), bags, length)
            if not len(plain.keys):
                return plain
            variances = sum(np.square(unit(plain.deviations(bag))) for bag in bags) / len(bags)
            weights = (variances + np.median(variances) + 1e-12) ** -0.5
            return replace(plain, weights=np.asarray(weights, np.float32))

        spaces = {
            space: Space(tuple(block(name, *settings) for name, settings in views.items()))
            for space, views in VIEWS.items()
        }
        return BackgroundModel(lexicon, spaces)


def holders_of(bags: Sequence[Bag]) -> Bag:
    """How many of the bags hold each observation."""
    return Bag.of(np.concatenate([np.empty(0, np.uint32), *(bag.keys for bag in bags)]))


def unit(vectors: Floats) -> Floats:
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    return np.asarray(vectors * (1 / (lengths + np.float32(1e-12))))
