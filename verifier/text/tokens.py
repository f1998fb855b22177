"""Words, punctuation marks and sentences, as arrays over a whole text."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.characters import DIGIT, IDEOGRAPH, SPACE, describe
from verifier.text.hashing import scramble

_SENTENCE_ENDS = np.array([ord(mark) for mark in ".!?…。！？؟।"], np.uint32)
_PIECE_CHARACTERS = 30_000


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

    @cached_property
    def words(self) -> Ints:
        """The numbers of the tokens that are words."""
        return self.is_word.nonzero()[0]

    def between(self, start: int, end: int) -> "Tokens":
        """The tokens of a stretch of the text that cuts through none of them."""
        inside = slice(*self.starts.searchsorted((start, end)))
        # Copies, or a short stretch would keep a whole book in memory.
        return Tokens(
            self.codes[start:end].copy(),
            self.kinds[start:end].copy(),
            self.starts[inside] - start,
            self.ends[inside] - start,
            self.hashes[inside].copy(),
            self.is_word[inside].copy(),
        )

    def closes_sentence(self) -> Bools:
        """For each token: is it a mark that can end a sentence?"""
        first = self.codes[self.starts]
        # Greek writes its question mark as a semicolon.
        follows_greek = np.roll((first >= 0x370) & (first < 0x400), 1)
        is_stop = (first == _SENTENCE_ENDS[:, None]).any(axis=0)
        return np.asarray(is_stop | ((first == ord(";")) & follows_greek))

    def sentence_lengths(self) -> Ints:
        """The number of words in each sentence."""
        lengths = np.bincount(np.cumsum(self.closes_sentence())[self.is_word])
        return lengths[lengths > 0]


def tokenise(text: str) -> Tokens:
    # A long text goes in pieces that fit in the processor's cache, cut where no token is.
    pieces, start = [], 0
    while (end := text.find(" ", start + _PIECE_CHARACTERS)) >= 0:
        pieces.append(_tokenise(text[start:end], start))
        start = end
    pieces.append(_tokenise(text[start:], start))
    return Tokens(*(map(np.concatenate, zip(*pieces, strict=True)) if start else pieces[0]))


def _tokenise(text: str, offset: int) -> tuple[Any, ...]:
    codes, lowered, kinds = describe(text)
    joins = kinds >= DIGIT
    is_cut = np.ones(len(codes) + 1, bool)
    is_cut[1:-1] = ~(joins[1:] & joins[:-1])
    borders = is_cut.nonzero()[0]
    # Up to the last step, each space is a token too.
    starts, ends = borders[:-1], borders[1:]

    # A token's hash is the sum of its lower-cased characters, each scrambled with its place.
    placed = np.arange(len(codes))
    placed -= starts.repeat(ends - starts)
    placed <<= 21
    placed |= lowered
    sums = np.zeros(len(codes) + 1, np.uint64)
    scramble(placed).cumsum(out=sums[1:])

    first_kinds = kinds.take(starts)
    visible = (first_kinds != SPACE).nonzero()[0]
    starts, ends = starts.take(visible), ends.take(visible)
    hashes, is_word = sums.take(ends) - sums.take(starts), first_kinds.take(visible) >= IDEOGRAPH
    return codes, kinds, starts + offset, ends + offset, hashes, is_word
