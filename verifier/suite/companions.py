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
    # Each source's domain file, and how it makes one text from those of a work.
    domains: dict[str, tuple[str, Callable[[Sequence[str]], str]]] = {
        "books": ("english-books", _one),
        "novels": ("english-novels", _one),
        "long novels": ("english-novels", lambda texts: " ".join(sorted(texts))),
        "dialogue of books": ("english-books", _dialogue),
        "dialogue of novels": ("english-novels", _dialogue),
        "long dialogue of novels": ("english-novels", lambda t: _dialogue(t, _LONG_DIALOGUE_WORDS)),
    }
    found, read = {}, cache(read_authors)
    for name, (domain, choose) in domains.items():
        for path in sorted(root.glob(f"**/domains/{domain}.jsonl"))[:1]:
            authors = read(path, keep_all=True)
            texts = (sorted(filter(None, map(choose, own)), key=Document) for own in authors)
            works = (tuple((text,) for text in own[:_WORKS_AN_AUTHOR]) for own in texts if own)
            found[name] = Source(name, authors=tuple(works))
    return found


def _one(texts: Sequence[str]) -> str:
    return min(texts, key=Document)


def _dialogue(texts: Sequence[str], length: range = _DIALOGUE_WORDS) -> str:
    """What is said in quotation marks, as a play would have it, or nothing if that is too short."""
    speeches = (speech for text in sorted(texts) for speech in _SPEECH.findall(text))
    words = " ".join(re.sub(",$", ".", speech) for speech in speeches).split()
    return " ".join(words[: length.stop]) if len(words) >= length.start else ""
