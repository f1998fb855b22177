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

# Each source's domain file, and whether only what its characters say is kept.
_DOMAINS = {
    "books": ("english-books", False),
    "novels": ("english-novels", False),
    "dialogue of books": ("english-books", True),
    "dialogue of novels": ("english-novels", True),
}
_WORKS_AN_AUTHOR = 4
# As long as the texts of PAN's plays.
_DIALOGUE_WORDS = range(250, 400)
_SPEECH = re.compile(r'(?<!\S)["“]([A-Za-z][^"“”]{1,500}?[,.?!-])["”]')


def find_companions(root: Path) -> dict[str, Source]:
    """Those whose file `domains/NAME.jsonl` is under `root`."""
    return {
        name: _source(name, path, dialogue if spoken else lambda texts: min(map(Document, texts)))
        for name, (domain, spoken) in _DOMAINS.items()
        for path in sorted(root.glob(f"**/domains/{domain}.jsonl"))[:1]
    }


def dialogue(texts: list[str]) -> Document | None:
    """What is said in quotation marks, as a play without its speakers' names would have it."""
    speeches = (speech for text in sorted(texts) for speech in _SPEECH.findall(text))
    words = " ".join(re.sub(",$", ".", speech) for speech in speeches).split()
    if len(words) < _DIALOGUE_WORDS.start:
        return None
    return Document(" ".join(words[: _DIALOGUE_WORDS.stop]))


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
