"""PAN 2013 to 2015: a folder for each problem."""

import json
import re
from pathlib import Path
from typing import Any

from verifier.corpus.problem import Problem, Unreadable
from verifier.corpus.texts import entries, find_file, read_text, reading
from verifier.support.errors import VerifierError

MAX_PROBLEM_BYTES = 64_000_000

# Windows hides extensions, so users who add one end up with two.
_KNOWN = re.compile(r"known.*\.txt", re.IGNORECASE)
_UNKNOWN = re.compile(r"unknown.*\.txt", re.IGNORECASE)


def is_problem(folder: Path) -> bool:
    try:
        return any(_KNOWN.fullmatch(p.name) or _UNKNOWN.fullmatch(p.name) for p in entries(folder))
    except VerifierError:
        return False


def read_problem(folder: Path, encoding: str) -> Problem | Unreadable:
    try:
        files = entries(folder)
        known = [path for path in files if _KNOWN.fullmatch(path.name)]
        unknown = [path for path in files if _UNKNOWN.fullmatch(path.name)]
        if len(unknown) != 1:
            raise VerifierError(f"{folder} needs one unknown.txt, and has {len(unknown)}.")
        if not known:
            raise VerifierError(f"{folder} has no known texts: known01.txt is missing.")
        if sum(path.stat().st_size for path in known if path.exists()) > MAX_PROBLEM_BYTES:
            limit = MAX_PROBLEM_BYTES // 10**6
            raise VerifierError(f"{folder} is over the limit of {limit} MB of known texts.")
        texts = tuple(read_text(path, encoding) for path in known)
        return Problem(folder.name, texts, read_text(unknown[0], encoding))
    except VerifierError as error:
        return Unreadable(folder.name, str(error))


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
