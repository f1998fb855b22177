"""A zip is a folder: `class.zip/ann/essay.txt` is a path like any other.

Members are read in memory, one at a time. Nothing is written, so no name in a zip can do harm.
"""

import errno
import io
import os
import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path, PurePath
from typing import IO

from verifier.documents.prose import UnsupportedError
from verifier.support.errors import VerifierError

# The limits are for a zip together with the zips in it.
MAX_MEMBERS = 50_000
MAX_UNPACKED_BYTES = 1_000_000_000
# A term's zip of assignments' zips, in which students have handed in zips.
MAX_NESTING = 3
MAX_INNER_BYTES = 256_000_000
_MAX_FOLDERS_DEEP = 40
_REMEDY = "If you trust it, unpack it and give the folder."
# The other methods unpack a block whole, however large it turns out to be.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800

_Parts = tuple[str, ...]


class _OpenZip:
    """The files and folders of one zip, by their places in it."""

    def __init__(self, path: Path, content: Path | IO[bytes], depth: int) -> None:
        self.path, self.depth = path, depth
        with _unpacking(path):
            self._zip = zipfile.ZipFile(content)
        members = self._zip.infolist()
        check_totals(path, len(members), 0)
        places = [
            (_parts(each), each) for each in members if not each.filename.endswith(("/", "\\"))
        ]
        if any(len(parts) > _MAX_FOLDERS_DEEP for parts, _ in places):
            raise VerifierError(f"{path} has folders over {_MAX_FOLDERS_DEEP} deep. {_REMEDY}")
        self.folders: dict[_Parts, set[str]] = {(): set()}
        for parts, _ in places:
            for end, name in enumerate(parts[:-1]):
                self.folders[parts[:end]].add(name)
                self.folders.setdefault(parts[: end + 1], set())
        self.files: dict[_Parts, zipfile.ZipInfo] = {}
        # Unpacking would keep only the last of two members of one name.
        numbers: dict[_Parts, Iterator[int]] = {}
        for (*above, wanted), member in places:
            name, siblings = wanted, self.folders[tuple(above)]
            while name in siblings:
                number = next(numbers.setdefault((*above, wanted), count(2)))
                name = f"{PurePath(wanted).stem} ({number}){PurePath(wanted).suffix}"
            siblings.add(name)
            self.files[(*above, name)] = member

    @contextmanager
    def open(self, parts: _Parts) -> Iterator[tuple[IO[bytes], int]]:
        path = self.path.joinpath(*parts)
        if (member := self.files.get(parts)) is None:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT))
        if stat.S_ISLNK(member.external_attr >> 16):
            raise UnsupportedError(f"{path} is a link, which is not followed in a zip.")
        if member.flag_bits & _ENCRYPTED:
            raise VerifierError(f"{path} is locked. Unpack the zip with its password.")
        if member.compress_type not in _METHODS:
            raise VerifierError(f"{path} is packed by a method that is not read. {_REMEDY}")
        with _unpacking(path), self._zip.open(member) as file:
            yield file, member.file_size


def is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def is_folder(path: Path) -> bool:
    with suppress(VerifierError, OSError):
        if found := _locate(path):
            archive, parts = found
            return parts in archive.folders or (is_zip(path) and parts in archive.files)
        return path.is_dir() or (is_zip(path) and path.is_file())
    return False


def is_file(path: Path) -> bool:
    found = _locate(path)
    return found[1] in found[0].files if found else path.is_file()


def listing(folder: Path) -> list[Path]:
    if found := _locate(folder / "_"):
        return [folder / name for name in found[0].folders[found[1][:-1]]]
    return list(folder.iterdir())


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], int]]:
    """A file and its size. No member of a zip can yield more than the size that it declares."""
    if found := _locate(path):
        with found[0].open(found[1]) as member:
            yield member
    else:
        with path.open("rb") as file:
            yield file, path.stat().st_size


def packed_size(path: Path) -> int:
    """The size that a member of a zip unpacks to, and 0 for anything else."""
    member = (found := _locate(path)) and found[0].files.get(found[1])
    return member.file_size if member else 0


def outermost(path: Path) -> Path | None:
    """The zip on disk that a path leads into."""
    if ".zip" not in str(path).lower():
        return None
    return next((each for each in path.parents if is_zip(each) and each.is_file()), None)


def identity(path: Path) -> tuple[object, ...]:
    """What the names of one file have in common."""
    status = (on_disk := outermost(path) or path).stat()
    return status.st_dev, status.st_ino, *path.parts[len(on_disk.parts) :]


def check_totals(path: Path, members: int, size: int) -> None:
    if members > MAX_MEMBERS:
        raise VerifierError(f"{path} holds over {MAX_MEMBERS:,} files and folders. {_REMEDY}")
    if size > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // 10**6:,} MB"
        raise VerifierError(f"{path} is over the limit of {limit} once unpacked. {_REMEDY}")


def close_all() -> None:
    _outer.cache_clear()
    _inner.cache_clear()


def _locate(path: Path) -> tuple[_OpenZip, _Parts] | None:
    """The innermost zip that a path leads into, and the rest of the path."""
    if (on_disk := outermost(path)) is None:
        return None
    status = on_disk.stat()
    archive = _outer(on_disk, status.st_ino, status.st_size, status.st_mtime_ns)
    parts: _Parts = ()
    for name in path.parts[len(on_disk.parts) :]:
        if parts in archive.files and is_zip(PurePath(parts[-1])):
            archive, parts = _inner(archive, parts), ()
        parts = (*parts, name)
    return archive, parts


# Opening a zip anew for each of its members would take quadratic time.
@lru_cache(maxsize=1)
def _outer(path: Path, *version: int) -> _OpenZip:
    return _OpenZip(path, path, 1)


@lru_cache(maxsize=MAX_NESTING)
def _inner(archive: _OpenZip, parts: _Parts) -> _OpenZip:
    path = archive.path.joinpath(*parts)
    if archive.depth >= MAX_NESTING:
        raise VerifierError(f"{path} lies within {MAX_NESTING} other zips. {_REMEDY}")
    with archive.open(parts) as (file, size):
        if size > MAX_INNER_BYTES:
            limit = f"{MAX_INNER_BYTES // 10**6} MB"
            raise VerifierError(
                f"{path} is over the limit of {limit} for a zip in a zip. {_REMEDY}"
            )
        content = io.BytesIO(file.read(size))
    return _OpenZip(path, content, archive.depth + 1)


def _parts(member: zipfile.ZipInfo) -> _Parts:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:", "", name))
    return tuple(part for part in parts if part not in ("", ".", "..")) or ("unnamed",)


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    """A damaged zip raises many kinds of exception, and few of them are documented."""
    try:
        yield
    except (VerifierError, MemoryError, PermissionError):
        raise
    except Exception as error:
        raise VerifierError(
            f"{path} is damaged, or is not what its name says ({str(error)[:120] or 'cut short'}). "
            "Download the zip again."
        ) from error
