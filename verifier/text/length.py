"""Length in words, as a reader would count them."""

import numpy as np

from verifier.text.characters import IDEOGRAPH
from verifier.text.document import Document
from verifier.text.profile import Profile
from verifier.text.tokens import Tokens

_FIRST_CJK = 0x3000
# Rough characters to a word: in Chinese and Japanese, and in Thai, Lao, Khmer and Burmese, where
# vowel and tone marks are characters too.
_CJK_WORD = 1.6
_SOUTHEAST_ASIAN_WORD = 4.5


def word_count(tokens: Tokens) -> int:
    """Count the words. In a script without spaces, several characters count as one."""
    unspaced = tokens.codes[tokens.kinds == IDEOGRAPH]
    cjk = int(np.count_nonzero(unspaced >= _FIRST_CJK))
    estimate = cjk / _CJK_WORD + (len(unspaced) - cjk) / _SOUTHEAST_ASIAN_WORD
    return int(np.count_nonzero(tokens.is_word)) - len(unspaced) + int(np.ceil(estimate))


def words_of(text: Document) -> int:
    """Count a text's words. This is a measure that a profile can remember."""
    if len(parts := text.parts) > 1:
        return sum(Profile.of(part).get(words_of) for part in parts)
    return word_count(text.tokens)
