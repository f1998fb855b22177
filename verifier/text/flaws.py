"""Texts that are not ordinary prose. Two with one flaw look alike, whoever wrote them.

The limits lie well outside what ordinary texts reach. `benchmarks/flaws.py` counts false alarms.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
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
# Fewer texts with a flaw cannot show how alike it makes different authors.
_FEWEST_FLAWED = 10
# Thai and its neighbours end a sentence with a space.
_UNMARKED_SCRIPTS = (0x0E00, 0x1800)


def _table(characters: str) -> Bools:
    table = np.zeros(256, bool)
    table[[ord(character) for character in characters]] = True
    return table


_CODE_SIGNS = _table("{}[]=<>\\|#$")
# Letters that often follow s, and seldom f.
_AFTER_S = _table("thpckmnwq")
# What UTF-8's two bytes for a Latin or Greek letter become in Windows-1252.
_MISREAD = re.compile("[ÂÃÎÏ][\x80-\xbf]")


def flaws(wording: Wording) -> list[Flaw]:
    """`run` asks this of every text, so each test first rules out what it can by a mere count."""
    words, tokens, text = wording.words, wording.tokens, wording.text
    if words < _LEAST_WORDS:
        return []
    codes, kinds = tokens.codes, tokens.kinds
    census = np.bincount(kinds, minlength=UPPER + 1).tolist()
    letters = census[IDEOGRAPH] + census[LOWER] + census[UPPER]
    found = {
        Flaw.CAPITALS: census[UPPER] > 0.7 * letters,
        Flaw.UNPUNCTUATED: words >= _LONG_SENTENCE
        and census[PUNCTUATION] - sum(map(text.count, "'’-")) < words / _LONG_SENTENCE
        and _count((codes >= _UNMARKED_SCRIPTS[0]) & (codes < _UNMARKED_SCRIPTS[1])) < letters / 2,
        Flaw.CODE: census[PUNCTUATION] > 0.25 * words and _code_signs(codes, kinds) > 0.25 * words,
        Flaw.NUMBERS: census[DIGIT] > 0.35 * words
        and _count(kinds[tokens.starts] == DIGIT) > 0.35 * words,
        Flaw.REPETITION: wording.repeated > 0.6,
        Flaw.LONG_S: _has_long_s(codes, kinds),
        Flaw.GARBLED: _is_garbled(wording, census[DIGIT], max(0.04 * words, 4)),
    }
    return [flaw for flaw, present in found.items() if present]


def usual_flaws(found: Sequence[Sequence[Flaw]], fewest: int = 1) -> set[Flaw]:
    """Those of most of some texts, and of `fewest` at the least."""
    counts = Counter(flaw for own in found for flaw in own)
    return {flaw for flaw, count in counts.items() if count > len(found) / 2 and count >= fewest}


def shared_flaws(texts: Iterable[str]) -> set[Flaw]:
    """Those of most of a corpus or a population."""
    return usual_flaws([flaws(Wording(text)) for text in texts], _FEWEST_FLAWED)


def _code_signs(codes: Ints, kinds: Ints) -> int:
    """Brackets and operators, calls such as f(x), and names such as max_size."""
    marks = np.flatnonzero(kinds[1:-1] == PUNCTUATION) + 1
    within = codes[marks[(kinds[marks - 1] >= DIGIT) & (kinds[marks + 1] >= DIGIT)]]
    joins = _count((within == ord("(")) | (within == ord("_")))
    return _count(_CODE_SIGNS.take(codes[marks], mode="clip")) + joins


def _has_long_s(codes: Ints, kinds: Ints) -> bool:
    """The long s stood everywhere but at a word's end, so there f takes the place of s."""
    inner = kinds[1:] == LOWER
    f, s = ((codes[:-1] == ord(letter)) & inner for letter in "fs")
    if _count(f) <= _count(s):
        return False
    clusters = _AFTER_S.take(codes[1:], mode="clip")
    return _count(f & clusters) > 0.6 * _count(s & clusters) + 5


def _is_garbled(wording: Wording, digits: int, most: float) -> bool:
    """Lost characters, UTF-8 that was read as Windows-1252, and digits within lower-case words."""
    text, kinds = wording.text, wording.tokens.kinds
    signs = text.count("\ufffd") + text.count("â€")
    if any(lead in text for lead in "ÂÃÎÏ"):
        signs += len(_MISREAD.findall(text))
    if signs + digits > most:
        signs += _count((kinds[:-2] == LOWER) & (kinds[1:-1] == DIGIT) & (kinds[2:] == LOWER))
    return signs > most


def _count(mask: Bools) -> int:
    return int(np.count_nonzero(mask))
