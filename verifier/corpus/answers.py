"""Answers and truth files: as text, as lines of JSON, or with PAN 2013's letters."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from verifier.documents.plain import reading
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer

Value = TypeVar("Value")

_LABELS = dict.fromkeys(("y", "yes", "true", "1"), True)
_LABELS |= dict.fromkeys(("n", "no", "false", "0"), False)
_LINE = re.compile(r"(.*\S)\s+(\S+)")
# PAN 2013: an id, a decision (a dash for none) and, optionally, a score.
_DECIDED = re.compile(r"(.*?\S)\s+([YN-])(?:\s+(\S+))?", re.IGNORECASE)
_SCORES = {"Y": 1.0, "N": 0.0, "-": 0.5}


def round_answer(probability: float) -> float:
    """To three decimals, but never onto 0.5, which would withdraw the answer."""
    if not 0 <= probability <= 1:
        raise ValueError(f"{probability} is not a probability")
    rounded = round(probability, 3)
    if rounded == 0.5 and probability != 0.5:
        return 0.501 if probability > 0.5 else 0.499
    return rounded


def write_answers(path: Path, answers: Iterable[tuple[str, float]], pan13: bool = False) -> None:
    with atomic_writer(path) as file:
        for name, probability in answers:
            value = round_answer(probability)
            if path.suffix == ".jsonl":
                line = json.dumps({"id": name, "value": value})
            elif pan13:
                line = f"{name} {_decision(value)} {value:.3f}"
            else:
                line = f"{name} {value:.3f}"
            file.write(f"{line}\n")


def read_answers(path: Path, tell: Callable[[str], None] | None = None) -> dict[str, float]:
    """`tell` hears if a PAN 2013 file has scores that go against their letters."""
    lines = _lines(path)
    # By most lines, since a later year's id may itself end in a lone letter.
    if 2 * sum(bool(_DECIDED.fullmatch(line)) for line in lines.values()) <= len(lines):
        return _parse(path, lines, _answer, "an id and a probability from 0 to 1", "value")
    expected = "an id, then Y, N or -, and at most a score from 0 to 1"
    decided = _parse(path, lines, _decided_answer, expected, "value")
    answers = {name: _reconciled(*answer) for name, answer in decided.items()}
    moved = [name for name, (_, score) in decided.items() if answers[name] != score]
    if moved and tell:
        tell(
            f"{path} has a score that goes against its letter for {len(moved)} of its problems, "
            f"such as {moved[0]}. The letters count."
        )
    return answers


def read_truth(path: Path) -> dict[str, bool]:
    return _parse(path, _lines(path), _label, "an id and Y or N", "same")


def _answer(line: str) -> tuple[str, float]:
    name, field = _fields(line, "value")
    return name, _probability(field)


def _decided_answer(line: str) -> tuple[str, tuple[str, float]]:
    if not (match := _DECIDED.fullmatch(line)):
        raise ValueError(line)
    letter = match[2].upper()
    return match[1], (letter, _probability(match[3]) if match[3] else _SCORES[letter])


def _label(line: str) -> tuple[str, bool]:
    name, field = _fields(line, "same")
    return name, _LABELS[field.lower()]


def _decision(probability: float) -> str:
    return "Y" if probability > 0.5 else "N" if probability < 0.5 else "-"


def _reconciled(letter: str, score: float) -> float:
    """A score on the wrong side of 0.5 moves just across it, and keeps its rank for AUC."""
    if _decision(score) == letter:
        return score
    return {"Y": 0.5 + (1 + score) / 1e6, "N": 0.5 - (2 - score) / 1e6, "-": 0.5}[letter]


def _probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def _lines(path: Path) -> dict[int, str]:
    """The lines that are not blank, by number."""
    with reading(path):
        data = path.read_bytes()
    try:
        text = data.decode().replace("\ufeff", "")
    except UnicodeError as error:
        raise VerifierError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    if not text.strip():
        raise VerifierError(f"{path} is empty.")
    return {n: line for n, line in enumerate(map(str.strip, text.splitlines()), 1) if line}


def _parse(
    path: Path,
    lines: dict[int, str],
    parse: Callable[[str], tuple[str, Value]],
    expected: str,
    json_key: str,
) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for number, line in lines.items():
        try:
            name, value = parse(line)
        except (ValueError, KeyError, RecursionError) as error:
            wanted = f'JSON with "id" and "{json_key}"' if line.startswith("{") else expected
            raise VerifierError(
                f"{path}, line {number}: expected {wanted}: {line[:60]!r}"
            ) from error
        if values.setdefault(name, value) != value:
            raise VerifierError(
                f"{path}, line {number}: {name} occurs twice, with different values."
            )
    return values


def _fields(line: str, key: str) -> tuple[str, str]:
    if line.startswith("{"):
        record = json.loads(line)
        match record[key]:
            # A submission to PAN 2020 wraps each of its values in a list.
            case [value] | value:
                return str(record["id"]), str(value)
    if match := _LINE.fullmatch(line):
        return match[1], match[2]
    raise ValueError(line)
