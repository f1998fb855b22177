"""CSV files that are safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from verifier.support.files import atomic_writer

Cell = str | float | None
Rows = Iterator[Sequence[Cell]]


def as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    is_formula = cell.startswith(("\t", "\r")) or cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def write_csv(path: Path, rows: Iterable[Sequence[Cell]]) -> None:
    """Numbers stay numbers, and strings stay text."""
    with atomic_writer(path) as file:
        csv.writer(file).writerows([_cell(value) for value in row] for row in rows)


def _cell(value: Cell) -> Cell:
    if isinstance(value, str):
        return as_text(value)
    return round(value, 4) if isinstance(value, float) else value
