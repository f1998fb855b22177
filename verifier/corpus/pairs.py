"""PAN 2020 to 2023: a line of JSON for each pair of texts."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from verifier.corpus.problem import Problem, Unreadable
from verifier.corpus.texts import entries
from verifier.documents import prose_of
from verifier.documents.plain import codec, encoding_of, reading
from verifier.support.errors import VerifierError

_ID = re.compile(r'"id"\s*:\s*("(?:[^"\\]|\\.)*"|\d+)')
_PAIR = re.compile(rb'"pair"\s*:\s*\[')
# The id, the fandoms or discourse types, and the start of the pair all come well within this.
_HEAD_BYTES = 4096


def find_downloads(folder: Path) -> list[Path]:
    """The files of pairs that go by names of their own, as PAN 2020's and 2021's do."""
    files = [path for path in entries(folder) if path.suffix.lower() == ".jsonl" and path.is_file()]
    names = {path.name.lower() for path in files}
    return [path for path in files if truth_names(path)[0] in names or _starts_with_pair(path)]


def truth_names(pairs: Path) -> tuple[str, ...]:
    """What the truth of a file of pairs may be called, the likelier name first."""
    names = (f"{pairs.stem.lower()}-truth.jsonl", "truth.jsonl")
    return names[::-1] if pairs.name.lower() == "pairs.jsonl" else names


def _starts_with_pair(path: Path) -> bool:
    with reading(path), path.open("rb") as file:
        return bool(_PAIR.search(file.read(_HEAD_BYTES)))


def lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are not blank. Bytes that do not decode spoil their own line only."""
    with reading(path, encoding), path.open("rb") as file:
        named = encoding_of(file.peek(4)[:4], encoding)
        for number, line in enumerate(io.TextIOWrapper(file, named, "surrogateescape"), 1):
            if content := line.lstrip("\ufeff").strip():
                yield number, content


def read_pairs(path: Path, encoding: str, keep_all: bool = False) -> Iterator[Problem | Unreadable]:
    seen: set[str] = set()
    for number, line in lines(path, encoding):
        where = f"{path}, line {number}"
        problem = _parse(line, where, encoding, keep_all)
        if problem.id in seen:
            problem = Unreadable("", f"{where} repeats the id {problem.id}.")
        elif problem.id:
            seen.add(problem.id)
        yield problem


def _parse(line: str, where: str, encoding: str, keep_all: bool) -> Problem | Unreadable:
    try:
        line.encode()
        match json.loads(line):
            case {"id": str() | int() as name, "pair": [str(known), str(unknown)]} if name != "":
                first = prose_of(known, f"{where}: the first text", keep_all, as_corpus=True)
                second = prose_of(unknown, f"{where}: the second text", keep_all, as_corpus=True)
                return Problem.of(str(name), [first], second)
        reason = f'{where} needs an "id" and a "pair" of two texts.'
    except UnicodeError:
        reason = f"{where} is not {codec(encoding)} text. Name the file's encoding with --encoding."
    except (ValueError, RecursionError) as error:
        reason = f"{where} is not valid JSON: {getattr(error, 'msg', error)}."
    except MemoryError:
        reason = f"{where} is too large for the memory that is free."
    except VerifierError as error:
        reason = str(error)
    return Unreadable(_salvage_id(line), reason)


def _salvage_id(line: str) -> str:
    if match := _ID.search(line):
        with suppress(ValueError):
            return str(json.loads(match[1]))
    return ""
