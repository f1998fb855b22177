"""PAN 2013 to 2015: a folder for each problem."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from verifier.corpus.problem import Problem, Unreadable
from verifier.corpus.texts import entries, find_file
from verifier.documents import read_document
from verifier.documents.plain import reading
from verifier.documents.reader import SUFFIXES
from verifier.support.errors import VerifierError

MAX_PROBLEM_BYTES = 64_000_000


def is_problem(folder: Path) -> bool:
    return bool(problem_files(folder))


def problem_files(folder: Path) -> list[Path]:
    try:
        return [p for p in entries(folder) if _is_side(p, "known") or _is_side(p, "unknown")]
    except VerifierError:
        return []


def read_problem(folder: Path, encoding: str, keep_all: bool = False) -> Problem | Unreadable:
    try:
        files = entries(folder)
        known, unknown = _side(files, "known"), _side(files, "unknown")
        if len(unknown) != 1:
            raise VerifierError(f"{folder} needs one unknown.txt, and has {len(unknown)}.")
        if not known:
            raise VerifierError(f"{folder} has no known texts: known01.txt is missing.")
        _check_size(folder, (p.stat().st_size for p in known if _is_plain(p) and p.exists()))
        read, faults = [], []
        for path in (*known, *unknown):
            try:
                read.append(read_document(path, encoding, keep_all, as_corpus=True))
            except VerifierError as error:
                faults.append(str(error))
            _check_size(folder, (len(prose.text) for prose in read[: len(known)]))
        if faults:
            raise VerifierError(" ".join(faults))
    except VerifierError as error:
        return Unreadable(folder.name, str(error))
    notes = [
        f"Not read: {path} is neither a known nor the unknown text, or repeats a .txt file."
        for path in sorted(set(files) - {*known, *unknown})
    ]
    return Problem.of(folder.name, read[:-1], read[-1], notes)


def _side(files: list[Path], side: str) -> list[Path]:
    """A document beside a .txt file of the same name is taken to be its original."""
    found = [path for path in files if _is_side(path, side)]
    converted = {path.name.partition(".")[0].lower() for path in found if _is_plain(path)}
    return [p for p in found if _is_plain(p) or p.name.partition(".")[0].lower() not in converted]


def _is_side(path: Path, side: str) -> bool:
    # Windows hides extensions, so users who add one end up with two.
    name = path.name.lower()
    is_numbered = name.partition(".")[0].rstrip("0123456789_- ") == side
    return name.startswith(side) and (
        _is_plain(path) or (is_numbered and path.suffix.lower() in SUFFIXES)
    )


def _is_plain(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def _check_size(folder: Path, sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_PROBLEM_BYTES:
        limit = MAX_PROBLEM_BYTES // 10**6
        raise VerifierError(f"{folder} is over the limit of {limit} MB of known texts.")


def read_contents(folder: Path) -> dict[str, Any]:
    """The `language`, `genre` and `problems` of contents.json, those that it has."""
    path = find_file(folder, "contents.json")
    if path is None:
        return {}
    with reading(path):
        data = path.read_bytes()
    try:
        contents = {key.lower(): value for key, value in json.loads(data).items() if value}
    except (ValueError, AttributeError, RecursionError) as error:
        raise VerifierError(f"{path} is not a JSON object ({error}). Mend or remove it.") from error
    ids = contents.get("problems", [])
    names = [contents.get("language", ""), contents.get("genre", "")]
    if not isinstance(ids, list) or not all(isinstance(name, str) for name in names + ids):
        raise VerifierError(f"{path}: language and genre must be text, and problems a list of ids.")
    return contents
