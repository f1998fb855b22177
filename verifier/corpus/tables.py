"""Tables of texts, as spreadsheets and course platforms export them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from verifier.corpus.file_tables import ListedFile, read_listed
from verifier.corpus.rows import Row, items_of, sheets
from verifier.corpus.texts import Intake, Text, find_file
from verifier.documents.archives import is_folder
from verifier.documents.plain import reading
from verifier.documents.reader import prose_of, prose_of_html
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".jsonl", ".ndjson", ".xls", ".ods")

# Headings for each column, the most telling first, without case, spaces or punctuation.
_AUTHOR = (
    "author authorid authorname authors writer auteur autor autore συγγραφέας studentid student "
    "studentname username userid user emailaddress email fullname speaker sender from name"
)
_TEXT = (
    "text texts tekst texto texte testo κείμενο fulltext onlinetext submissiontext essaytext body "
    "content essay response response1 answer submission message post syms"
)
_WORK = "work workid title assignment assignmentname werk obra titel título titre έργο"
_FILE = "file filename filepath path bestand fichier datei archivo ficheiro αρχείο"
_SURNAME = "surname lastname familyname"
_FIRST_NAME = "firstname givenname"
_TABLES_OF_AUTHORS = ("authors.csv", "authors.tsv", "authors.xlsx")
# A title and notes may stand above the headings.
_ROWS_ABOVE = 30
_EXCEL_CELL = 32_767
_LONGEST_TOKEN = 25
_MARKUP = re.compile(r"</(?:p|div|span)>|<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class _Columns:
    """If it `has_files`, the `text` column says where each text is."""

    headings: Sequence[str]
    text: list[int]
    author: list[int]
    work: list[int]
    has_files: bool

    @classmethod
    def under(cls, headings: Sequence[str]) -> "_Columns":
        keys = [_key(heading) for heading in headings]

        def find(names: str) -> list[int]:
            name = next((name for name in names.casefold().split() if name in keys), None)
            return [place for place, key in enumerate(keys) if key == name]

        author = find(_AUTHOR) or find(_FIRST_NAME) + find(_SURNAME)
        text = find(_TEXT) or find(_FILE)
        return cls(headings, text, author, find(_WORK)[:1], has_files=not find(_TEXT))


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES and not is_folder(path)


def table_of_authors(folder: Path) -> Path | None:
    """The table that a folder holds to say whose its files are, if it has one."""
    with suppress(VerifierError, OSError, UnicodeError):
        table = find_file(folder, *_TABLES_OF_AUTHORS) if is_folder(folder) else None
        readings = (rows for _, own in sheets(table, AUTO) for rows in own) if table else ()
        if any(found[0].has_files and found[0].author for found in map(_table, readings) if found):
            return table
    return None


def read_table(
    path: Path, intake: Intake, need_authors: bool, given: Path | None = None
) -> list[Text]:
    """`given` is what the user named: the table, or the folder in which it was found."""
    faults = len(intake.faults)
    try:
        with reading(path, intake.encoding):
            rows = list(_texts(path, intake, need_authors))
    except VerifierError as error:
        intake.faults.append(str(error))
        return []
    texts = [row for row in rows if isinstance(row, Text)]
    if files := [row for row in rows if isinstance(row, ListedFile)]:
        texts += read_listed(files, path, intake, is_whole_folder=given not in (None, path))
    if not texts and len(intake.faults) == faults:
        intake.faults.append(f"{path} has no rows with a text.")
    return texts


def _texts(path: Path, intake: Intake, need_authors: bool) -> Iterator[Text | ListedFile]:
    tables = {}
    for name, readings in sheets(path, intake.encoding):
        found = [table for rows in readings if (table := _table(rows))]
        tables[name] = max(found, key=lambda table: bool(table[0].author), default=None)
    by_author = any(table[0].author for table in tables.values() if table)
    if not any(tables.values()) or (need_authors and not by_author):
        missing = "author" if any(tables.values()) else "text"
        raise VerifierError(
            f"{path} has no column headed '{missing}'. A table needs a row of headings with "
            "'author' and either 'text' or 'file', and may have 'work'."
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
) -> Iterator[Text | ListedFile]:
    used = [columns.headings[place].strip() for place in (*columns.author, *columns.text)]
    if len({_key(heading) for heading in used}) < len(used):
        raise VerifierError(f"{table} has two columns with one heading among {used}. Rename one.")
    if not {_key(heading) for heading in used} <= {"author", "text", "file"}:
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
        if why := _unfit(text, columns):
            intake.notes.append(f"Not read: {name} {why}")
            continue
        authors, texts = _strings(author), _strings(text)
        author = ", ".join(authors)
        if not any(texts) or (columns.author and not author and not intake.keep_unnamed):
            whose = f" ({author})" if author else ""
            lacking = "author" if any(texts) else "file" if columns.has_files else "text"
            intake.notes.append(f"Not read: {name}{whose} has no {lacking}.")
            continue
        if len(authors) > 1:
            intake.notes.append(f"Not read: {name} has several authors ({author}).")
            continue
        if len(text) == _EXCEL_CELL:
            intake.notes.append(f"{name} fills a spreadsheet's cell, so its end may be cut off.")
        works = _works(work, len(texts))
        for number, (item, whole) in enumerate(zip(texts, works, strict=True), 1):
            place = f"{name}, item {number}" if len(texts) > 1 else name
            if columns.has_files:
                yield ListedFile(place, item, author or None, whole)
            else:
                yield from _text(place, item, path, author, whole, intake)


def _strings(cell: str) -> list[str]:
    return [str(item).strip() for item in items_of(cell)]


def _unfit(cell: str, columns: _Columns) -> str:
    """Why a cell that holds a list or an object cannot be taken for texts."""
    items = items_of(cell)
    if not all(isinstance(item, str) for item in items):
        return "has numbers or objects where a text or a list of texts should be."
    is_short = all(len(item) < _LONGEST_TOKEN and " " not in item for item in _strings(cell))
    if len(items) > 1 and is_short and not columns.has_files:
        return "has a list of words. Give each text whole, as it was written."
    return ""


def _works(cell: str, texts: int) -> list[str]:
    """A list of texts may have a list of works beside it."""
    works = _strings(cell)
    return works if len(works) == texts else [cell] * texts


def _text(name: str, text: str, path: Path, author: str, work: str, intake: Intake) -> list[Text]:
    read = prose_of_html if _MARKUP.search(text) else prose_of
    try:
        prose = read(text, name, intake.keep_all)
    except VerifierError as error:
        intake.notes.append(f"Not read: {error}")
        return []
    whole = (work or name) if author else None
    return intake.worded(Text(name, prose, path, author or None, whole))


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading[:40].casefold())
