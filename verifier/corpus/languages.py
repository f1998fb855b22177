"""One name for each language."""

import re

_NAMES = {
    "ar": "arabic",
    "bg": "bulgarian",
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "el": "greek",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "he": "hebrew",
    "hi": "hindi",
    "hu": "hungarian",
    "it": "italian",
    "ja": "japanese",
    "ko": "korean",
    "la": "latin",
    "nl": "dutch",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ro": "romanian",
    "ru": "russian",
    "sv": "swedish",
    "th": "thai",
    "tr": "turkish",
    "uk": "ukrainian",
    "zh": "chinese",
    # PAN's own abbreviations.
    "du": "dutch",
    "gr": "greek",
    "sp": "spanish",
}


def language_name(name: str) -> str:
    """`English`, `en` and `en-GB` are all `english`. The result is safe as a folder's name."""
    plain = re.sub(r"[\W_]+", "-", name.lower()).strip("-")
    return _NAMES.get(plain.split("-")[0], plain)
