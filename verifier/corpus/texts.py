"""Finding the documents in files and folders, and reading them with nothing passed over unsaid."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from verifier.documents import Prose, UnsupportedError, read_document
from verifier.documents.messages.exports import Exports, kind_of
from verifier.documents.messages.sender import Sending
from verifier.documents.plain import check_encoding, reading
from verifier.documents.prose import describe
from verifier.documents.reader import SUFFIXES
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.text.length import word_count

_ABOUT_THE_FOLDER = re.compile(r"truth\.txt|(?:readme|licen[cs]e)\.(?:txt|md)", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True)
class Text:
    """A text under the `name` that its user knows it by. A table's rows share its `path`.

    Texts of one author with the same `work` are parts of one whole. Messages have a
    `sending`, and a text that was joined from others has them as its `parts`.
    """

    name: str
    prose: Prose
    path: Path | None = None
    author: str | None = None
    work: str | None = None
    sending: Sending | None = None
    parts: tuple["Text", ...] = field(default=(), compare=False, repr=False)

    @property
    def text(self) -> str:
        return self.prose.text

    @property
    def sha256(self) -> str:
        content = self.path.read_bytes() if self.path else self.text.encode(errors="replace")
        return hashlib.sha256(content).hexdigest()

    @cached_property
    def words(self) -> int:
        return word_count(Document(self.text).tokens)

    @property
    def summary(self) -> str:
        return describe(self.name, self.prose.format, self.words, self.prose.dropped)


@dataclass
class Intake:
    """Reads many files, and keeps what went wrong, so that all of it can be said at once.

    `notes` name what was passed over. `faults` stop the work, when `finish` is called.
    """

    encoding: str = AUTO
    keep_all: bool = False
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    def read(self, path: Path) -> list[Text]:
        """A file, or the documents anywhere in a folder."""
        if not path.is_dir():
            return self.read_files([path], named=True)
        faults = len(self.faults)
        texts = self.read_files(self.documents_in(path))
        if not texts and len(self.faults) == faults:
            self.faults.append(f"{path} holds no .txt files, nor other documents that can be read.")
        return texts

    def read_files(self, paths: Iterable[Path], named: bool = False) -> list[Text]:
        """A file of a kind that cannot be read is a fault only if the user `named` it."""
        messages, paths = Exports(self.encoding, self.keep_all, self.notes, self.faults).read(
            paths, named
        )
        texts = [Text(str(path), sent.prose, path, sending=sent.sending) for path, sent in messages]
        for path in paths:
            try:
                prose = read_document(path, self.encoding, self.keep_all)
                texts += self.worded(Text(str(path), prose, path))
            except VerifierError as error:
                if isinstance(error, UnsupportedError) and not named:
                    self.notes.append(f"Not read: {error}")
                else:
                    self.faults.append(str(error))
        return texts

    def worded(self, text: Text) -> list[Text]:
        """The text, unless it has no words."""
        if _WORD.search(text.text):
            return [text]
        self.notes.append(f"Not read: {text.name} has no words, so it shows no style.")
        return []

    def documents_in(self, folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
        if folder.resolve() in above:
            self.notes.append(f"Not read: {folder} is a link to a folder that holds it.")
            return
        try:
            paths = entries(folder)
        except VerifierError as error:
            self.faults.append(str(error))
            return
        for path in paths:
            if path.is_dir():
                yield from self.documents_in(path, (*above, folder.resolve()))
            elif _ABOUT_THE_FOLDER.fullmatch(path.name):
                self.notes.append(f"Not read: {path} is taken to describe its folder.")
            elif (path.suffix.lower() not in SUFFIXES and not kind_of(path)) or (
                path.exists() and not path.is_file()
            ):
                self.notes.append(
                    f"Not read: {path} is not a document. If it is text, name it .txt."
                )
            else:
                yield path

    def finish(self) -> tuple[str, ...]:
        """The notes, unless there were faults: then an error that names everything."""
        if self.faults:
            raise VerifierError("\n".join(dict.fromkeys([*self.faults, *self.notes])))
        return tuple(dict.fromkeys(self.notes))


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less the litter of file managers and archivers."""
    with reading(folder):
        return sorted(path for path in folder.iterdir() if not _is_litter(path.name))


def _is_litter(name: str) -> bool:
    return name.startswith((".", "__MACOSX", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


def find_file(folder: Path, *names: str) -> Path | None:
    """The first of the lower-case `names` that the folder holds, in any case."""
    present = {path.name.lower(): path for path in entries(folder)}
    return next((present[name] for name in names if name in present), None)
