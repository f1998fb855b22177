"""Storing what a browser sends, within limits, and never outside the case's folder."""

import filecmp
import os
import re
import secrets
import shutil
from collections.abc import AsyncIterable
from itertools import count
from pathlib import Path

from verifier import VerifierError

# For one case. A zip counts as one file, and its reader has limits of its own.
MAX_FILES = 10_000
MAX_BYTES = 1_000_000_000
LIMITS = f"{MAX_FILES:,} files and {MAX_BYTES // 10**6:,} MB"
_MAX_DEPTH = 20
# Two colons would pick an author from a collection.
_UNFIT = r"[\x00-\x1f\x7f]|:(?=:|$)" + (
    r'|[<>:"|?*]|[. ]$|^(?=(?i:con|prn|aux|nul|com\d|lpt\d)\b)' if os.name == "nt" else ""
)


def safe_parts(name: str) -> list[str]:
    """The folders and the file of a name that a browser sent."""
    parts = name.replace("\\", "/").split("/")
    if any(part.strip() in ("", ".", "..") for part in parts):
        raise VerifierError(f"“{name}” is not the name of a file within what was dropped.")
    if len(parts) > _MAX_DEPTH:
        raise VerifierError(f"{name} lies within more than {_MAX_DEPTH} folders.")
    return [re.sub(_UNFIT, "_", part) for part in parts]


class Store:
    """A case's files, in a folder for each side."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._files, self._bytes = folder, 0, 0

    def items(self, side: str) -> list[str]:
        """The files and folders that were dropped on a side."""
        folder = self.folder / side
        return sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []

    async def add(self, side: str, name: str, content: AsyncIterable[bytes], size: int) -> None:
        """A file appears whole or not at all, and replaces none. `size` is as declared."""
        parts, draft = safe_parts(name), self.folder / f"{secrets.token_hex(8)}.draft"
        self._reserve(name, 1, size)
        is_kept = False
        try:
            with draft.open("wb") as file:
                async for chunk in content:
                    file.write(chunk)
            is_kept = _put(draft, self.folder, [side, *parts])
        except OSError as error:
            raise VerifierError(f"{name} could not be stored: {error.strerror}.") from error
        finally:
            draft.unlink(missing_ok=True)
            if not is_kept:
                self._reserve(name, -1, -size)

    def copy(self, side: str, source: Path) -> None:
        """One of our own examples."""
        (self.folder / side).mkdir(exist_ok=True)
        for file in filter(Path.is_file, [source, *source.rglob("*")]):
            target = self.folder / side / file.relative_to(source.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            self._reserve(file.name, 1, file.stat().st_size)

    def remove(self, side: str, item: str) -> None:
        path = self.folder / side / item
        for file in filter(Path.is_file, [path, *path.rglob("*")]):
            self._reserve(item, -1, -file.stat().st_size)
        shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _reserve(self, name: str, files: int, size: int) -> None:
        if self._files + files > MAX_FILES or self._bytes + size > MAX_BYTES:
            raise LimitError(f"{name} was not added: a case holds up to {LIMITS}.")
        self._files += files
        self._bytes += size


class LimitError(VerifierError):
    """The case is full."""


def _put(draft: Path, folder: Path, parts: list[str]) -> bool:
    """False if the very file is there already. Every Canvas download has the same name."""
    for part in parts[:-1]:
        (folder := folder / part).mkdir(exist_ok=True)
    wanted = target = folder / parts[-1]
    numbers = count(2)
    while target.exists():
        if target.is_file() and filecmp.cmp(draft, target, shallow=False):
            return False
        target = wanted.with_stem(f"{wanted.stem} ({next(numbers)})")
    draft.rename(target)
    return True
