"""Rewritings of a text as a sequence of symbols. A view counts the n-grams of one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.characters import DIGIT, IDEOGRAPH, PUNCTUATION, SPACE, UPPER
from verifier.text.tokens import Tokens

_LENGTH_CLASS_ENDS = (2, 4, 6, 9, 14)


class Symbols(NamedTuple):
    """Each symbol, and where the characters that it stands for start and end.

    Counting needs no spans, so they are worked out only when `spans` is called.
    """

    values: Ints
    spans: Callable[[], tuple[Ints, Ints]]

    def where(self, kept: Bools) -> "Symbols":
        def spans() -> tuple[Ints, Ints]:
            starts, ends = self.spans()
            return starts[kept], ends[kept]

        return Symbols(self.values[kept], spans)


def characters(tokens: Tokens) -> Symbols:
    size = len(tokens.codes)
    return Symbols(tokens.codes, lambda: (np.arange(size), np.arange(1, size + 1)))


def starred(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Characters, with every letter of a rare word turned into a star."""
    # Spaces and tokens alternate, if a run of spaces may be empty.
    borders = np.empty(2 * len(is_rare) + 2, np.intp)
    borders[0], borders[-1] = 0, len(tokens.codes)
    borders[1:-1:2], borders[2:-1:2] = tokens.starts, tokens.ends
    is_shown = np.ones(len(borders) - 1, bool)
    is_shown[1::2] = ~is_rare
    # Arithmetic is faster here than choosing, as the processor cannot foresee the choice.
    codes = tokens.codes ^ ord("*")
    codes *= is_shown.repeat(borders[1:] - borders[:-1])
    codes ^= ord("*")
    return characters(tokens)._replace(values=codes)


def shapes(tokens: Tokens) -> Symbols:
    """Characters, with every word turned into `a` or `A`."""
    words = tokens.starts.compress(tokens.is_word)
    is_border = np.append(tokens.kinds < IDEOGRAPH, True)
    is_border[words] = True
    codes = tokens.codes.copy()
    codes[words] = np.where(tokens.kinds.take(words) == UPPER, ord("A"), ord("a"))
    borders = is_border.nonzero()[0]
    return Symbols(codes.take(borders[:-1]), lambda: (borders[:-1], borders[1:]))


def tighten(symbols: Symbols, tokens: Tokens) -> Symbols:
    """Drop the spaces next to punctuation, where tokenised and ordinary text differ."""
    is_mark = np.zeros(len(tokens.kinds) + 2, bool)
    np.equal(tokens.kinds, PUNCTUATION, out=is_mark[1:-1])
    kept = (tokens.kinds != SPACE) | ~(is_mark[:-2] | is_mark[2:])
    is_by_character = len(symbols.values) == len(kept)
    return symbols.where(kept if is_by_character else kept.take(symbols.spans()[0]))


def words(tokens: Tokens) -> Symbols:
    """Lower-cased words and punctuation marks."""
    return Symbols(tokens.hashes, lambda: (tokens.starts, tokens.ends))


def bare_words(tokens: Tokens) -> Symbols:
    return words(tokens).where(tokens.is_word)


def running_prose(tokens: Tokens) -> Symbols:
    """Words, with one symbol for a sentence's end and one for a pause. Nothing else is kept.

    A mark counts only if a word comes before it, so a numbered list is like any other.
    """
    first, is_number = tokens.codes[tokens.starts], tokens.kinds[tokens.starts] == DIGIT
    is_end, is_pause = np.isin(first, list(b".!?")), np.isin(first, list(b",;"))
    is_word = tokens.is_word & ~is_number
    places = np.flatnonzero(tokens.is_word | is_end | is_pause)
    kept = is_word.copy()
    kept[places[1:]] |= is_word[places[:-1]] & ~is_number[places[1:]]
    values = np.where(is_word, tokens.hashes, (is_end + 2 * is_pause).astype(np.uint64))
    return words(tokens)._replace(values=values).where(kept)


def rare_words(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Words without the stop words."""
    return words(tokens).where(is_rare)


def masked(tokens: Tokens, is_rare: Bools) -> Symbols:
    """Words and marks, with one symbol for all rare words."""
    return words(tokens)._replace(values=tokens.hashes * ~is_rare)


def word_shapes(tokens: Tokens) -> Symbols:
    """Each word by its use of capitals and digits; marks as they are."""

    lengths = tokens.ends - tokens.starts

    def share(kind: int) -> Ints:  # 0: none of the characters, 1: some, 2: all
        owners = tokens.ends.searchsorted((tokens.kinds == kind).nonzero()[0], "right")
        count = np.bincount(owners, minlength=len(lengths))
        return np.where(count == lengths, 2, np.minimum(count, 1))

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
    "prose": running_prose,
    "case": word_shapes,
    "length": word_lengths,
    "ttr": first_uses,
}
MASKING_LAYERS: dict[str, Callable[[Tokens, Bools], Symbols]] = {
    "starred": starred,
    "masked": masked,
    "rare": rare_words,
}
