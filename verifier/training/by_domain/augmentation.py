"""Augmentation: prose is altered to look like old print, bad scans and careless copies.

Both sides of a case share such marks, whoever wrote them. Trials made from altered texts teach
a model to doubt the likeness.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from verifier.ratios.pairing import pick
from verifier.training.data.dataset import Source

_OLD_SPELLING = ((r"\Bv", "u"), (r"\bu", "v"), ("j", "i"), (r"y\b", "ie"), (r"([kldnm])\b", r"\1e"))
_DIALECT = (("ee", "ie"), ("ou", "oo"), (r"\Bi", "y"), (r"ng\b", "n'"), (r"\bh", "'"), ("ll", "l"))
_MISREAD = (("m", "rn"), ("h", "b"), (r"\Bc", "e"), ("fi", "h"), (";", ":"))


def _respelling(*rules: tuple[str, str]) -> Callable[[str], str]:
    def respell(text: str) -> str:
        for pattern, spelling in rules:
            text = re.sub(pattern, spelling, text)
        return text

    return respell


AUGMENTATIONS: dict[str, Callable[[str], str]] = {
    "long s": _respelling((r"s\B", "f")),
    "old spelling": _respelling(*_OLD_SPELLING),
    "unpunctuated": lambda text: re.sub(r"[^\w\s]", " ", text.lower()),
    "dialect": _respelling(*_DIALECT),
    "capitalised": lambda text: re.sub(r"\b\w{6,}", lambda word: word[0].capitalize(), text),
    "misread": _respelling(*_MISREAD),
}


def augmented(domain: Source, names: Sequence[str], chance: Random) -> Source | None:
    """The domain under one of the named augmentations, or None if none changes its script."""
    text = domain.authors[0][0][0][:1000] if domain.authors else ""
    if not (effective := [name for name in names if AUGMENTATIONS[name](text) != text]):
        return None
    change = AUGMENTATIONS[pick(effective, chance)]
    authors = tuple(tuple(tuple(map(change, work)) for work in own) for own in domain.authors)
    return replace(domain, authors=authors)
