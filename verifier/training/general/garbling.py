"""Prose made strange in the ways of old print, bad scans and careless copies.

Both sides of a case share such marks, whoever wrote them. Problems made from garbled texts teach
a model to doubt the likeness.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from verifier.training.general.domains import Domain

_OLD_SPELLING = ((r"\Bv", "u"), (r"\bu", "v"), ("j", "i"), (r"y\b", "ie"), (r"([kldnm])\b", r"\1e"))
_DIALECT = (("ee", "ie"), ("ou", "oo"), (r"\Bi", "y"), (r"ng\b", "n'"), (r"\bh", "'"), ("ll", "l"))
_MISREAD = (("m", "rn"), ("h", "b"), (r"\Bc", "e"), ("fi", "h"), (";", ":"))


def _respelling(*rules: tuple[str, str]) -> Callable[[str], str]:
    def respell(text: str) -> str:
        for pattern, spelling in rules:
            text = re.sub(pattern, spelling, text)
        return text

    return respell


GARBLINGS: dict[str, Callable[[str], str]] = {
    "long s": _respelling((r"s\B", "f")),
    "old spelling": _respelling(*_OLD_SPELLING),
    "unpunctuated": lambda text: re.sub(r"[^\w\s]", " ", text.lower()),
    "dialect": _respelling(*_DIALECT),
    "capitalised": lambda text: re.sub(r"\b\w{6,}", lambda word: word[0].capitalize(), text),
    "misread": _respelling(*_MISREAD),
}


def garblings_for(domain: Domain) -> list[str]:
    """Those that leave a mark on its script."""
    text = domain.authors[0][0][0][:1000] if domain.authors else ""
    return [name for name, change in GARBLINGS.items() if change(text) != text]


def garble(domain: Domain, garbling: str) -> Domain:
    change = GARBLINGS[garbling]
    authors = tuple(tuple((change(text), work) for text, work in own) for own in domain.authors)
    return replace(domain, authors=authors)
