"""Finding the documents in files and folders, and reading them with nothing passed over unsaid."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath

from verifier.corpus.labels import Label, UnnamedError, usual_names
from verifier.corpus.platforms import by_platform, without_receipts
from verifier.documents import Prose, UnsupportedError, archives
from verifier.documents.cache import read_cached
from verifier.documents.messages.exports import Exports, kind_of
from verifier.documents.messages.sender import Sending
from verifier.documents.plain import MAX_FILE_BYTES, check_encoding, read_bytes, reading
from verifier.documents.prose import describe
from verifier.documents.reader import SUFFIXES
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress, silent
from verifier.text.document import Document
from verifier.text.length import word_count

_ABOUT_THE_FOLDER = re.compile(r"truth\.txt|(?:readme|licen[cs]e)\.(?:txt|md)", re.IGNORECASE)
_LOSSES_LISTED = 10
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
    author_id: str | None = field(default=None, kw_only=True)

    @property
    def text(self) -> str:
        return self.prose.text

    @property
    def sha256(self) -> str:
        if self.path is None:
            return hashlib.sha256(self.text.encode(errors="replace")).hexdigest()
        with reading(self.path):
            return hashlib.sha256(read_bytes(self.path, MAX_FILE_BYTES)).hexdigest()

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
    `files` has every file in each folder that was read, since a student whose file is a picture
    is still another's namesake. If it `is_confined`, no table may name a file outside its folder.
    With `keep_unnamed`, some of a collection's texts may lack authors. `progress` hears of each
    document, and the folder `cache` keeps what was read of it.
    """

    encoding: str = AUTO
    keep_all: bool = False
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    files: dict[Path, list[Path]] = field(default_factory=dict)
    is_confined: bool = False
    keep_unnamed: bool = False
    progress: Progress = silent
    cache: Path | None = None
    _losses: list[str] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        check_encoding(self.encoding)

    def anew(self) -> "Intake":
        """One with the same settings that has read nothing."""
        return replace(self, notes=[], faults=[], files={})

    def read(self, path: Path) -> list[Text]:
        """A file, or the documents anywhere in a folder or zip. A download's have authors."""
        if not archives.is_folder(path):
            return self.read_files(without_receipts([path], self.notes), named=True)
        faults = len(self.faults)
        self.files[path] = files = without_receipts(self.files_in(path), self.notes)
        texts = self.read_files(filter(self._is_document, files))
        with suppress(UnnamedError):
            if download := by_platform(self.places(path)):
                texts = labelled(texts, path, download.labels, [])
        if not texts and len(self.faults) == faults:
            self.faults.append(f"{path} holds no .txt files, nor other documents that can be read.")
        return texts

    def read_files(self, paths: Iterable[Path], named: bool = False) -> list[Text]:
        """A file of a kind that cannot be read is a fault only if the user `named` it."""
        messages, paths = Exports(self.encoding, self.keep_all, self.notes, self.faults).read(
            paths, named
        )
        texts = [Text(str(path), sent.prose, path, sending=sent.sending) for path, sent in messages]
        self._note_losses(texts)
        for done, path in enumerate(paths):
            self.progress("Reading the files", done, len(paths))
            try:
                prose = read_cached(path, self.encoding, self.keep_all, self.cache)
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
            self._note_losses([text])
            return [text]
        self.notes.append(f"Not read: {text.name} has no words, so it shows no style.")
        return []

    def _note_losses(self, texts: Iterable[Text]) -> None:
        self._losses += [
            f"Most of {text.name} is not scored: {loss}. See what went with `verifier text "
            "--dropped`, or score it all with --keep-all."
            for text in texts
            if (loss := text.prose.loss)
        ]

    def places(self, folder: Path) -> list[PurePath]:
        return [file.relative_to(folder) for file in self.files.get(folder, ())]

    def files_in(self, folder: Path, above: tuple[Path, ...] = ()) -> list[Path]:
        """A zip that is over a limit gives none, before any of its documents is unpacked."""
        if folder.resolve() in above:
            self.notes.append(f"Not read: {folder} is a link to a folder that holds it.")
            return []
        try:
            if (archives.is_zip(folder) and folder.is_file()) or archives.outermost(folder):
                return list(_packed_files(folder))
            paths = entries(folder)
        except VerifierError as error:
            self.faults.append(str(error))
            return []
        above = (*above, folder.resolve())
        return [
            file
            for path in paths
            for file in (self.files_in(path, above) if archives.is_folder(path) else [path])
        ]

    def _is_document(self, path: Path) -> bool:
        if _ABOUT_THE_FOLDER.fullmatch(path.name):
            self.notes.append(f"Not read: {path} is taken to describe its folder.")
        elif not _may_be_read(path) or (path.exists() and not path.is_file()):
            self.notes.append(f"Not read: {path} is not a document. If it is text, name it .txt.")
        else:
            return True
        return False

    def finish(self) -> tuple[str, ...]:
        """The notes, unless there were faults: then an error that names everything."""
        archives.close_all()
        if self.faults:
            raise VerifierError("\n".join(dict.fromkeys([*self.faults, *self.notes])))
        return self.remarks()

    def remarks(self) -> tuple[str, ...]:
        """The notes, and which texts lost most of their words."""
        losses = list(dict.fromkeys(self._losses))
        if (others := len(losses) - _LOSSES_LISTED) > 1:
            losses[_LOSSES_LISTED:] = [f"{others:,} more texts lose most of their words too."]
        return tuple(dict.fromkeys([*self.notes, *losses]))


def labelled(
    texts: Iterable[Text], folder: Path, labels: Mapping[PurePath, Label], notes: list[str]
) -> list[Text]:
    """With the authors and works of their files, which `labels` has by their places in `folder`."""
    found = [(text, text.path and labels.get(text.path.relative_to(folder))) for text in texts]
    named = [replace(text, **label._asdict()) if label else text for text, label in found]
    return one_name_each(named, notes)


def one_name_each(texts: Sequence[Text], notes: list[str]) -> list[Text]:
    names = usual_names([(t.author, t.author_id) for t in texts if t.author is not None], notes)
    return [
        t if t.author is None else replace(t, author=names[t.author, t.author_id]) for t in texts
    ]


def _may_be_read(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or bool(kind_of(path))


def _packed_files(top: Path) -> Iterator[Path]:
    """The files in a zip and in the zips within it. Pictures and films are never unpacked."""
    members, size, waiting = 0, 0, [top]
    while waiting:
        path = waiting.pop()
        members += 1
        size += archives.packed_size(path) * (archives.is_zip(path) or _may_be_read(path))
        archives.check_totals(top, members, size)
        if archives.is_folder(path):
            waiting += reversed(entries(path))
        else:
            yield path


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less the litter of file managers and archivers."""
    with reading(folder):
        return sorted(path for path in archives.listing(folder) if not _is_litter(path.name))


def _is_litter(name: str) -> bool:
    return name.startswith((".", "__MACOSX", "~$")) or name.lower() in ("thumbs.db", "desktop.ini")


def find_file(folder: Path, *names: str) -> Path | None:
    """The first of the lower-case `names` that the folder holds, in any case."""
    present = {path.name.lower(): path for path in entries(folder)}
    return next((present[name] for name in names if name in present), None)
