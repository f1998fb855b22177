"""Folders of authors, and PAN corpora written from problems."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from verifier.corpus.collection import Collection, read_collection
from verifier.corpus.problem import Problem
from verifier.support.errors import VerifierError
from verifier.support.files import ensure_writable


def read_authors(path: Path, encoding: str = "utf-8") -> list[list[str]]:
    """The texts of each author in a collection."""
    return texts_by_author(read_collection(path, encoding, need_authors=True), path)


def texts_by_author(collection: Collection, path: Path) -> list[list[str]]:
    if len(collection.by_author) < 2:
        raise VerifierError(f"{path} needs texts by each of two or more authors.")
    return [[text.text for text in texts] for texts in collection.by_author.values()]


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
