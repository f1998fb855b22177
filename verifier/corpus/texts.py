"""Reading text files, and refusing what is not text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from verifier.support.errors import VerifierError

# Five times the length of War and Peace.
MAX_TEXT_BYTES = 16_000_000

_VISIBLE = re.compile(r"[^\s\ufeff\u200b]")


def read_text(path: Path, encoding: str = "utf-8") -> str:
    with reading(path, encoding):
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise _oversized(path)
        return check_text(path.read_text(encoding), str(path))


def check_text(text: str, name: str) -> str:
    if len(text) > MAX_TEXT_BYTES:
        raise _oversized(name)
    if "\0" in text:
        raise VerifierError(
            f"{name} is binary, not plain text. If it is text in UTF-16, say so with --encoding."
        )
    if not _VISIBLE.search(text):
        raise VerifierError(f"{name} is empty.")
    return text


@contextmanager
def reading(path: Path, encoding: str = "utf-8") -> Iterator[None]:
    """Turns the ways in which reading fails into messages that name the file."""
    try:
        yield
    except UnicodeError as error:
        raise VerifierError(
            f"{path} is not {encoding} text. Save it as plain text in UTF-8, or name its "
            "encoding with --encoding (such as cp1252 or utf-16)."
        ) from error
    except OSError as error:
        raise VerifierError(f"{path} cannot be read: {error.strerror}.") from error


def check_encoding(encoding: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), encoding).encoding
    except LookupError as error:
        raise VerifierError(f"--encoding: {encoding!r} is not an encoding of text.") from error


def entries(folder: Path) -> list[Path]:
    """What a folder holds, less the litter of file managers and archivers."""
    with reading(folder):
        return sorted(p for p in folder.iterdir() if not p.name.startswith((".", "__MACOSX", "~$")))


def find_file(folder: Path, *names: str) -> Path | None:
    """The first of the lower-case `names` that the folder holds, in any case."""
    present = {path.name.lower(): path for path in entries(folder)}
    return next((present[name] for name in names if name in present), None)


def text_files(path: Path) -> list[Path]:
    """A file itself, or the .txt files anywhere in a folder."""
    found = list(_walk(path)) if path.is_dir() else [path]
    if not found:
        raise VerifierError(f"{path} holds no .txt files.")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    for path in entries(folder):
        if path.is_dir():
            yield from _walk(path)
        elif path.suffix.lower() == ".txt" and path.name.lower() != "truth.txt":
            yield path


def _oversized(name: object) -> VerifierError:
    return VerifierError(f"{name} is over the limit of {MAX_TEXT_BYTES // 10**6} MB for one text.")
