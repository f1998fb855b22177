"""More authors for the genre models whose own corpora have only a few."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from verifier.corpus import read_text
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.training.data.dataset import Source

_WORKS_AN_AUTHOR = 4
# As long as the texts of PAN's plays.
_DIALOGUE_WORDS = range(250, 400)
_LONG_DIALOGUE_WORDS = range(500, 800)
_SPEECH = re.compile(r'(?<!\S)["“]([A-Za-z][^"“”]{1,500}?[,.?!-])["”]')


def find_companions(root: Path) -> dict[str, Source]:
    """Those whose file `domains/NAME.jsonl` is under `root`."""
    # Each source's domain file, and how it makes one text from those of a work.
    domains: dict[str, tuple[str, Callable[[list[str]], Document | None]]] = {
        "books": ("english-books", _one),
        "novels": ("english-novels", _one),
        "long novels": ("english-novels", lambda texts: Document(" ".join(sorted(texts)))),
        "dialogue of books": ("english-books", dialogue),
        "dialogue of novels": ("english-novels", dialogue),
        "long dialogue of novels": ("english-novels", lambda t: dialogue(t, _LONG_DIALOGUE_WORDS)),
    }
    return {
        name: _source(name, path, choose)
        for name, (domain, choose) in domains.items()
        for path in sorted(root.glob(f"**/domains/{domain}.jsonl"))[:1]
    }


def _one(texts: list[str]) -> Document:
    return min(map(Document, texts))


def dialogue(texts: list[str], length: range = _DIALOGUE_WORDS) -> Document | None:
    """What is said in quotation marks, as a play without its speakers' names would have it."""
    speeches = (speech for text in sorted(texts) for speech in _SPEECH.findall(text))
    words = " ".join(re.sub(",$", ".", speech) for speech in speeches).split()
    if len(words) < length.start:
        return None
    return Document(" ".join(words[: length.stop]))


def _source(name: str, path: Path, choose: Callable[[list[str]], Document | None]) -> Source:
    """One text a work, so that no same-author problem can be solved by its characters' names."""
    authors: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for author, work, text in _rows(path):
        authors[author][work].append(text)
    chosen = (sorted(filter(None, map(choose, works.values()))) for works in authors.values())
    return Source(name, groups=tuple(tuple(texts[:_WORKS_AN_AUTHOR]) for texts in chosen if texts))


def _rows(path: Path) -> Iterator[tuple[str, str, str]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                yield row["author"], row["work"], row["text"]
        except (ValueError, KeyError, TypeError) as error:
            raise VerifierError(
                f"Line {number} of {path} is not JSON with an author, a work and a text."
            ) from error
