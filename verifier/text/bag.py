"""Sparse vectors over hashed observations: counts in a Bag, and weights in a SparseVector."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from verifier.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Bag:
    """Distinct 32-bit keys in rising order, and the count of each."""

    keys: Ints
    counts: Ints

    @staticmethod
    def of(observations: Ints) -> "Bag":
        ordered = observations.copy()
        ordered.sort()
        borders = _run_borders(ordered)
        starts = borders[:-1]
        return Bag(ordered.take(starts), (borders[1:] - starts).astype(np.int32))

    @staticmethod
    def merge(bags: Sequence["Bag"]) -> "Bag":
        if len(bags) == 1:
            return bags[0]
        # Packing key and count into one integer allows a plain sort, far faster than argsort.
        packed = np.concatenate([np.empty(0, np.uint64), *(bag.keys for bag in bags)]) << 32
        packed |= np.concatenate([np.empty(0, int), *(bag.counts for bag in bags)]).view(np.uint64)
        packed.sort()
        keys = (packed >> 32).astype(np.uint32)
        starts = _run_borders(keys)[:-1]
        return Bag(
            keys.take(starts), np.add.reduceat(packed.astype(np.int32), starts, dtype=np.int32)
        )

    @cached_property
    def total(self) -> int:
        return int(np.add.reduce(self.counts))

    def at_least(self, min_count: int) -> "Bag":
        if min_count <= 1:
            return self
        kept = (self.counts >= min_count).nonzero()[0]
        return Bag(self.keys.take(kept), self.counts.take(kept))

    def lookup(self, keys: Ints) -> Ints:
        """The count of each of `keys`, 0 where it is absent. Fastest when they are sorted."""
        counts: Ints = _lookup(self.keys, self.counts, keys)
        return counts

    def commonest(self, size: int) -> Ints:
        """The `size` most frequent keys, most frequent first."""
        # Packed as in `merge`. Among equal counts, the lower key comes first.
        packed = self.counts.astype(np.int64) * -(2**32) + self.keys
        if size < len(packed):
            packed = np.partition(packed, size)[:size]
        packed.sort()
        return packed.astype(np.uint32)


class SparseVector(NamedTuple):
    """Distinct keys in rising order, and the value of each."""

    keys: Ints
    values: Floats

    @staticmethod
    def sum(parts: Sequence[tuple[Ints, Floats]]) -> "SparseVector":
        """Add up values by their keys, which may repeat and come in any order."""
        keys, values = (np.concatenate(column) for column in zip(*parts, strict=True))
        distinct, which = np.unique(keys, return_inverse=True)
        return SparseVector(distinct, np.bincount(which, values).astype(values.dtype))

    @staticmethod
    def mean(parts: Sequence["SparseVector"], shares: Iterable[float]) -> "SparseVector":
        """Shares that are numpy's floats raise the result to double precision."""
        weighted = [(keys, values * s) for (keys, values), s in zip(parts, shares, strict=True)]
        return SparseVector.sum(weighted) if len(parts) > 1 else parts[0]

    def at(self, keys: Ints) -> Floats:
        return np.asarray(_lookup(self.keys, self.values, keys), float)

    def dot(self, other: "SparseVector") -> float:
        return float(self.at(other.keys) @ other.values)


def _lookup(keys: Ints, values: Any, wanted: Ints) -> Any:
    if not len(keys):
        return np.zeros(wanted.shape, values.dtype)
    at = keys.searchsorted(wanted)
    return values.take(at, mode="clip") * (keys.take(at, mode="clip") == wanted)


def _run_borders(ordered: Ints) -> Ints:
    """Where each run of equal values starts, and where the last ends."""
    is_border = np.empty(len(ordered) + 1, bool)
    is_border[0] = is_border[-1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=is_border[1:-1])
    return is_border.nonzero()[0]
