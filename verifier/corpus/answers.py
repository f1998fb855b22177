"""Answers and truth files, as text or as lines of JSON."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from verifier.corpus.texts import reading
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer

Value = TypeVar("Value")

_LABELS = dict.fromkeys(("y", "yes", "true", "1"), True)
_LABELS |= dict.fromkeys(("n", "no", "false", "0"), False)
_LINE = re.compile(r"(.*\S)\s+(\S+)")


def round_answer(probability: float) -> float:
    """To three decimals, but never onto 0.5, which would withdraw the answer."""
    if not 0 <= probability <= 1:
        raise ValueError(f"{probability} is not a probability")
    rounded = round(probability, 3)
    if rounded == 0.5 and probability != 0.5:
        return 0.501 if probability > 0.5 else 0.499
    return rounded


def write_answers(path: Path, answers: Iterable[tuple[str, float]]) -> None:
    with atomic_writer(path) as file:
        for name, probability in answers:
            value = round_answer(probability)
            as_json = path.suffix == ".jsonl"
            file.write(
                json.dumps({"id": name, "value": value}) if as_json else f"{name} {value:.3f}"
            )
            file.write("\n")


def read_answers(path: Path) -> dict[str, float]:
    return _read(path, "value", _probability, "an id and a probability from 0 to 1")


def read_truth(path: Path) -> dict[str, bool]:
    return _read(path, "same", lambda label: _LABELS[label.lower()], "an id and Y or N")


def _probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _read(path: Path, key: str, parse: Callable[[str], Value], expected: str) -> dict[str, Value]:
    with reading(path):
        data = path.read_bytes()
    try:
        text = data.decode().replace("\ufeff", "")
    except UnicodeError as error:
        raise VerifierError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    values: dict[str, Value] = {}
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line:
            continue
        try:
            name, field = _fields(line, key)
            value = parse(field)
        except (ValueError, KeyError, RecursionError) as error:
            wanted = f'JSON with "id" and "{key}"' if line.startswith("{") else expected
            raise VerifierError(
                f"{path}, line {number}: expected {wanted}: {line[:60]!r}"
            ) from error
        if values.setdefault(name, value) != value:
            raise VerifierError(
                f"{path}, line {number}: {name} occurs twice, with different values."
            )
    if not values:
        raise VerifierError(f"{path} is empty.")
    return values


def _fields(line: str, key: str) -> tuple[str, str]:
    if line.startswith("{"):
        record = json.loads(line)
        return str(record["id"]), str(record[key])
    if match := _LINE.fullmatch(line):
        return match[1], match[2]
    raise ValueError(line)
