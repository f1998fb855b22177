"""Tables of texts, as spreadsheets and course platforms export them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from verifier.corpus.rows import Row, sheets
from verifier.corpus.texts import Intake, Text
from verifier.documents.plain import reading
from verifier.documents.reader import prose_of, prose_of_html
from verifier.support.errors import VerifierError

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".xls", ".ods")

# Headings for each column, the most telling first, without case, spaces or punctuation.
_AUTHOR = (
    "author authorid authorname authors writer auteur autor autore συγγραφέας studentid student "
    "studentname username userid user emailaddress email fullname speaker sender from name"
)
_TEXT = (
    "text texts tekst texto texte testo κείμενο fulltext onlinetext submissiontext essaytext body "
    "content essay response response1 answer submission message post"
)
_WORK = "work workid title assignment assignmentname werk obra titel título titre έργο"
_SURNAME = "surname lastname familyname"
_FIRST_NAME = "firstname givenname"
# A title and notes may stand above the headings.
_ROWS_ABOVE = 30
_EXCEL_CELL = 32_767
_MARKUP = re.compile(r"</(?:p|div|span)>|<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class _Columns:
    headings: Sequence[str]
    text: list[int]
    author: list[int]
    work: list[int]

    @classmethod
    def under(cls, headings: Sequence[str]) -> "_Columns":
        keys = [_key(heading) for heading in headings]

        def find(names: str) -> list[int]:
            name = next((name for name in names.casefold().split() if name in keys), None)
            return [place for place, key in enumerate(keys) if key == name]

        author = find(_AUTHOR) or find(_FIRST_NAME) + find(_SURNAME)
        return cls(headings, find(_TEXT), author, find(_WORK)[:1])


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.is_dir()


def read_table(path: Path, intake: Intake, need_authors: bool) -> list[Text]:
    try:
        with reading(path, intake.encoding):
            texts = list(_texts(path, intake, need_authors))
    except VerifierError as error:
        intake.faults.append(str(error))
        return []
    if not texts:
        intake.faults.append(f"{path} has no rows with a text.")
    return texts


def _texts(path: Path, intake: Intake, need_authors: bool) -> Iterator[Text]:
    tables = {}
    for name, readings in sheets(path, intake.encoding):
        found = [table for rows in readings if (table := _table(rows))]
        tables[name] = max(found, key=lambda table: bool(table[0].author), default=None)
    by_author = any(table[0].author for table in tables.values() if table)
    if not any(tables.values()) or (need_authors and not by_author):
        missing = "author" if any(tables.values()) else "text"
        raise VerifierError(
            f"{path} has no column headed '{missing}'. A table needs a row of headings with "
            "'author' and 'text', and may have 'work'."
        )
    for name, table in tables.items():
        if table and (table[0].author or not by_author):
            yield from _rows(name, path, *table, intake)
        else:
            intake.notes.append(f"Not read: {name} has no author and text columns.")


def _table(rows: Iterator[Row]) -> tuple[_Columns, Iterator[Row]] | None:
    """The columns, and the rows below their headings."""
    above: list[tuple[_Columns, Row]] = []
    for row in islice(rows, _ROWS_ABOVE):
        columns = _Columns.under(row.cells)
        if columns.text and columns.author:
            return columns, rows
        above.append((columns, row))
    for place, (columns, _) in enumerate(above):
        if columns.text:
            return columns, (r for part in ([r for _, r in above[place + 1 :]], rows) for r in part)
    return None


def _rows(
    table: str, path: Path, columns: _Columns, rows: Iterator[Row], intake: Intake
) -> Iterator[Text]:
    used = [columns.headings[place].strip() for place in (*columns.author, *columns.text)]
    if len({_key(heading) for heading in used}) < len(used):
        raise VerifierError(f"{table} has two columns with one heading among {used}. Rename one.")
    if not {_key(heading) for heading in used} <= {"author", "text"}:
        intake.notes.append(f"{table}: the columns read are {', '.join(map(repr, used))}.")
    headings = [_key(heading) for heading in columns.headings]
    for row in rows:
        name = f"{table}, {row.place}"
        if row.fault or any(cell.strip() for cell in row.cells[len(headings) :]):
            cause = "has more cells than there are headings. Put quotes around its text."
            intake.faults.append(f"{name} {row.fault or cause}")
            continue
        author, text, work = (
            " ".join(row.cells[place] for place in places if place < len(row.cells)).strip()
            for places in (columns.author, columns.text, columns.work)
        )
        if not "".join(row.cells).strip() or [_key(c[:40]) for c in row.cells] == headings:
            continue
        if not text or (columns.author and not author):
            whose = f" ({author})" if author else ""
            intake.notes.append(f"Not read: {name}{whose} has no {'author' if text else 'text'}.")
            continue
        if len(text) == _EXCEL_CELL:
            intake.notes.append(f"{name} fills a spreadsheet's cell, so its end may be cut off.")
        read = prose_of_html if _MARKUP.search(text) else prose_of
        try:
            prose = read(text, name, intake.keep_all)
            whole = (work or name) if author else None
            yield from intake.worded(Text(name, prose, path, author or None, whole))
        except VerifierError as error:
            intake.notes.append(f"Not read: {error}")


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:40].casefold())
