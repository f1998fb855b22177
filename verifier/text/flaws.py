"""Texts that are not ordinary prose. Two with one flaw look alike, whoever wrote them.

The limits lie well outside what ordinary texts reach. `benchmarks/flaws.py` counts false alarms.
"""

from enum import StrEnum

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.characters import DIGIT, IDEOGRAPH, LOWER, PUNCTUATION, UPPER
from verifier.text.passages import Wording


class Flaw(StrEnum):
    """Each value completes "The text ..."."""

    CAPITALS = "is in capitals throughout"
    UNPUNCTUATED = "has almost no punctuation"
    CODE = "is largely code, formulas or markup"
    NUMBERS = "is largely numbers"
    REPETITION = "repeats itself over and over"
    LONG_S = "has OCR damage: the long s is read as f"
    GARBLED = "has garbled words, from OCR or a wrong encoding"


# In fewer words, any share is chance.
_LEAST_WORDS = 20
_LONG_SENTENCE = 100
# Thai and its neighbours end a sentence with a space.
_UNMARKED_SCRIPTS = (0x0E00, 0x1800)


def _table(characters: str) -> Bools:
    table = np.zeros(256, bool)
    table[[ord(character) for character in characters]] = True
    return table


_CODE_SIGNS = _table("{}[]=<>\\|#$")
# Letters that often follow s, and seldom f.
_AFTER_S = _table("thpckmnwq")
# What UTF-8's first byte for Latin and Greek letters becomes in Windows-1252.
_MISREAD_LEADS = _table("ÂÃÎÏ")


def flaws(wording: Wording) -> list[Flaw]:
    words, tokens = wording.words, wording.tokens
    if words < _LEAST_WORDS:
        return []
    codes, kinds = tokens.codes, tokens.kinds
    letters = _count(kinds >= LOWER) + _count(kinds == IDEOGRAPH)
    marks = np.flatnonzero(kinds == PUNCTUATION)
    # Within words: apostrophes and hyphens, but also calls such as f(x) and names such as max_size.
    joined = marks[(marks > 0) & (marks < len(codes) - 1)]
    joined = joined[(kinds[joined - 1] >= DIGIT) & (kinds[joined + 1] >= DIGIT)]
    signs = _count(_CODE_SIGNS.take(codes[marks], mode="clip"))
    signs += _count((codes[joined] == ord("(")) | (codes[joined] == ord("_")))
    spelling = joined[(codes[joined] == ord("'")) | (codes[joined] == ord("-"))]
    found = {
        Flaw.CAPITALS: _count(kinds == UPPER) > 0.7 * letters,
        Flaw.UNPUNCTUATED: words >= _LONG_SENTENCE
        and len(marks) - len(spelling) < words / _LONG_SENTENCE
        and _count((codes >= _UNMARKED_SCRIPTS[0]) & (codes < _UNMARKED_SCRIPTS[1])) < letters / 2,
        Flaw.CODE: signs > 0.25 * words,
        Flaw.NUMBERS: _count(kinds[tokens.starts] == DIGIT) > 0.35 * words,
        Flaw.REPETITION: wording.repeated > 0.6,
        Flaw.LONG_S: _has_long_s(codes, kinds),
        Flaw.GARBLED: _garbled(codes, kinds) > max(0.04 * words, 4),
    }
    return [flaw for flaw, present in found.items() if present]


def _has_long_s(codes: Ints, kinds: Ints) -> bool:
    """The long s stood everywhere but at a word's end, so there f takes the place of s."""
    after_f, after_s = (np.flatnonzero(codes[:-1] == ord(letter)) + 1 for letter in "fs")
    within = [_count(kinds[after] == LOWER) for after in (after_f, after_s)]
    if within[0] <= within[1]:
        return False
    clusters = [_count(_AFTER_S.take(codes[after], mode="clip")) for after in (after_f, after_s)]
    return clusters[0] > 0.6 * clusters[1] + 5


def _garbled(codes: Ints, kinds: Ints) -> int:
    """Digits within lower-case words, lost characters, and UTF-8 that was read as Windows-1252."""
    digits = np.flatnonzero(kinds[1:-1] == DIGIT) + 1
    rare = np.flatnonzero(codes[:-1] > 127)
    first, second = codes[rare], codes[rare + 1]
    misread = _MISREAD_LEADS.take(first, mode="clip") & (second >= 0x80) & (second < 0xC0)
    misread |= (first == ord("â")) & (second == ord("€"))
    return _count((kinds[digits - 1] == LOWER) & (kinds[digits + 1] == LOWER)) + _count(
        misread | (first == 0xFFFD)
    )


def _count(mask: Bools) -> int:
    return int(np.count_nonzero(mask))
