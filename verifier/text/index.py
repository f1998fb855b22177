"""Finding hashed keys in a vocabulary."""

import numpy as np

from verifier.support.arrays import Ints

_BUCKET_BITS = 16


class Index:
    """Hashes are spread evenly, so a key's top bits all but say where it lies.

    That makes this several times faster than a binary search.
    """

    def __init__(self, vocabulary: Ints) -> None:
        order = np.argsort(vocabulary)
        # The last entry is above every key, and ends every search.
        self._ordered = np.append(vocabulary[order].astype(np.int64), 2**32)
        self._places = np.append(order, len(vocabulary))
        sizes = np.bincount(vocabulary >> (32 - _BUCKET_BITS), minlength=2**_BUCKET_BITS)
        self._first = (np.cumsum(sizes) - sizes).astype(np.int32)

    def find(self, keys: Ints) -> Ints:
        """Each key's place in the vocabulary, or the vocabulary's size where it has none."""
        at = self._first.take(keys >> (32 - _BUCKET_BITS))
        behind = np.flatnonzero(self._ordered.take(at) < keys)
        while behind.size:
            at[behind] += 1
            behind = behind[self._ordered[at[behind]] < keys[behind]]
        return np.where(self._ordered.take(at) == keys, self._places.take(at), self._places[-1])
