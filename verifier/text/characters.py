"""What each character is, looked up for a whole text at once."""

import sys
import unicodedata

import numpy as np

from verifier.support.arrays import Ints

# Kinds of character. Those from IDEOGRAPH up make words; those from DIGIT up join into one.
_UNSEEN, SPACE, PUNCTUATION, IDEOGRAPH, DIGIT, LOWER, UPPER = range(7)

# Word processors curl quotation marks unasked, so their shape is no habit of the author's.
_STRAIGHT = dict.fromkeys("‘’‚‛", "'") | dict.fromkeys("“”„‟", '"')
# Thai and Lao, Myanmar, Khmer, kana, Han: scripts that put no spaces between words.
_UNSPACED = (
    range(0x0E00, 0x0F00),
    range(0x1000, 0x10A0),
    range(0x1780, 0x1800),
    range(0x3005, 0x3100),
    range(0x3400, 0xA000),
    range(0x20000, 0x32400),
)

# Filled as characters are met: describing all of Unicode would take longer than a comparison.
_kinds = np.zeros(sys.maxunicode + 1, np.uint8)
_straight = np.zeros(sys.maxunicode + 1, np.uint32)
_lowered = np.zeros(sys.maxunicode + 1, np.uint32)


def describe(text: str) -> tuple[Ints, Ints, Ints]:
    """Each character's code point (quotation marks straightened), lower-case code and kind."""
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4").astype(np.intp)
    kinds = _kinds.take(codes)
    if kinds.min(initial=SPACE) == _UNSEEN:
        for code in set(codes[kinds == _UNSEEN].tolist()):
            character = _STRAIGHT.get(chr(code), chr(code))
            folded = character.casefold()
            _straight[code] = ord(character)
            _lowered[code] = ord(folded if len(folded) == 1 else character.lower()[0])
            _kinds[code] = _kind(character)
        kinds = _kinds.take(codes)
    return _straight.take(codes), _lowered.take(codes), kinds


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character.isspace():
        return SPACE
    if category[0] == "N":
        return DIGIT
    if category[0] not in "LM":
        return PUNCTUATION
    if any(ord(character) in script for script in _UNSPACED):
        return IDEOGRAPH
    return UPPER if category in ("Lu", "Lt") else LOWER
