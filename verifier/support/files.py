"""Writing files so that a failure loses nothing."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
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
