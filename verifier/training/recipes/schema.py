"""Recipes: TOML files that say how a model is trained."""

import json
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from verifier.corpus import read_text
from verifier.model.combination import COMBINERS
from verifier.model.model import ADAPTED, FROZEN, MODES
from verifier.strategies.protocol import SearchSpace, Strategy
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.strategies.streams import STABLE
from verifier.support.errors import VerifierError
from verifier.text.views import view
from verifier.training.learners.abstention import ABSTENTIONS
from verifier.training.learners.regressors import REGRESSORS
from verifier.training.search.genetic import Search

FOLDER = Path(__file__).parent

# No fitting at all: the strategy's one feature, standardised. It sees no labels.
STANDARDISED = "standardised"

Genes = dict[str, Any]


def _one_of(*choices: str) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"{value!r} is not one of: {', '.join(choices)}")
        return value

    return AfterValidator(check)


_SOME = Field(min_length=1)
_Share = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
_Abstention = Annotated[str, _one_of(*ABSTENTIONS)]
_Abstentions = Annotated[tuple[_Abstention, ...], _SOME]
_Modes = Annotated[tuple[Annotated[str, _one_of(*MODES)], ...], _SOME]


@dataclass(frozen=True)
class Problems:
    """How the training problems are split and multiplied."""

    parts: Annotated[int, Field(ge=2)] = 4
    recombined: _Share = 0.0
    excerpts: _Share = 0.0
    fewest_words: Annotated[int, Field(gt=0)] = 100
    extra_weight: _Positive = 1.0
    foreign: bool = False


@dataclass(frozen=True)
class Fixed:
    """Learners that take part without a search: one for each combination of listed genes.

    With `best_only`, cross-validation keeps one of them.
    """

    strategy: str
    genes: Genes = field(default_factory=dict)
    regressor: Annotated[str, _one_of(STANDARDISED, *REGRESSORS)] = STANDARDISED
    abstention: _Abstention = "none"
    modes: _Modes = MODES
    best_only: bool = False

    def __post_init__(self) -> None:
        _require(bool(list(self.strategies())), "a gene has no values")

    def strategies(self) -> Iterator[Strategy]:
        choices = _listed(self.genes)
        if hasattr(strategy_from(self.strategy, {}), "stream"):
            choices.setdefault("stream", [STABLE])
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

    def space(self, views: tuple[str, ...], is_tagged: bool) -> SearchSpace:
        """Without a tagger, it has no views of tags."""
        alternatives = []
        for declared in STRATEGIES[self.strategy].space:
            shared = {"view": views} if views and "view" in declared else {}
            genes = {**declared, **shared, **_listed(self.genes)}
            for gene in () if is_tagged else {"view", "views"} & genes.keys():
                # If none is left, counting the first will say what is missing.
                genes[gene] = [v for v in genes[gene] if not _needs_tags(v)] or genes[gene]
            alternatives.append(genes)
        return alternatives

    def variants(self) -> Iterator[Strategy]:
        """Enough points of the space to have each value of each gene."""
        for genes in self.space((), is_tagged=True):
            for n in range(max(map(len, genes.values()), default=1)):
                point = {gene: values[n % len(values)] for gene, values in genes.items() if values}
                yield STRATEGIES[self.strategy](**point)


@dataclass(frozen=True)
class Tuning:
    """The search for each strategy's best learners.

    It chooses genes on about `problems` of each half. What it finds is then fitted on them all.
    `views`, if given, are searched by each strategy with a `view` that lists none of its own.
    """

    strategies: tuple[Searched, ...]
    search: Search
    problems: Annotated[int, Field(gt=0)] = 1000
    views: tuple[str, ...] = ()
    regressors: Annotated[tuple[Annotated[str, _one_of(*REGRESSORS)], ...], _SOME] = ("logistic",)
    abstentions: _Abstentions = ("none",)

    def __post_init__(self) -> None:
        for name in self.views:
            view(name)


@dataclass(frozen=True)
class Meta:
    """How the learners are combined. Without a `search`, the first of each list is used.

    A strategy on one view is not worth its time with under `least_share` of the logistic weights.
    """

    protocol: Literal["pool", "select"] = "pool"
    combiners: Annotated[tuple[Annotated[str, _one_of(*COMBINERS)], ...], _SOME] = ("logistic",)
    abstentions: _Abstentions = ("none",)
    penalty: _Positive = 0.1
    least_share: Annotated[float, Field(ge=0, lt=1)] = 0.0
    calibrate: bool = True
    search: Search | None = None


@dataclass(frozen=True)
class Recipe:
    name: str
    modes: _Modes = (FROZEN,)
    fitness: Literal["final", "auc"] = "final"
    cost_penalty: _Share = 0.0
    tagger: str | None = None
    taggers: dict[str, str] = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    fixed: tuple[Fixed, ...] = ()
    tuning: Tuning | None = None
    meta: Meta = field(default_factory=Meta)

    def __post_init__(self) -> None:
        for mode in self.modes:
            is_tuned = self.tuning is not None and bool(self.tuning.strategies)
            has_learners = is_tuned or any(mode in fixed.modes for fixed in self.fixed)
            _require(has_learners, f"there are no learners for the {mode} mode")
        if FROZEN in self.modes:
            frozen = [s for each in self.fixed if FROZEN in each.modes for s in each.strategies()]
            for searched in self.tuning.strategies if self.tuning else ():
                frozen += searched.variants()
            for strategy in frozen:
                _require(
                    not strategy.reads_texts,
                    f"{strategy.name} needs the cohort's texts, which a bundle does not store. "
                    f'Keep it out of the {FROZEN} mode: make it fixed, with modes = ["{ADAPTED}"]',
                )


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
        table = {"name": path.stem, **tomllib.loads(text)}
        # As JSON, strict checking lets a list stand for a tuple and a table for a dataclass.
        content = json.dumps(table, default=str)
        return TypeAdapter(Recipe).validate_json(content, strict=True, extra="forbid")
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        )
        raise VerifierError(f"{path}: {'; '.join(faults)}") from error
    except (tomllib.TOMLDecodeError, VerifierError) as error:
        raise VerifierError(f"{path}: {error}") from error


def _needs_tags(names: str | tuple[str, ...]) -> bool:
    views = map(view, [names] if isinstance(names, str) else names)
    return any(each.layer == "pos" or "t" in each.pattern for each in views)


def _listed(genes: Mapping[str, Any]) -> dict[str, list[Any]]:
    lists = {gene: value if isinstance(value, list) else [value] for gene, value in genes.items()}
    return {
        gene: [tuple(value) if isinstance(value, list) else value for value in values]
        for gene, values in lists.items()
    }


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise VerifierError(complaint)
