"""Recipes: TOML files that say how a model is trained."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from itertools import product
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from verifier.corpus import read_text
from verifier.model.combination import COMBINERS
from verifier.model.model import FROZEN, MODES
from verifier.strategies.protocol import SearchSpace, Strategy
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.support.errors import VerifierError
from verifier.training.learners.abstention import ABSTENTIONS
from verifier.training.learners.regressors import REGRESSORS
from verifier.training.search.genetic import Search

FOLDER = Path(__file__).parent

# No fitting at all: the strategy's one feature, standardised. It sees no labels.
STANDARDISED = "standardised"

Genes = dict[str, Any]


@dataclass(frozen=True)
class Problems:
    """How the training problems are split and multiplied."""

    parts: int = 4
    recombined: float = 0.0
    excerpts: float = 0.0
    fewest_words: int = 100
    extra_weight: float = 1.0
    foreign: bool = False

    def __post_init__(self) -> None:
        _require(self.parts >= 2, "parts must be at least 2")
        _require(min(self.recombined, self.excerpts) >= 0, "shares cannot be negative")
        _require(min(self.fewest_words, self.extra_weight) > 0, "words and weight must be above 0")


@dataclass(frozen=True)
class Fixed:
    """Learners that take part without a search: one for each combination of listed genes."""

    strategy: str
    genes: Genes = field(default_factory=dict)
    regressor: str = STANDARDISED
    abstention: str = "none"
    modes: tuple[str, ...] = MODES

    def __post_init__(self) -> None:
        _choose([self.regressor], (STANDARDISED, *REGRESSORS))
        _choose([self.abstention], ABSTENTIONS)
        _choose(self.modes, MODES)
        _require(bool(list(self.strategies())), "a gene has no values")

    def strategies(self) -> Iterator[Strategy]:
        choices = _listed(self.genes)
        for values in product(*choices.values()):
            yield strategy_from(self.strategy, dict(zip(choices, values, strict=True)))


@dataclass(frozen=True)
class Searched:
    """A strategy to search. `genes` replaces the values that its own space gives those genes."""

    strategy: str
    genes: Genes = field(default_factory=dict)

    def __post_init__(self) -> None:
        strategy_from(self.strategy, {})
        for gene, values in _listed(self.genes).items():
            _require(bool(values), f"{gene} has no values")
            for value in values:
                strategy_from(self.strategy, {gene: value})

    @property
    def space(self) -> SearchSpace:
        return [{**genes, **_listed(self.genes)} for genes in STRATEGIES[self.strategy].space]


@dataclass(frozen=True)
class Tuning:
    """The search for each strategy's best learners."""

    strategies: tuple[Searched, ...]
    search: Search
    regressors: tuple[str, ...] = ("logistic",)
    abstentions: tuple[str, ...] = ("none",)

    def __post_init__(self) -> None:
        _choose(self.regressors, REGRESSORS)
        _choose(self.abstentions, ABSTENTIONS)


@dataclass(frozen=True)
class Meta:
    """How the learners are combined. Without a `search`, the first of each list is used."""

    protocol: str = "pool"
    combiners: tuple[str, ...] = ("logistic",)
    abstentions: tuple[str, ...] = ("none",)
    penalty: float = 0.1
    calibrate: bool = True
    search: Search | None = None

    def __post_init__(self) -> None:
        _choose([self.protocol], ("pool", "select"))
        _choose(self.combiners, COMBINERS)
        _choose(self.abstentions, ABSTENTIONS)
        _require(self.penalty > 0, "penalty must be above 0")


@dataclass(frozen=True)
class Recipe:
    name: str
    modes: tuple[str, ...] = (FROZEN,)
    fitness: str = "final"
    cost_penalty: float = 0.0
    tagger: str | None = None
    problems: Problems = field(default_factory=Problems)
    fixed: tuple[Fixed, ...] = ()
    tuning: Tuning | None = None
    meta: Meta = field(default_factory=Meta)

    def __post_init__(self) -> None:
        _choose(self.modes, MODES)
        _choose([self.fitness], ("final", "auc"))
        for mode in self.modes:
            is_tuned = self.tuning is not None and bool(self.tuning.strategies)
            has_learners = is_tuned or any(mode in fixed.modes for fixed in self.fixed)
            _require(has_learners, f"there are no learners for the {mode} mode")


def load_recipe(name: str | Path) -> Recipe:
    """One of our own by its name, or a file."""
    built_in = {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}
    path = built_in.get(str(name), Path(name))
    if not path.exists():
        raise VerifierError(
            f"The recipe {name} is neither a file nor one of: {', '.join(built_in)}."
        )
    text = read_text(path).removeprefix("\ufeff")
    try:
        recipe: Recipe = _build(Recipe, {"name": path.stem, **tomllib.loads(text)}, "the recipe")
    except (tomllib.TOMLDecodeError, VerifierError) as error:
        raise VerifierError(f"{path}: {error}") from error
    return recipe


def _build(kind: Any, value: Any, where: str) -> Any:
    """`value` as the annotated type `kind`."""
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        _require(isinstance(value, list), f"{where} must be a list")
        return tuple(_build(get_args(kind)[0], item, where) for item in value)
    if isinstance(kind, type) and is_dataclass(kind):
        _require(isinstance(value, dict), f"{where} must be a table")
        _choose(value or [fields(kind)[0].name], [each.name for each in fields(kind)])
        hints = get_type_hints(kind)
        try:
            return kind(**{key: _build(hints[key], item, key) for key, item in value.items()})
        except TypeError as error:
            raise VerifierError(f"{where} is incomplete: {error}") from error
    expected = get_origin(kind) or kind
    is_fit = type(value) is expected or (expected is float and type(value) is int)
    _require(is_fit, f"{where} must be of type {expected.__name__}, not {value!r}")
    return value


def _listed(genes: Mapping[str, Any]) -> dict[str, list[Any]]:
    lists = {gene: value if isinstance(value, list) else [value] for gene, value in genes.items()}
    return {
        gene: [tuple(value) if isinstance(value, list) else value for value in values]
        for gene, values in lists.items()
    }


def _choose(values: Iterable[str], choices: Collection[str]) -> None:
    _require(bool(values), f"choose at least one of: {', '.join(choices)}")
    for value in values:
        _require(value in choices, f"{value!r} is not one of: {', '.join(choices)}")


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise VerifierError(complaint)
