"""Words, punctuation marks and sentences, as arrays over a whole text."""

from dataclasses import dataclass

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.characters import DIGIT, IDEOGRAPH, SPACE, describe
from verifier.text.hashing import scramble

_SENTENCE_ENDS = [ord(mark) for mark in ".!?…。！？؟।"]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A token is a run of letters and digits, one ideograph, or one punctuation mark.

    Apostrophes and hyphens are marks like any other, so a text gives the same tokens with or
    without spaces around its punctuation.
    """

    # One entry a character.
    codes: Ints
    kinds: Ints
    # One entry a token.
    starts: Ints
    ends: Ints
    hashes: Ints
    is_word: Bools

    def sentence_lengths(self) -> Ints:
        """The number of words in each sentence."""
        first = self.codes[self.starts]
        # Greek writes its question mark as a semicolon.
        follows_greek = np.roll((first >= 0x370) & (first < 0x400), 1)
        closes = np.isin(first, _SENTENCE_ENDS) | ((first == ord(";")) & follows_greek)
        lengths = np.bincount(np.cumsum(closes)[self.is_word])
        return lengths[lengths > 0]


def tokenise(text: str) -> Tokens:
    codes, lowered, kinds = describe(text)
    joins = kinds >= DIGIT
    continues = np.zeros(len(codes) + 1, bool)
    continues[1:-1] = joins[1:] & joins[:-1]
    visible = kinds != SPACE
    starts = np.flatnonzero(visible & ~continues[:-1])
    ends = np.flatnonzero(visible & ~continues[1:]) + 1

    # A token's hash is the sum of its lower-cased characters, each scrambled with its place.
    lengths = ends - starts
    offsets = np.cumsum(lengths) - lengths
    places = np.arange(lengths.sum()) - np.repeat(offsets, lengths)
    hashes = np.add.reduceat(scramble((places << 21) | lowered[visible]), offsets)
    return Tokens(codes, kinds, starts, ends, hashes, kinds[starts] >= IDEOGRAPH)
