"""Keeping what was read of each document, for a case that is read again after every change."""

import hashlib
import pickle
from pathlib import Path

from verifier.documents.plain import MAX_FILE_BYTES, read_bytes, reading
from verifier.documents.prose import Prose
from verifier.documents.reader import read_document
from verifier.support.files import atomic_path


def read_cached(path: Path, encoding: str, keep_all: bool, cache: Path | None) -> Prose:
    """As `read_document`. Nobody else may be able to write to `cache`, since it holds pickles."""
    if cache is None:
        return read_document(path, encoding, keep_all)
    with reading(path):
        content = hashlib.sha256(repr((path.suffix, encoding, keep_all)).encode())
        content.update(read_bytes(path, MAX_FILE_BYTES))
    if (kept := cache / content.hexdigest()).exists():
        prose: Prose = pickle.loads(kept.read_bytes())
        return prose
    prose = read_document(path, encoding, keep_all)
    with atomic_path(kept) as draft:
        draft.write_bytes(pickle.dumps(prose))
    return prose
