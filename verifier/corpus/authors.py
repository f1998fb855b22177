"""Texts by author and work, and PAN corpora written from problems."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from verifier.corpus.collection import read_collection
from verifier.corpus.problem import Problem
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError
from verifier.support.files import ensure_writable
from verifier.support.progress import unheard
from verifier.text.hashing import digest

T = TypeVar("T")

# Each author's works, and each work's texts.
Authors = tuple[tuple[tuple[str, ...], ...], ...]


def read_authors(
    path: Path,
    encoding: str = AUTO,
    keep_all: bool = False,
    tell: Callable[[str], None] = unheard,
) -> Authors:
    """The authors of a collection. `tell` hears what was read, and what was not."""
    collection = read_collection(path, encoding, keep_all=keep_all, need_authors=True)
    tell(f"{path}: {collection.summary}")
    for note in collection.notes:
        tell(f"Warning: {note}")
    if len(collection.by_author) < 2:
        raise VerifierError(f"{path} needs texts by each of two or more authors.")
    return group_works(
        (text.author, text.work or text.name, text.text) for text in collection.texts
    )


def group_works(texts: Iterable[tuple[Hashable, Hashable, str]]) -> Authors:
    """From (author, work, text). The result keeps no name, and its order is set by content."""
    authors: dict[Hashable, dict[Hashable, set[str]]] = defaultdict(lambda: defaultdict(set))
    for author, work, text in texts:
        authors[author][work].add(text)

    def ordered(items: Iterable[T]) -> tuple[T, ...]:
        return tuple(sorted(items, key=digest))

    return ordered(ordered(map(ordered, works.values())) for works in authors.values())


def write_corpus(
    folder: Path,
    labelled: Sequence[tuple[Problem, bool]],
    language: str | None = None,
    genre: str | None = None,
) -> None:
    """Write a PAN corpus, whole or not at all, where there is nothing yet."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise VerifierError(f"{folder} is not empty. Choose a new folder for the corpus.")
    contents = {"language": language, "genre": genre, "problems": [p.id for p, _ in labelled]}
    files = {
        "contents.json": json.dumps({key: value for key, value in contents.items() if value}),
        "truth.txt": "".join(f"{p.id} {'Y' if same else 'N'}\n" for p, same in labelled),
    }
    for problem, _ in labelled:
        files[f"{problem.id}/unknown.txt"] = problem.unknown
        files |= {f"{problem.id}/known{n:02}.txt": text for n, text in enumerate(problem.known, 1)}

    ensure_writable(folder.absolute().parent)
    try:
        with tempfile.TemporaryDirectory(dir=folder.absolute().parent) as scratch:
            for name, text in files.items():
                path = Path(scratch, "corpus", name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            Path(scratch, "corpus").replace(folder)
    except OSError as error:
        raise VerifierError(f"{folder} cannot be written: {error.strerror}.") from error
