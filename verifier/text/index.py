"""Finding hashed keys in a vocabulary."""

import numpy as np

from verifier.support.arrays import Ints

# Buckets for each key, as a power of two. Most are then empty, and few hold two.
_SPARE_BITS = 4
_LAST_KEY = np.array([2**32 - 1], np.uint32)


class Index:
    """Hashes are spread evenly, so a key's top bits all but say where it lies.

    That makes this several times faster than a binary search.
    """

    def __init__(self, vocabulary: Ints) -> None:
        self._size, order = len(vocabulary), np.argsort(vocabulary)
        # The last entry is below no key, and ends every search. Empty buckets lead to it.
        self._ordered = np.concatenate([vocabulary[order].astype(np.uint32), _LAST_KEY])
        self._places = np.append(order, self._size)
        bits = min(self._size.bit_length() + _SPARE_BITS, 32)
        self._shift = 32 - bits
        buckets = self._ordered[:-1] >> self._shift
        leaders = np.flatnonzero(np.diff(buckets, prepend=-1))
        self._first = np.full(2**bits, self._size, np.min_scalar_type(self._size))
        self._first[buckets[leaders]] = leaders

    def find(self, keys: Ints) -> Ints:
        """Each key's place in the vocabulary, or the vocabulary's size where it has none."""
        at = self._first.take(keys >> self._shift).astype(np.intp)
        met = self._ordered.take(at)
        behind = (met < keys).nonzero()[0]
        while behind.size:
            at[behind] = further = at.take(behind) + 1
            met[behind] = next_met = self._ordered.take(further)
            behind = behind[next_met < keys.take(behind)]
        # Past the end for a key that is absent, which clipping turns into the last entry.
        at += (met != keys) * self._size
        return self._places.take(at, mode="clip")
