"""Whose each text is, where a class comes as it was downloaded, with a folder an assignment."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from verifier.corpus.collection import Collection
from verifier.corpus.texts import Text

# The number is the submission's, so it changes with the assignment.
_MOODLE = re.compile(r"(.+)_\d+_assignsubmission_")


def matched(earlier: Collection, new: Collection, by_path: bool) -> tuple[Collection, Collection]:
    """With one spelling for each student. With `by_path`, file names may pair more of them."""
    if by_path:
        earlier, new = (_renamed(each, _in_moodle, "Moodle's names") for each in (earlier, new))
        before, after = (_renamed(each, _in_file_name, "the file names") for each in (earlier, new))
        readings = (earlier, new), (before, new), (earlier, after)
        earlier, new = max(readings, key=lambda pair: len(_students(pair[0]) & _students(pair[1])))
    names = {key(name): name for name in earlier.by_author}
    texts = (replace(t, author=names.get(key(t.author or ""), t.author)) for t in new.texts)
    return earlier, replace(new, texts=tuple(texts))


def key(name: str) -> str:
    """Two exports may differ in a name's case, spacing or encoding of accents."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _students(collection: Collection) -> set[str]:
    return set(map(key, collection.by_author))


def _renamed(given: Collection, author: Callable[[Path], str | None], source: str) -> Collection:
    """Only if every text is a file, and gets a name."""
    spellings: dict[str, str] = {}
    texts: list[Text] = []
    for text in given.texts:
        if not (name := author(text.path) if text.name == str(text.path) and text.path else None):
            return given
        texts.append(replace(text, author=spellings.setdefault(key(name), name), work=text.name))
    return Collection(tuple(texts), f"authors from {source}", given.notes)


def _in_moodle(path: Path) -> str | None:
    return next((found[1] for part in path.parts[::-1] if (found := _MOODLE.match(part))), None)


def _in_file_name(path: Path) -> str | None:
    name, underscore, _ = path.stem.partition("_")
    return name if underscore else None
