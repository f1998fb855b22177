"""Bytes to text, within limits."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import webencodings

from verifier.documents.archives import opened
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError

# Five times the length of War and Peace.
MAX_TEXT_BYTES = 16_000_000
# Pictures make a file far larger than its text.
MAX_FILE_BYTES = 256_000_000

_VISIBLE = re.compile(r"[^\s\ufeff\u200b]")


def read_text(path: Path, encoding: str = AUTO) -> str:
    """The whole of a plain text file."""
    with reading(path, encoding):
        return check_text(decode_file(read_bytes(path, MAX_TEXT_BYTES), encoding), str(path))


def read_bytes(path: Path, limit: int) -> bytes:
    with opened(path) as (file, size):
        # A pipe does not tell its size.
        data = b"" if size > limit else file.read(size or limit + 1)
    if max(size, len(data)) > limit:
        raise oversized(path, limit, "file")
    return data


def decode_file(data: bytes, encoding: str) -> str:
    """A user names one encoding for many files, so it leaves alone those that are in UTF-8."""
    if encoding != AUTO and not data.isascii():
        with suppress(UnicodeError):
            return decode(data, "utf-8")
    return decode(data, encoding)


def decode(data: bytes, encoding: str) -> str:
    try:
        text = data.decode(encoding_of(data[:4], encoding))
    except UnicodeError:
        if encoding != AUTO:
            raise
        # Only now, since loading it takes a third of a second.
        import chardet

        found = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
        if found is None:
            raise
        text = data.decode(found)
    return unix_lines(text.removeprefix("\ufeff"))


def encoding_of(opening: bytes, encoding: str) -> str:
    """The one that a byte-order mark names, or else `encoding`, or UTF-8 if none was named."""
    # The web has no UTF-32, and takes its mark for that of UTF-16.
    if opening in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    fallback = webencodings.Encoding(codec(encoding), codecs.lookup("latin-1"))
    return str(webencodings.decode(opening, fallback)[1].name)


def codec(encoding: str) -> str:
    return "utf-8" if encoding == AUTO else encoding


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def check_text(text: str, name: str) -> str:
    if len(text) > MAX_TEXT_BYTES:
        raise oversized(name)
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
        kind = "text in an encoding that can be told" if encoding == AUTO else f"{encoding} text"
        raise VerifierError(
            f"{path} is not {kind}. Save it as plain text in UTF-8, or name its "
            "encoding with --encoding (such as cp1252 or utf-16)."
        ) from error
    except MemoryError as error:
        raise VerifierError(f"{path} is too large for the memory that is free.") from error
    except OSError as error:
        raise VerifierError(f"{path} cannot be read: {error.strerror}.") from error


def check_encoding(encoding: str) -> str:
    if encoding == AUTO:
        return encoding
    try:
        return io.TextIOWrapper(io.BytesIO(), encoding).encoding
    except LookupError as error:
        raise VerifierError(f"--encoding: {encoding!r} is not an encoding of text.") from error


def oversized(name: object, limit: int = MAX_TEXT_BYTES, unit: str = "text") -> VerifierError:
    return VerifierError(f"{name} is over the limit of {limit // 10**6} MB for one {unit}.")
