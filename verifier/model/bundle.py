"""Bundle files: for each language, a manifest and one file of arrays for each genre."""

import hashlib
import io
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from verifier.model.encoding import Arrays, decode, encode
from verifier.model.genre import GenreProfile
from verifier.model.model import Model
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_path
from verifier.support.memo import Memo

FORMAT = 1
MANIFEST = "manifest.json"
_REMEDY = "Restore the bundle from its source, or delete its folder and train it again."


@dataclass(frozen=True, eq=False)
class Bundle:
    """One language. Opening it reads the manifest alone; a model is loaded when first needed."""

    folder: Path
    entries: dict[str, dict[str, Any]]
    _memo: Memo = field(default_factory=Memo, init=False)

    @staticmethod
    def open(folder: Path) -> "Bundle":
        path = folder / MANIFEST
        try:
            manifest = json.loads(_read(path))
            if manifest["format"] > FORMAT:
                raise VerifierError(
                    f"{path} has bundle format {manifest['format']}, and this version reads up to "
                    f"{FORMAT}. Upgrade pan-verifier."
                )
            if manifest["checksum"] != _checksum(manifest["models"]):
                raise VerifierError(f"{path} was altered: its checksum is wrong. {_REMEDY}")
        except (ValueError, KeyError, TypeError) as error:
            raise VerifierError(f"{path} is truncated or is no manifest. {_REMEDY}") from error
        return Bundle(folder, manifest["models"])

    @property
    def language(self) -> str:
        return self.folder.name

    @property
    def profiles(self) -> dict[str, GenreProfile]:
        return {
            genre: decode(entry["profile"], {})
            for genre, entry in self.entries.items()
            if entry["profile"]
        }

    def model(self, genre: str) -> Model:
        return self._memo(genre, lambda: self._load(self.entries[genre]))

    def _load(self, entry: dict[str, Any]) -> Model:
        path = self.folder / entry["file"]
        content = _read(path)
        if hashlib.sha256(content).hexdigest() != entry["sha256"]:
            raise VerifierError(f"{path} is truncated or altered: its checksum is wrong. {_REMEDY}")
        try:
            model: Model = decode(entry["model"], np.load(io.BytesIO(content), allow_pickle=False))
        except (KeyError, TypeError, ValueError, VerifierError) as error:
            raise VerifierError(
                f"{self.folder / MANIFEST} describes a model that this version cannot build "
                f"({error}). Upgrade pan-verifier."
            ) from error
        return model


def store(
    folder: Path, genre: str, model: Model, profile: GenreProfile | None, about: dict[str, Any]
) -> None:
    """Add one genre's model to a bundle, or replace it, keeping the others.

    The arrays go under a new name and the manifest is then swapped, so a reader or a crash meets
    either the old bundle or the new.
    """
    entries = dict(Bundle.open(folder).entries) if (folder / MANIFEST).exists() else {}
    arrays: Arrays = {}
    description = encode(model, arrays)
    np.savez_compressed(content := io.BytesIO(), **arrays)
    sha256 = hashlib.sha256(content.getvalue()).hexdigest()
    file = f"{re.sub(r'[^a-z0-9]+', '-', genre)[:40]}-{sha256[:10]}.npz"
    replaced = entries.get(genre, {}).get("file")
    entries[genre] = {
        "file": file,
        "sha256": sha256,
        **about,
        "model": description,
        "profile": encode(profile, {}),
    }
    entries = dict(sorted(entries.items()))
    manifest = {"format": FORMAT, "checksum": _checksum(entries), "models": entries}

    with atomic_path(folder / file) as draft:
        draft.write_bytes(content.getvalue())
    with atomic_path(folder / MANIFEST) as draft:
        draft.write_text(_readable(manifest), encoding="utf-8")
    if replaced and replaced not in {entry["file"] for entry in entries.values()}:
        (folder / replaced).unlink(missing_ok=True)


def find_bundles(models: Path | None) -> dict[str, Path]:
    """Each language's folder in `models`, which may also be one bundle. None means our own."""
    if models is None:
        package = Path(__file__).resolve().parents[1]
        # A wheel carries the bundles inside the package; a checkout has them beside it.
        models = (
            package / "bundles" if (package / "bundles").is_dir() else package.parent / "models"
        )
    manifests = [*models.glob(MANIFEST), *sorted(models.glob(f"*/{MANIFEST}"))]
    if not manifests:
        raise VerifierError(f"{models} holds no bundles. Make one with: verifier train")
    return {path.absolute().parent.name: path.absolute().parent for path in manifests}


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise VerifierError(f"{path} cannot be read: {error.strerror}. {_REMEDY}") from error


def _checksum(entries: object) -> str:
    """Of the content, not the bytes: a change of line ends or indentation alters nothing."""
    return hashlib.sha256(json.dumps(entries, sort_keys=True).encode()).hexdigest()


def _readable(data: Any, indent: str = "") -> str:
    """JSON with a line for each thing that is short, or is a list of plain values."""
    flat = json.dumps(data)
    children = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    if len(flat) < 160 or not any(isinstance(child, dict | list) for child in children):
        return flat
    inner = indent + " "
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _readable(item, inner) for item in data) + f"\n{indent}]"
    lines = (f"{inner}{json.dumps(key)}: {_readable(item, inner)}" for key, item in data.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
