"""Interpolated Kneser-Ney models (Chen and Goodman 1999), as weights on hashed n-grams.

A symbol's probability at one order is that at the order below, times a factor for its context if
the model saw that context, times a factor for its n-gram if the model saw that too. So a text's
log likelihood is the dot product of its counts and the model's weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.bag import SparseVector
from verifier.text.hashing import MULTIPLIER, scramble

# A key's top bits number its row, so that rows sorted one by one are sorted as a whole.
_ROW_BITS = 6
MAX_ORDER = 2**_ROW_BITS // 2
_END = np.uint64(2**64 - 1)


class Sentences(NamedTuple):
    """Symbols, with one more at the end of each sentence, and how many each sentence has."""

    symbols: Ints
    lengths: Ints

    @staticmethod
    def of(symbols: Ints, is_last: Bools) -> "Sentences":
        """`is_last` marks the symbols that end a sentence, among them the very last."""
        ends = np.flatnonzero(is_last) + 1
        closed = np.insert(symbols.astype(np.uint64), ends, _END)
        return Sentences(scramble(closed), np.diff(ends, prepend=0) + 1)

    @staticmethod
    def joined(parts: Sequence["Sentences"]) -> "Sentences":
        return Sentences(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.symbols)

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    def sample(self, size: int, seed: int) -> "Sentences":
        """`size` symbols, in sentences drawn without replacement. The last may be cut short."""
        if size >= self.size:
            return self
        drawn = np.argsort(scramble(np.arange(len(self.lengths)) + (seed << 32)))
        before = np.cumsum(self.lengths[drawn]) - self.lengths[drawn]
        drawn, before = drawn[before < size], before[before < size]
        lengths = np.diff(before, append=size)
        kept = np.repeat(self.starts[drawn] - before, lengths) + np.arange(size)
        return Sentences(self.symbols[kept], lengths)

    def keys(self, order: int) -> Ints:
        """[n, 0] is each symbol's context of n symbols, and [n, 1] that with the symbol."""
        keys, starts = np.zeros((order, 2, self.size), np.uint64), self.starts
        for n, (contexts, grams) in enumerate(keys):
            if n:
                contexts[1:] = keys[n - 1, 1, :-1]
                contexts[starts] = n  # Padding, so that no context leaves its sentence.
            grams[:] = scramble(contexts * MULTIPLIER + self.symbols)
        rows = np.arange(2 * order, dtype=np.uint64).reshape(order, 2, 1)
        return np.asarray(keys >> _ROW_BITS | rows << (64 - _ROW_BITS))

    def counts(self, order: int) -> SparseVector:
        keys, counts = np.unique(self.keys(order), return_counts=True)
        return SparseVector(keys, counts.astype(float))


def fit(sentences: Sentences, order: int, discount: float) -> SparseVector:
    """The weights, in natural logs, of a model of one or more sentences.

    Below the lowest order, the symbols that it saw and one for all others are equally likely.
    """
    keys = sentences.keys(order)
    levels = [_distinct(grams) for grams in keys[:, 1]]
    uniform = 1 / (len(levels[0][0]) + 1)
    below = np.full(sentences.size, uniform)
    rows = []
    for n, (grams, example, which) in enumerate(levels):
        # Lower orders count the symbols that an n-gram has followed, not its uses.
        counts = np.bincount(which if n == order - 1 else which[levels[n + 1][1]])
        contexts, _, context = _distinct(keys[n, 0, example])
        totals = np.bincount(context, counts)
        spare = discount * np.bincount(context) / totals
        backed_off = spare[context] * below[example]
        probabilities = (counts - discount) / totals[context] + backed_off
        rows.append((contexts, np.log(spare if n else spare * uniform)))
        rows.append((grams, np.log(probabilities / backed_off)))
        below = probabilities[which]
    return SparseVector(*map(np.concatenate, zip(*rows, strict=True)))


def _distinct(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the distinct keys, one position of each, and which of them each key is."""
    distinct, which = np.unique(keys, return_inverse=True)
    example = np.empty(len(distinct), int)
    example[which] = np.arange(len(keys))
    return distinct, example, which
