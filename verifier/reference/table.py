"""One view of a cohort, as a matrix of counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.index import Index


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
        index = Index(keys)
        # The extra column takes whatever lies outside the vocabulary.
        counts = np.zeros((len(bags), len(keys) + 1), np.int32)
        for row, bag in zip(counts, bags, strict=True):
            row[index.find(bag.keys)] = bag.counts
        return Table(keys, counts[:, :-1], np.array([bag.total for bag in bags], np.int64))

    def frequencies(self, size: int | None = None) -> Floats:
        """Relative frequencies of the first `size` keys."""
        return self.counts[:, :size] * (1 / np.maximum(self.totals, 1))[:, None]

    def compact(self) -> "Table":
        """The same counts in the narrowest integers that hold them."""
        narrowest = np.min_scalar_type(self.counts.max(initial=0))
        return Table(self.keys, self.counts.astype(narrowest), self.totals)

    def followed_by(self, other: "Table") -> "Table":
        counts = np.vstack([self.counts, other.counts])
        return Table(self.keys, counts, np.concatenate([self.totals, other.totals]))
