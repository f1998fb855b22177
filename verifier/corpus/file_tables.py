"""Reading the files that a table gives to authors, where the files' own names do not."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from verifier.corpus.labels import key, listed
from verifier.corpus.platforms import is_receipt
from verifier.corpus.texts import Intake, Text, entries
from verifier.documents.archives import identity, is_file, is_folder
from verifier.support.errors import VerifierError

_LONGEST_PATH = 500


class ListedFile(NamedTuple):
    """`file` is a document, a folder or a zip, as seen from the table's folder."""

    row: str
    file: str
    author: str | None
    work: str


def read_listed(
    rows: Sequence[ListedFile], table: Path, intake: Intake, is_whole_folder: bool
) -> list[Text]:
    """A table that was found in a folder speaks for all of that folder, and for nothing else."""
    folder = Path(os.path.normpath(table.parent))
    texts: dict[object, Text] = {}
    for row in rows:
        # Windows copies a path with backslashes, and in quotes.
        path = Path(os.path.normpath(folder / row.file.strip('"').replace("\\", "/")))
        if "\0" in row.file or len(row.file) > _LONGEST_PATH or "\n" in row.file:
            intake.faults.append(f"{row.row} has something other than a file's name.")
            continue
        if (is_whole_folder or intake.is_confined) and not _is_within(path, folder):
            where = folder if folder.name else "the table's folder"
            intake.faults.append(f"{row.row} names {path}, which is outside {where}.")
            continue
        faults = len(intake.faults)
        found = intake.read(path := _as_spelt(path))
        intake.faults[faults:] = [f"{row.row}: {fault}" for fault in intake.faults[faults:]]
        for text in found:
            work = (row.work or text.name) if row.author else None
            own = replace(text, author=row.author, work=work, author_id=None)
            first = texts.setdefault((identity(text.path or path), text.prose), own)
            if key(first.author or "") != key(row.author or ""):
                intake.faults.append(
                    f"{row.row} gives {text.name} to {row.author}, and an earlier row to "
                    f"{first.author}."
                )
    if is_whole_folder:
        read = {table, *(text.path for text in texts.values())}
        if rest := [path for path in intake.files_in(folder) if path not in read]:
            others = listed(path for path in rest if not is_receipt(path))
            intake.notes += [f"Not read: {table} gives no text for {others}."] * bool(others)
    return list(texts.values())


def _is_within(path: Path, folder: Path) -> bool:
    """By the names alone, so that nothing outside is even looked for."""
    return Path(os.path.abspath(path)).is_relative_to(os.path.abspath(folder))  # noqa: PTH100


def _as_spelt(path: Path) -> Path:
    """A Mac stores accents apart from their letters, and a typed name has them joined."""
    with suppress(VerifierError, OSError):
        if path.name and not is_file(path) and not is_folder(path):
            folder = _as_spelt(path.parent)
            alike = [each for each in entries(folder) if key(each.name) == key(path.name)]
            return alike[0] if len(alike) == 1 else folder / path.name
    return path
