"""Rewritings of a text as a sequence of symbols. A view counts the n-grams of one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.characters import DIGIT, IDEOGRAPH, PUNCTUATION, SPACE, UPPER
from verifier.text.tokens import Tokens

_LENGTH_CLASS_ENDS = (2, 4, 6, 9, 14)


class Symbols(NamedTuple):
    """Each symbol, and the span of characters that it stands for."""

    values: Ints
    starts: Ints
    ends: Ints

    def where(self, kept: Bools) -> "Symbols":
        return Symbols(self.values[kept], self.starts[kept], self.ends[kept])


def characters(tokens: Tokens) -> Symbols:
    borders = np.arange(len(tokens.codes) + 1)
    return Symbols(tokens.codes, borders[:-1], borders[1:])


def starred(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Characters, with every letter of a rare word turned into a star."""
    codes = tokens.codes.copy()
    in_token = np.flatnonzero(tokens.kinds != SPACE)
    codes[in_token[np.repeat(is_rare, tokens.ends - tokens.starts)]] = ord("*")
    return characters(tokens)._replace(values=codes)


def shapes(tokens: Tokens) -> Symbols:
    """Characters, with every word turned into `a` or `A`."""
    words = tokens.starts[tokens.is_word]
    kept = tokens.kinds < IDEOGRAPH
    kept[words] = True
    codes = tokens.codes.copy()
    codes[words] = np.where(tokens.kinds[words] == UPPER, ord("A"), ord("a"))
    starts = np.flatnonzero(kept)
    return Symbols(codes[starts], starts, np.append(starts, len(codes))[1:])


def tighten(symbols: Symbols, tokens: Tokens) -> Symbols:
    """Drop the spaces next to punctuation, where tokenised and ordinary text differ."""
    is_mark = np.pad(tokens.kinds == PUNCTUATION, 1)
    is_loose = (tokens.kinds == SPACE) & (is_mark[:-2] | is_mark[2:])
    return symbols.where(~is_loose[symbols.starts])


def words(tokens: Tokens) -> Symbols:
    """Lower-cased words and punctuation marks."""
    return Symbols(tokens.hashes, tokens.starts, tokens.ends)


def bare_words(tokens: Tokens) -> Symbols:
    return words(tokens).where(tokens.is_word)


def rare_words(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Words without the stop words."""
    return words(tokens).where(is_rare)


def masked(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Words and marks, with one symbol for all rare words."""
    return words(tokens)._replace(values=np.where(is_rare, 0, tokens.hashes))


def word_shapes(tokens: Tokens) -> Symbols:
    """Each word by its use of capitals and digits; marks as they are."""

    def share(kind: int) -> Ints:  # 0: none of the characters, 1: some, 2: all
        count = np.add.reduceat(tokens.kinds == kind, tokens.starts, dtype=int)
        return np.where(count == tokens.ends - tokens.starts, 2, np.minimum(count, 1))

    capitalised = tokens.kinds[tokens.starts] == UPPER
    return _classes(tokens, 6 * share(DIGIT) + 2 * share(UPPER) + capitalised)


def word_lengths(tokens: Tokens) -> Symbols:
    """Each word by its class of length; marks as they are."""
    return _classes(tokens, np.searchsorted(_LENGTH_CLASS_ENDS, tokens.ends - tokens.starts))


def first_uses(tokens: Tokens) -> Symbols:
    """1 for a word's first use and 0 for a repeat: the share of 1s is the type-token ratio."""
    only_words = bare_words(tokens)
    is_first = np.zeros(len(only_words.values), int)
    is_first[np.unique(only_words.values, return_index=True)[1]] = 1
    return only_words._replace(values=is_first)


def _classes(tokens: Tokens, classes: Ints) -> Symbols:
    values = np.where(tokens.is_word, classes.astype(np.uint64), tokens.hashes)
    return words(tokens)._replace(values=values)


PLAIN_LAYERS: dict[str, Callable[[Tokens], Symbols]] = {
    "char": characters,
    "shape": shapes,
    "word": words,
    "bare": bare_words,
    "case": word_shapes,
    "length": word_lengths,
    "ttr": first_uses,
}
MASKING_LAYERS: dict[str, Callable[[Tokens, Bools], Symbols]] = {
    "starred": starred,
    "masked": masked,
    "rare": rare_words,
}
