"""A file's content on its way to a reader, and the checks that packed formats share."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from verifier.documents.plain import MAX_FILE_BYTES, decode_file
from verifier.documents.prose import UnsupportedError
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError

# Parsed XML takes many times its size in memory.
MAX_MARKUP_BYTES = 64_000_000
# Microsoft's container for .doc and .xls, and for newer files that have a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class SourceFile:
    name: str
    data: bytes
    encoding: str = AUTO

    def text(self) -> str:
        return decode_file(self.data, self.encoding)

    def archive(self) -> zipfile.ZipFile:
        """The file as a zip. No member can yield more than the size that it declares."""
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        members = archive.infolist()
        markup = sum(m.file_size for m in members if m.filename.endswith((".xml", ".rels")))
        self.check_unpacked(markup, MAX_MARKUP_BYTES)
        self.check_unpacked(sum(member.file_size for member in members), MAX_FILE_BYTES)
        return archive

    def check_unpacked(self, size: int, limit: int) -> None:
        if size > limit:
            raise VerifierError(
                f"{self.name} is over the limit of {limit // 10**6} MB once unpacked. "
                "Save it in parts, or as plain text."
            )

    def locked(self) -> UnsupportedError:
        return UnsupportedError(f"{self.name} is locked. Save a copy without the password.")

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Each library has its own exceptions for a damaged file, and documents few of them."""
        try:
            yield
        except (VerifierError, UnicodeError, MemoryError):
            raise
        except ModuleNotFoundError as error:
            raise UnsupportedError(
                f"{self.name} is {kind}, which needs the [documents] extra. "
                "In a checkout of pan-verifier, run: pip install '.[documents]'"
            ) from error
        except Exception as error:
            raise VerifierError(
                f"{self.name} is damaged, or is not {kind} ({str(error)[:120] or 'no details'}). "
                "Open it and save it again."
            ) from error
