"""More authors for the genre models whose own corpora have only a few."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from verifier.corpus.authors import read_authors
from verifier.text.document import Document
from verifier.training.data.dataset import Source

_WORKS_AN_AUTHOR = 4
# As long as the texts of PAN's plays.
_DIALOGUE_WORDS = range(250, 400)
_LONG_DIALOGUE_WORDS = range(500, 800)
_SPEECH = re.compile(r'(?<!\S)["“]([A-Za-z][^"“”]{1,500}?[,.?!-])["”]')


def find_companions(root: Path) -> dict[str, Source]:
    """Those whose file `domains/NAME.jsonl` is under `root`. Each has one text from a work."""
    # Each source's domain file, its authors, and how it makes one text from those of a work.
    # Half of the novelists teach `english/novels` about long texts, and the others check it.
    every, taught, others = slice(None), slice(0, None, 2), slice(1, None, 2)
    domains: dict[str, tuple[str, slice, Callable[[Sequence[str]], str]]] = {
        "books": ("english-books", every, _one),
        "long extracts": ("english-novels", taught, _joined),
        "novels": ("english-novels", others, _one),
        "long novels": ("english-novels", others, _joined),
        "dialogue of books": ("english-books", every, _dialogue),
        "dialogue of novels": ("english-novels", every, _dialogue),
        "long dialogue of novels": ("english-novels", every, _long_dialogue),
    }
    found, read = {}, cache(read_authors)
    for name, (domain, part, choose) in domains.items():
        for path in sorted(root.glob(f"**/domains/{domain}.jsonl"))[:1]:
            authors = read(path, keep_all=True)[part]
            texts = (sorted(filter(None, map(choose, own)), key=Document) for own in authors)
            works = (tuple((text,) for text in own[:_WORKS_AN_AUTHOR]) for own in texts if own)
            found[name] = Source(name, authors=tuple(works))
    return found


def _one(texts: Sequence[str]) -> str:
    return min(texts, key=Document)


def _joined(texts: Sequence[str]) -> str:
    return " ".join(sorted(texts))


def _long_dialogue(texts: Sequence[str]) -> str:
    return _dialogue(texts, _LONG_DIALOGUE_WORDS)


def _dialogue(texts: Sequence[str], length: range = _DIALOGUE_WORDS) -> str:
    """What is said in quotation marks, as a play would have it, or nothing if that is too short."""
    speeches = (speech for text in sorted(texts) for speech in _SPEECH.findall(text))
    words = " ".join(re.sub(",$", ".", speech) for speech in speeches).split()
    return " ".join(words[: length.stop]) if len(words) >= length.start else ""
