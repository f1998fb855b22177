"""Reading a recipe from its TOML file."""

import json
import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from verifier.corpus import read_text
from verifier.support.errors import VerifierError
from verifier.training.recipes.schema import Recipe

FOLDER = Path(__file__).parent
BUILT_IN = {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}
# It trains no genre's model, and has keys of its own.
MACHINE_RECIPE = FOLDER.parent / "machine" / "machine.toml"
_NAMED = BUILT_IN | {MACHINE_RECIPE.stem: MACHINE_RECIPE}

R = TypeVar("R")


def load_recipe(name: str | Path) -> Recipe:
    """One of our own by its name, or a file."""
    if is_machine_recipe(name):
        raise VerifierError(f"The recipe {name} validates itself. Run it with: verifier train")
    return load_as(Recipe, name)


def is_machine_recipe(name: str | Path) -> bool:
    path = _NAMED.get(str(name), Path(name))
    with suppress(tomllib.TOMLDecodeError):
        return path == MACHINE_RECIPE or (path.is_file() and _own(path).get("base") == "machine")
    return False


def load_as(kind: type[R], name: str | Path) -> R:
    path = _NAMED.get(str(name), Path(name))
    if not path.exists():
        raise VerifierError(f"The recipe {name} is neither a file nor one of: {', '.join(_NAMED)}.")
    try:
        # As JSON, strict checking lets a list stand for a tuple and a table for a dataclass.
        content = json.dumps({"name": path.stem, **_table(path)}, default=str)
        return TypeAdapter(kind).validate_json(content, strict=True, extra="forbid")
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise VerifierError(f"{path}: {'; '.join(faults)}") from error
    except (tomllib.TOMLDecodeError, VerifierError) as error:
        raise VerifierError(f"{path}: {error}") from error


def in_language(recipe: Recipe, language: str, tell: Callable[[str], None]) -> Recipe:
    """With this language's entry in `taggers` as its tagger, if that is installed."""
    tagger = recipe.taggers.get(language)
    if recipe.tagger or not tagger:
        return recipe
    if find_spec("spacy") and find_spec(tagger.partition(".")[0]):
        tell(f"{language}: tagging with {tagger}, which the model may need to answer too.")
        return replace(recipe, tagger=tagger)
    tell(
        f"{language}: {recipe.name} goes without its part-of-speech views. To have them, install "
        f"the [pos] extra and run: python -m spacy download {tagger}"
    )
    return recipe


def _own(path: Path) -> dict[str, Any]:
    return tomllib.loads(read_text(path).removeprefix("\ufeff"))


def _table(path: Path) -> dict[str, Any]:
    """A recipe starts from its `base`, if any. In a table it replaces only the keys it gives."""
    table = _own(path)
    if (base := table.pop("base", None)) is None:
        return table
    if str(base) not in _NAMED:
        raise VerifierError(f"the base {base!r} is not one of: {', '.join(_NAMED)}")
    for key, inherited in _table(_NAMED[base]).items():
        own = table.setdefault(key, inherited)
        if isinstance(inherited, dict) and isinstance(own, dict):
            table[key] = inherited | own
    return table
