"""Normalisations, which give one spelling to all the ways in which a text can be saved.

A bundle names the one that it was trained with, so what each does to a text can never change.
"""

import re
import unicodedata
from collections.abc import Callable

# All that `str.split` knows, but the space. Splitting into words is several times slower.
_WHITE = "\t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(
    map(chr, range(0x2000, 0x200B))
)
# Byte-order marks, soft hyphens, zero-width spaces, direction marks, and halves of surrogate pairs.
_UNPRINTED = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060\ud800-\udfff]")
_ADDRESS = re.compile(
    r"[<(\[]?\b(?:https?://|ftp://|www\.)[!#-&*-;=?-Z_a-z~]*[\w/=#][>)\]]?"
    r"|<?(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]*\w>?",
    re.ASCII | re.IGNORECASE,
)
# Whether a mark is single or double, a quotation mark or an apostrophe, differs between houses.
_QUOTE_MARKS = '"`´‘’‚‛“”„‟«»‹›′″ʹʹʻʼʽ᾽᾿῾΄׳״＂＇｀「」｢｣『』〝〞〟'
_QUOTES = re.compile(r"(?:'|,,(?=\w)|<<|>>)(?: ?')*")
_DASH_MARKS = "‐‒–—―−⸺⸻─־"
_PLAIN_QUOTES = re.compile("'(?: ?')+")
_DASHES = re.compile("-(?: ?-)+")
_BROKEN_WORD = re.compile(r"[-‐](?<=[^\W\d_].)[ \t]*[\r\n]\s*(?=[^\W\d_])")
_INVISIBLE = "\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff"
# Hebrew points and accents; Arabic vowel signs, and the stroke that stretches a line.
_POINTING = (
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u0640\u064b-\u0652\u0670"
)
# Underscores stand for italics in plain text.
_DROPPED = re.compile(f"[{_INVISIBLE}{_POINTING}_]")
_SOFT_HYPHEN = re.compile("\u00ad(?:[ \t]*[\r\n]\\s*)?")
_SPELT_OUT = {"。": ".", "、": ",", "⋯": "...", "œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"}
# Chinese and Japanese lines may break anywhere.
_BETWEEN_IDEOGRAPHS = re.compile(" (?<=[\u3005-\u9fff] )(?=[\u3005-\u9fff])")


def normalise(text: str) -> str:
    """Compose accents, drop invisible characters, and make every run of white space one space.

    Line breaks go too: they tell more about the editor than about the author.
    """
    if not text.replace("\n", " ").isprintable():
        text = _UNPRINTED.sub("", text)
    return single_spaced(unicodedata.normalize("NFC", text))


def without_typography(text: str) -> str:
    """Undo what editors and word processors decide: dashes, quotes, ligatures and hyphenation."""
    # Web and mail addresses go too.
    if "://" in text or "@" in text or "www." in text:
        text = " ".join(map(_without_address, text.split(" ")))
    # NFKC would do this too, but takes ten times as long over a text in which it has work.
    text = text.replace("…", "...").replace("\xa0", " ")
    # Quotation marks go first: the compatibility form of some is a space and an accent.
    text = unicodedata.normalize("NFKC", _replaced(text, _QUOTE_MARKS, "'"))
    # A pattern that starts with no fixed character is slow, so each is tried only where it may fit.
    text = text.replace("_", "") if text.isascii() else _DROPPED.sub("", text)
    text = _SOFT_HYPHEN.sub("", text)
    if "\n" in text or "\r" in text:
        text = _BROKEN_WORD.sub("", text)
    for sign, spelling in _SPELT_OUT.items():
        text = text.replace(sign, spelling)
    text = _DASHES.sub("-", single_spaced(_replaced(text, _DASH_MARKS, "-")))
    is_plain = not any(mark[0] in text and mark in text for mark in (",,", "<<", ">>"))
    text = (_PLAIN_QUOTES if is_plain else _QUOTES).sub("'", text)
    # The first byte of an ideograph in UTF-8.
    encoded = text.encode()
    may_have_ideographs = any(byte in encoded for byte in range(0xE3, 0xEA))
    return _BETWEEN_IDEOGRAPHS.sub("", text) if may_have_ideographs else text


def _without_address(word: str) -> str:
    return _ADDRESS.sub(" ", word) if "." in word or "/" in word else word


def _replaced(text: str, marks: str, by: str) -> str:
    for mark in marks:
        if mark in text:
            text = text.replace(mark, by)
    return text


def single_spaced(text: str) -> str:
    """With one space for each run of white space, and none at the ends."""
    for character in _WHITE:
        if character in text:
            text = text.replace(character, " ")
    return " ".join(filter(None, map(str.strip, text.split("  "))))


SPACING, TYPOGRAPHY = "spacing", "typography"
NORMALISATIONS: dict[str, Callable[[str], str]] = {
    SPACING: normalise,
    TYPOGRAPHY: without_typography,
}
