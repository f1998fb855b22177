"""One view of some texts, as a matrix of counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Floats, Ints
from verifier.text.bag import Bag
from verifier.text.index import Index

# Keys are looked up this many at a time: enough to pay for a call, and few enough for the cache.
_KEYS_AT_ONCE = 30_000


class Cells(NamedTuple):
    """The counts that are not 0 in some rows of a table, each with its row and column."""

    rows: Ints
    columns: Ints
    counts: Ints


@dataclass(frozen=True, eq=False)
class SparseTable:
    """A Table with only the counts above 0, since a short text leaves most of a row empty."""

    keys: Ints
    blocks: tuple[Cells, ...]
    totals: Ints

    @staticmethod
    def over(keys: Ints, index: Index, bags: Sequence[Bag]) -> "SparseTable":
        blocks = []
        for start, end in _groups([len(bag.keys) for bag in bags]):
            group = bags[start:end]
            columns = index.find(np.concatenate([bag.keys for bag in group]))
            found = (columns < len(keys)).nonzero()[0]
            ends = found.searchsorted(np.cumsum([0, *(len(bag.keys) for bag in group)]))
            rows = np.arange(start, end).repeat(ends[1:] - ends[:-1])
            counts = np.concatenate([bag.counts for bag in group])
            blocks.append(Cells(rows, columns.take(found), counts.take(found)))
        return SparseTable(keys, tuple(blocks), np.array([bag.total for bag in bags], np.int64))

    def frequencies(self, size: int) -> Iterator[tuple[Ints, Ints, Floats]]:
        """Among the first `size` columns: positions in a flattened matrix, columns, frequencies."""
        shares = 1 / np.maximum(self.totals, 1)
        for cells in self.blocks:
            if size < len(self.keys):
                kept = (cells.columns < size).nonzero()[0]
                cells = Cells(*(each.take(kept) for each in cells))
            rows, columns, counts = cells
            yield rows * size + columns, columns, counts * shares.take(rows)

    def coverage(self, size: int) -> Floats:
        """The share of each text's observations that the first `size` columns hold."""
        held = np.zeros(len(self.totals))
        for rows, columns, counts in self.blocks:
            held += np.bincount(rows, counts * (columns < size), len(held))
        return held / np.maximum(self.totals, 1)

    def dense(self) -> "Table":
        matrix = np.zeros((len(self.totals), len(self.keys)), np.int32)
        for rows, columns, counts in self.blocks:
            matrix.ravel()[rows * len(self.keys) + columns] = counts
        return Table(self.keys, matrix, self.totals)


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
        return SparseTable.over(keys, Index(keys), bags).dense()

    @cached_property
    def index(self) -> Index:
        return Index(self.keys)

    def frequencies(self, size: int | None = None) -> Floats:
        """Relative frequencies of the first `size` keys."""
        frequencies = self.counts[:, :size].astype(float)
        frequencies *= (1 / np.maximum(self.totals, 1))[:, None]
        return frequencies

    def compact(self, size: int | None = None) -> "Table":
        """The counts of the first `size` keys, in the narrowest integers that hold them."""
        narrowest = np.min_scalar_type(self.counts.max(initial=0))
        return Table(self.keys[:size], self.counts[:, :size].astype(narrowest), self.totals)

    def extended(self, bags: Sequence[Bag]) -> "Table":
        other = Table.over(self.keys, bags)
        counts = np.vstack([self.counts, other.counts])
        return Table(self.keys, counts, np.concatenate([self.totals, other.totals]))

    def sparse(self) -> SparseTable:
        cells = self.cells(np.ones(len(self.totals), bool))
        return SparseTable(self.keys, tuple(cells), self.totals)

    def cells(self, wanted: Bools) -> Iterator[Cells]:
        """The counts above 0 in the wanted rows, some rows at a time."""
        width, chosen = max(len(self.keys), 1), wanted.nonzero()[0]
        for start, end in _groups([width // 4] * len(chosen)):
            counts = self.counts[chosen[start:end]].ravel()
            flat = (counts > 0).nonzero()[0]
            rows = flat // width
            yield Cells(chosen.take(rows + start), flat - rows * width, counts.take(flat))


def _groups(sizes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The start and end of runs that add up to about `_KEYS_AT_ONCE`."""
    start = held = 0
    for end, size in enumerate(sizes, 1):
        held += size
        if held >= _KEYS_AT_ONCE or end == len(sizes):
            yield start, end
            start, held = end, 0
