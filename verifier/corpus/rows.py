"""The rows of a CSV, XLSX or JSONL file, as text."""

import ast
import csv
import io
import json
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from verifier.documents.plain import MAX_FILE_BYTES, read_bytes
from verifier.documents.source import COMPOUND_FILE, SourceFile
from verifier.support.errors import VerifierError

_DELIMITERS = ",;\t|"
_CELL_BYTES = 8
_NO_LITERAL = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)


class Row(NamedTuple):
    place: str
    cells: Sequence[str]
    fault: str = ""


def sheets(path: Path, encoding: str) -> Iterator[tuple[str, list[Iterator[Row]]]]:
    """Each sheet's name, and the ways to read it: a CSV file has one for each delimiter."""
    source = SourceFile(str(path), read_bytes(path, MAX_FILE_BYTES), encoding)
    suffix = path.suffix.lower()
    if not source.data:
        raise VerifierError(f"{path} is empty.")
    if suffix in (".xls", ".ods") or source.data.startswith(COMPOUND_FILE):
        raise VerifierError(
            f"{path} is locked, or in a format that is not read. Save it as .xlsx or .csv."
        )
    if suffix == ".xlsx":
        yield from _workbook(source)
    elif suffix in (".jsonl", ".ndjson"):
        yield source.name, [_records(source.text())]
    else:
        text = source.text()
        yield source.name, [_delimited(text, delimiter) for delimiter in _DELIMITERS]


def items_of(cell: str) -> list[object]:
    """The items of a cell that holds a list, as JSON or as pandas writes one, or else the cell."""
    if cell[:1] + cell[-1:] in ("[]", "{}"):
        for parse in (json.loads, ast.literal_eval):
            # Python warns of the odd escapes in prose that only opens with a bracket.
            with suppress(*_NO_LITERAL), warnings.catch_warnings(action="ignore"):
                value = parse(cell)
                return [item for item in value if item is not None] if cell[0] == "[" else [value]
    return [cell]


def _delimited(text: str, delimiter: str) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield Row(f"row {number}", cells)
    except csv.Error as error:
        fault = f"has a quotation mark that is not closed or not doubled ({error})."
        yield Row(f"row {number + 1}", (), fault)


def _lines(text: str) -> Iterator[str]:
    """One at a time, and not broken at form feeds as by `splitlines`."""
    start = 0
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        yield text[start:end]
        start = end


def _records(text: str) -> Iterator[Row]:
    records: dict[int, Any] = {}
    for number, line in enumerate(_lines(text), 1):
        if content := line.lstrip("\ufeff").strip():
            try:
                records[number] = json.loads(content)
            except (ValueError, RecursionError):
                records[number] = None
    keys = list({key: None for each in records.values() if isinstance(each, dict) for key in each})
    yield Row("", keys)
    for number, record in records.items():
        if isinstance(record, dict):
            yield Row(f"line {number}", [_as_text(record.get(key)) for key in keys])
        else:
            yield Row(f"line {number}", (), "is not a JSON object.")


def _workbook(source: SourceFile) -> Iterator[tuple[str, list[Iterator[Row]]]]:
    # It warns of styles and extensions that it does not know, none of which holds text.
    with source.parsing("XLSX"), warnings.catch_warnings(action="ignore"):
        import openpyxl
        from openpyxl.utils.escape import unescape

        source.archive()
        book = openpyxl.load_workbook(
            io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
        )
        tables: dict[str, list[Row]] = {}
        size = 0
        for sheet in book.worksheets:
            # Some exporters declare every sheet to be one cell large.
            sheet.reset_dimensions()
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = [unescape(_as_text(value)) for value in values]
                # One stored string can fill any number of cells.
                size += sum(map(len, cells)) + _CELL_BYTES * len(cells)
                source.check_unpacked(size, MAX_FILE_BYTES)
                if any(cells):
                    tables.setdefault(sheet.title, []).append(Row(f"row {number}", cells))
    for title, rows in tables.items():
        name = f"{source.name}, sheet {title}" if len(tables) > 1 else source.name
        yield name, [_padded(rows)]


def _padded(rows: list[Row]) -> Iterator[Row]:
    """A sheet's rows end at their last value, and a column needs no heading to exist."""
    width = max(len(row.cells) for row in rows)
    return (Row(row.place, [*row.cells, *[""] * (width - len(row.cells))]) for row in rows)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
