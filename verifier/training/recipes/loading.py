"""Reading a recipe from its TOML file."""

import json
import tomllib
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from verifier.corpus import read_text
from verifier.support.errors import VerifierError
from verifier.training.recipes.schema import Recipe

FOLDER = Path(__file__).parent
BUILT_IN = {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def load_recipe(name: str | Path) -> Recipe:
    """One of our own by its name, or a file."""
    path = BUILT_IN.get(str(name), Path(name))
    if not path.exists():
        raise VerifierError(
            f"The recipe {name} is neither a file nor one of: {', '.join(BUILT_IN)}."
        )
    try:
        # As JSON, strict checking lets a list stand for a tuple and a table for a dataclass.
        content = json.dumps({"name": path.stem, **_table(path)}, default=str)
        return TypeAdapter(Recipe).validate_json(content, strict=True, extra="forbid")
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


def _table(path: Path) -> dict[str, Any]:
    """A recipe starts from its `base`, if any. In a table it replaces only the keys it gives."""
    table = tomllib.loads(read_text(path).removeprefix("\ufeff"))
    if (base := table.pop("base", None)) is None:
        return table
    if str(base) not in BUILT_IN:
        raise VerifierError(f"the base {base!r} is not one of: {', '.join(BUILT_IN)}")
    for key, inherited in _table(BUILT_IN[base]).items():
        own = table.setdefault(key, inherited)
        if isinstance(inherited, dict) and isinstance(own, dict):
            table[key] = inherited | own
    return table
