"""One view of a cohort, as a matrix of counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verifier.arrays import Floats, Ints
from verifier.text.bag import Bag


@dataclass(frozen=True, eq=False)
class Table:
    """A row for each text and a column for each key of the vocabulary, most frequent first.

    `totals` counts all of a text's observations, those outside the vocabulary too.
    """

    keys: Ints
    counts: Ints
    totals: Ints

    @staticmethod
    def over(keys: Ints, bags: Sequence[Bag]) -> "Table":
        order = np.argsort(keys)
        ordered = keys[order]
        counts = np.zeros((len(bags), len(keys)), np.int32)
        for row, bag in zip(counts, bags, strict=True):
            row[order] = bag.lookup(ordered)
        return Table(keys, counts, np.array([bag.total for bag in bags], np.int64))

    def frequencies(self, size: int | None = None) -> Floats:
        """Relative frequencies of the first `size` keys."""
        return self.counts[:, :size] / np.maximum(self.totals, 1)[:, None]

    def compact(self) -> "Table":
        """The same counts in the narrowest integers that hold them."""
        narrowest = np.min_scalar_type(self.counts.max(initial=0))
        return Table(self.keys, self.counts.astype(narrowest), self.totals)

    def followed_by(self, other: "Table") -> "Table":
        counts = np.vstack([self.counts, other.counts])
        return Table(self.keys, counts, np.concatenate([self.totals, other.totals]))
