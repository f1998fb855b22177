"""Writing files so that a failure loses nothing."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from verifier.support.errors import VerifierError


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """A draft to write, which replaces `path` only if the block ends well."""
    ensure_writable(path.parent)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        raise VerifierError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def atomic_writer(path: Path) -> Iterator[TextIO]:
    # Ids come from folder names, whose bytes must go back out as they came in.
    with (
        atomic_path(path) as draft,
        draft.open("w", encoding="utf-8", errors="surrogateescape", newline="\n") as file,
    ):
        yield file


def ensure_writable(folder: Path) -> None:
    """Make the folder and prove that it takes files, before any work is spent."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise VerifierError(f"The folder {folder} cannot be written: {error.strerror}.") from error


def guard_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, outputs that would replace an input or one another.

    An input that is a folder stands for every file beneath it. Links are seen through.
    """
    planned: dict[Path, Path] = {}
    for output in filter(None, outputs):
        real = Path(os.path.realpath(output))
        if output.is_dir():
            raise VerifierError(f"{output} is a folder. Name a file to write.")
        for other in planned:
            if real.is_relative_to(other) or other.is_relative_to(real):
                raise VerifierError(f"Two outputs would overwrite {output}. Choose another name.")
        planned[real] = output
    existing = {_identity(path): path for path in planned.values() if path.exists()}
    for path in _files(filter(None, inputs), set()) if existing else ():
        if clash := existing.get(_identity(path)):
            raise VerifierError(
                f"Writing {clash} would overwrite {path}, which is among the input. "
                "Choose another name, or remove that file first."
            )


def read_opening(path: Path) -> bytes:
    """Enough of a file to tell what it is. Nothing, if there is no such file."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(1024)


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _files(paths: Iterable[Path], seen: set[tuple[int, int]]) -> Iterator[Path]:
    for path in paths:
        # What cannot be opened is for its reader to report.
        with suppress(OSError):
            if path.is_file():
                yield path
            elif path.is_dir() and _identity(path) not in seen:
                seen.add(_identity(path))
                yield from _files(path.iterdir(), seen)
