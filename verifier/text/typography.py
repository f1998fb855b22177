"""What an editor, a typesetter or a word processor decides, made the same in every text.

Bundles name this normalisation, so what it does to a text can never change.
"""

import re
import unicodedata

from verifier.text.spacing import single_spaced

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


def without_typography(text: str) -> str:
    """One dash, one quotation mark, plain letters, whole words, and no web or mail addresses."""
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
