"""One spelling for all the ways in which a text can be saved."""

import re
import unicodedata
from collections.abc import Callable

from verifier.text.spacing import single_spaced
from verifier.text.typography import without_typography

# Byte-order marks, soft hyphens, zero-width spaces, direction marks, and halves of surrogate pairs.
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060\ud800-\udfff]")


def normalise(text: str) -> str:
    """Compose accents, drop invisible characters, and make every run of white space one space.

    Line breaks go too: they tell more about the editor than about the author.
    """
    if not text.replace("\n", " ").isprintable():
        text = _INVISIBLE.sub("", text)
    return single_spaced(unicodedata.normalize("NFC", text))


# A model records the name that it was trained with, so what a name does can never change.
SPACING, TYPOGRAPHY = "spacing", "typography"
NORMALISATIONS: dict[str, Callable[[str], str]] = {
    SPACING: normalise,
    TYPOGRAPHY: without_typography,
}
