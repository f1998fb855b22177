"""Bundle files: for each language, a manifest and a file of arrays for each model and resource."""

import hashlib
import io
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from verifier.corpus import language_name
from verifier.model.encoding import Arrays, decode, encode
from verifier.model.genre import GenreProfile
from verifier.model.migration import migrated
from verifier.model.model import Model
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_path
from verifier.support.memo import Memoised

FORMAT = 3
MANIFEST = "manifest.json"
_REMEDY = "Restore the bundle from its source, or delete its folder and train it again."

_Entries = dict[str, dict[str, Any]]


@dataclass(frozen=True, eq=False)
class Bundle(Memoised):
    """One language. Opening it reads the manifest alone; the rest is loaded when first needed."""

    folder: Path
    entries: _Entries
    resources: _Entries = field(default_factory=dict)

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
            models = manifest["models"]
            content = models if manifest["format"] == 1 else [models, manifest["resources"]]
            if manifest["checksum"] != _checksum(content):
                raise VerifierError(f"{path} was altered: its checksum is wrong. {_REMEDY}")
            manifest = migrated(manifest, lambda entry, key: len(_arrays(folder, entry)[key]))
            return Bundle(folder, manifest["models"], manifest["resources"])
        except (ValueError, KeyError, TypeError) as error:
            raise VerifierError(f"{path} is truncated or is no manifest. {_REMEDY}") from error

    @property
    def language(self) -> str:
        return language_name(self.folder.name)

    @property
    def profiles(self) -> dict[str, GenreProfile]:
        return {
            genre: decode(entry["profile"], {})
            for genre, entry in self.entries.items()
            if entry["profile"]
        }

    def model(self, genre: str) -> Model:
        return self.get(Bundle._load_model, genre)

    def resource(self, key: str) -> Any:
        """Load a resource by its key in `resources`. The models that name it share one copy."""
        return self.get(Bundle._load_resource, key)

    def part(self, name: str) -> Any:
        """A resource that belongs to no genre's model. None if the bundle lacks it."""
        return self.resource(name) if name in self.resources else None

    def _load_model(self, genre: str) -> Model:
        entry = self.entries[genre]
        model: Model = self._load(entry, "model")
        return replace(model, resources=_Resources(self, entry["resources"]))

    def _load_resource(self, key: str) -> Any:
        return self._load(self.resources[key], "resource")

    def _load(self, entry: dict[str, Any], kind: str) -> Any:
        arrays = _arrays(self.folder, entry)
        try:
            return decode(entry[kind], arrays)
        except (KeyError, TypeError, ValueError, VerifierError) as error:
            raise VerifierError(
                f"{self.folder / MANIFEST} describes a {kind} that this version cannot build "
                f"({error}). Upgrade pan-verifier."
            ) from error


class _Resources(Mapping[str, Any]):
    """One model's resources by name, each loaded when first used."""

    def __init__(self, bundle: Bundle, keys: Mapping[str, str]) -> None:
        self._bundle, self._keys = bundle, keys

    def __getitem__(self, name: str) -> Any:
        return self._bundle.resource(self._keys[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def store(
    folder: Path, genre: str, model: Model, profile: GenreProfile | None, about: dict[str, Any]
) -> None:
    """Add one genre's model to a bundle, or replace it, keeping the others and their resources.

    The arrays go under new names and the manifest is then swapped, so a reader or a crash meets
    either the old bundle or the new.
    """
    names = sorted({name for each in model.ensembles.values() for name in each.resources})
    if missing := [name for name in names if name not in model.resources]:
        raise VerifierError(
            f"The {genre} model lacks resources that it needs: {', '.join(missing)}"
        )
    old = Bundle.open(folder) if (folder / MANIFEST).exists() else Bundle(folder, {})
    resources, keys = dict(old.resources), {}
    for name in names:
        file, description = _write_arrays(folder, name, model.resources[name])
        # Keyed by content, so that fitting a resource anew cannot change another model's answers.
        keys[name] = f"{name}-{_checksum([file, description])[:10]}"
        resources[keys[name]] = file | {"resource": description}
    file, description = _write_arrays(folder, genre, model)
    entry = file | about | {"resources": keys, "model": description, "profile": encode(profile, {})}
    entries = dict(sorted((old.entries | {genre: entry}).items()))
    _swap_manifest(old, entries, resources)


def store_parts(folder: Path, parts: Mapping[str, Any], about: dict[str, Any]) -> None:
    """Add or replace resources that belong to no genre's model, keeping everything else."""
    old = Bundle.open(folder)
    resources = dict(old.resources)
    for name, part in parts.items():
        file, description = _write_arrays(folder, name, part)
        resources[name] = file | {"about": about, "resource": description}
    _swap_manifest(old, old.entries, resources)


def _swap_manifest(old: Bundle, entries: _Entries, resources: _Entries) -> None:
    """A resource stays if a model names it, or if it is a part, which has its own provenance."""
    folder = old.folder
    named = {key for each in entries.values() for key in each["resources"].values()}
    named |= {key for key, each in resources.items() if "about" in each}
    resources = {key: resources[key] for key in sorted(named)}
    checksum = _checksum([entries, resources])
    manifest = {"format": FORMAT, "checksum": checksum, "resources": resources, "models": entries}
    with atomic_path(folder / MANIFEST) as draft:
        draft.write_text(_readable(manifest), encoding="utf-8")
    for unused in _files(old) - _files(Bundle(folder, entries, resources)):
        (folder / unused).unlink(missing_ok=True)


def _arrays(folder: Path, entry: dict[str, Any]) -> Any:
    path = folder / entry["file"]
    content = _read(path)
    if hashlib.sha256(content).hexdigest() != entry["sha256"]:
        raise VerifierError(f"{path} is truncated or altered: its checksum is wrong. {_REMEDY}")
    return np.load(io.BytesIO(content), allow_pickle=False)


def _write_arrays(folder: Path, name: str, value: Any) -> tuple[dict[str, Any], Any]:
    """Write the value's arrays. Return the file's name and checksum, and the rest as JSON."""
    arrays: Arrays = {}
    description = encode(value, arrays)
    np.savez_compressed(content := io.BytesIO(), **arrays)
    sha256 = hashlib.sha256(content.getvalue()).hexdigest()
    file = f"{re.sub(r'[^a-z0-9]+', '-', name)[:40]}-{sha256[:10]}.npz"
    with atomic_path(folder / file) as draft:
        draft.write_bytes(content.getvalue())
    return {"file": file, "sha256": sha256}, description


def _files(bundle: Bundle) -> set[str]:
    return {entry["file"] for entry in (*bundle.entries.values(), *bundle.resources.values())}


def models_folder(models: Path | None) -> Path:
    """None means our own. A wheel carries them inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parents[1]
    inside = package / "bundles"
    return models or (inside if inside.is_dir() else package.parent / "models")


def find_bundles(models: Path | None) -> dict[str, Path]:
    """Each language's folder in `models`, which may also be one bundle."""
    models = models_folder(models)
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
    """Hash the content and not the bytes, so that line ends and indentation do not matter."""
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
