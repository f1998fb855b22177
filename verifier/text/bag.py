"""How often each observation occurs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verifier.support.arrays import Ints


@dataclass(frozen=True, eq=False)
class Bag:
    """Distinct 32-bit keys in rising order, and the count of each."""

    keys: Ints
    counts: Ints

    @staticmethod
    def of(observations: Ints) -> "Bag":
        ordered = np.sort(observations)
        starts = _run_starts(ordered)
        ends = np.concatenate([starts[1:], [len(ordered)]])
        return Bag(ordered.take(starts), (ends - starts).astype(np.int32))

    @staticmethod
    def merge(bags: Sequence["Bag"]) -> "Bag":
        if len(bags) == 1:
            return bags[0]
        # Packing key and count into one integer allows a plain sort, far faster than argsort.
        packed = np.concatenate([np.empty(0, np.uint64), *(bag.keys for bag in bags)]) << 32
        packed |= np.concatenate([np.empty(0, int), *(bag.counts for bag in bags)]).view(np.uint64)
        packed.sort()
        keys = (packed >> 32).astype(np.uint32)
        starts = _run_starts(keys)
        return Bag(keys[starts], np.add.reduceat(packed.astype(np.int32), starts, dtype=np.int32))

    @cached_property
    def total(self) -> int:
        return int(self.counts.sum())

    def at_least(self, min_count: int) -> "Bag":
        if min_count <= 1:
            return self
        kept = self.counts >= min_count
        return Bag(self.keys[kept], self.counts[kept])

    def lookup(self, keys: Ints) -> Ints:
        """The count of each of `keys`, 0 where it is absent. Fastest when they are sorted."""
        if not len(self.keys):
            return np.zeros(len(keys), np.int32)
        places = np.searchsorted(self.keys, keys)
        found: Ints = self.counts.take(places, mode="clip")
        found[self.keys.take(places, mode="clip") != keys] = 0
        return found

    def commonest(self, size: int) -> Ints:
        """The `size` most frequent keys, most frequent first."""
        return self.keys[np.argsort(-self.counts, kind="stable")[:size]]


def _run_starts(ordered: Ints) -> Ints:
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return np.flatnonzero(is_new)
