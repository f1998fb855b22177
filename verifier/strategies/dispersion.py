"""Dispersion: how much more two sides' rates differ than chance would make them.

Given an observation's count on both sides together, its count on one is binomial if the sides have
one rate, whatever that rate is. So what the sides share merely by being of one kind cancels, where
a cosine takes it for likeness. The excess variance estimates that of the log rates, which no
length of text biases.
"""

from dataclasses import dataclass

import numpy as np

from verifier.reference.background import BackgroundModel
from verifier.reference.embedding import without_typography
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import BACKGROUND, COHORT, STORED, background_of
from verifier.strategies.protocol import Explanation, Strategy
from verifier.support.arrays import Floats, Ints
from verifier.support.errors import VerifierError
from verifier.text.bag import Bag
from verifier.text.views import view

SIDES = "sides"
# About the variance of a log rate between two texts. It stops the commonest from deciding alone.
_USUAL_VARIANCE = 0.3
# One name or topic word can differ without limit. Caps of 1.5 to 6 did about equally well.
_LARGEST_TERM = 3
# Sides with next to no counts get about 0.
_LEAST_INFORMATION = 5
_CASES_AT_ONCE = 1000
_STORED_VIEWS = ("tight-shape:1-5", "case:1-4", "tight-char:3", "tight-char:4", "word:1")


@dataclass(frozen=True)
class Dispersion(Strategy):
    """Minus the excess variance of the commonest observations' rates.

    Genes:
        counted: The view.
        size: How many observations are compared.
        source: Where they are commonest: in the `stored` background model, in the one that is
            drawn from the `cohort`, or on the two `sides`, which needs neither.
    """

    name = "dispersion"
    gathers = True
    space = (
        {"counted": _STORED_VIEWS, "size": (100, 300), "source": (STORED, COHORT)},
        {"counted": (*_STORED_VIEWS, "length:1-3"), "size": (30, 100, 300), "source": (SIDES,)},
    )

    counted: str = "case:1-4"
    size: int = 100
    source: str = SIDES

    @property
    def resources(self) -> tuple[str, ...]:
        return (BACKGROUND,) if self.source == STORED else ()

    @property
    def reads_texts(self) -> bool:
        return self.source == COHORT

    def features(self, batch: Batch) -> Floats:
        known, texts = batch.get(_bags, self.counted, self.source)
        if self.source == SIDES:
            sums = [self._explained(batch, case)[1].sum() for case in range(len(batch))]
            return np.array(sums, float).reshape(-1, 1)
        keys = self._commonest(background_of(batch, self.source))
        first, second = (_table(bags, keys) for bags in (known, texts))
        parts = (slice(at, at + _CASES_AT_ONCE) for at in range(0, len(batch), _CASES_AT_ONCE))
        pairs = ((batch.side_rows[part], batch.unknown_rows[part]) for part in parts)
        return np.vstack([terms(first[a], second[b]).sum(1, keepdims=True) for a, b in pairs])

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        lexicon = None if self.source == SIDES else background_of(batch, self.source).lexicon
        return [Explanation(self.counted, *self._explained(batch, case), 0.0, lexicon)]

    def _explained(self, batch: Batch, case: int) -> tuple[Ints, Floats]:
        known, texts = batch.get(_bags, self.counted, self.source)
        sides = [known[batch.side_rows[case]], texts[batch.unknown_rows[case]]]
        if self.source == SIDES:
            keys = np.sort(Bag.merge(sides).commonest(self.size))
        else:
            keys = self._commonest(background_of(batch, self.source))
        return keys, terms(*np.vsplit(_table(sides, keys), 2))[0]

    def _commonest(self, background: BackgroundModel) -> Ints:
        blocks = (block for space in background.spaces.values() for block in space.blocks)
        block = next((each for each in blocks if each.view == self.counted), None)
        if block is None:
            raise VerifierError(f"A background model has no view {self.counted} for dispersion.")
        return np.sort(block.keys[np.argsort(-block.rates, kind="stable")[: self.size]])


def terms(first: Floats, second: Floats) -> Floats:
    """Each observation's part of the feature. Rows have counts, and then their text's total."""
    share = first[:, -1:] / (first[:, -1:] + second[:, -1:])
    variance, both = share * (1 - share), first[:, :-1] + second[:, :-1]
    excess = first[:, :-1] - both * share
    # This has a mean of 0 under one rate, and is exactly 0 for an observation that occurs once.
    surprise = excess * (excess - 1 + 2 * share) / (np.maximum(both, 1) * variance) - 1
    information = np.maximum(both - 1, 0) * variance
    damping = 1 + information * _USUAL_VARIANCE
    weights = information / damping
    whole = np.square(weights).sum(axis=1, keepdims=True) + _LEAST_INFORMATION
    return np.asarray(-weights * np.minimum(surprise / damping, _LARGEST_TERM) / whole)


def _bags(batch: Batch, counted: str, source: str) -> tuple[list[Bag], list[Bag]]:
    """Of each known side, and of each text."""
    holder = batch.reference if source == SIDES else background_of(batch, source)
    counter = view(counted).using(holder.lexicon)
    bags = [without_typography(text).get(counter) for text in batch.documents]
    return [Bag.merge([bags[row] for row in side]) for side in batch.known_sides], bags


def _table(bags: list[Bag], keys: Ints) -> Floats:
    return np.array([np.append(bag.lookup(keys), bag.total + 1) for bag in bags], float)
