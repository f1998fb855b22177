"""What an editor, a typesetter or a word processor decides, made the same in every text.

Bundles name this normalisation, so what it does to a text can never change.
"""

import re
import unicodedata

_ADDRESS = re.compile(
    r"[<(\[]?\b(?:https?://|ftp://|www\.)[!#-&*-;=?-Z_a-z~]*[\w/=#][>)\]]?"
    r"|<?(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]*\w>?",
    re.ASCII | re.IGNORECASE,
)
# Whether a mark is single or double, a quotation mark or an apostrophe, differs between houses.
_QUOTE = re.compile('["`´‘’‚‛“”„‟«»‹›′″ʹʹʻʼʽ᾽᾿῾΄׳״＂＇｀「」｢｣『』〝〞〟]')
_QUOTES = re.compile(r"(?:'|,,(?=\w)|<<|>>)(?: ?')*")
_DASH = re.compile("[‐‒–—―−⸺⸻─־]")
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
        text = _ADDRESS.sub(" ", text)
    # Quotation marks go first: the compatibility form of some is a space and an accent.
    text = unicodedata.normalize("NFKC", _QUOTE.sub("'", text))
    text = _BROKEN_WORD.sub("", _SOFT_HYPHEN.sub("", _DROPPED.sub("", text)))
    for sign, spelling in _SPELT_OUT.items():
        text = text.replace(sign, spelling)
    text = " ".join(_DASH.sub("-", text).split())
    return _BETWEEN_IDEOGRAPHS.sub("", _QUOTES.sub("'", _DASHES.sub("-", text)))
