"""Hashes that are the same in every process. Bundles store them, so they can never change."""

import hashlib

import numpy as np

from verifier.support.arrays import Ints

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def scramble(values: Ints) -> Ints:
    """Spread integers over 64 bits, with the finaliser of SplitMix64 (Steele et al. 2014)."""
    mixed: Ints = values.astype(np.uint64)
    mixed += MULTIPLIER
    mixed ^= mixed >> 30
    mixed *= 0xBF58476D1CE4E5B9
    mixed ^= mixed >> 27
    mixed *= 0x94D049BB133111EB
    mixed ^= mixed >> 31
    return mixed


def digest(*parts: object) -> int:
    """A 64-bit hash of bytes, or of plain values as they are written."""
    hasher = hashlib.blake2b(digest_size=8)
    for part in parts:
        hasher.update(part if isinstance(part, bytes) else repr(part).encode())
        hasher.update(b"\0")
    return int.from_bytes(hasher.digest(), "little")
