"""What a recipe may say, and the checks that it must pass."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from verifier.model.combination import COMBINERS
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, MODES
from verifier.ratios.conditions import Conditions
from verifier.reference.background import VIEWS
from verifier.strategies.protocol import SearchSpace, Strategy
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.strategies.streams import STABLE
from verifier.support.errors import VerifierError
from verifier.text.views import view
from verifier.training.by_domain.augmentation import AUGMENTATIONS
from verifier.training.learners.abstention import ABSTENTIONS
from verifier.training.learners.regressors import REGRESSORS
from verifier.training.search.genetic import Search

# No fitting at all: the strategy's one feature, standardised. It sees no labels.
STANDARDISED = "standardised"

# The scenarios of a domain's trials. Unless they are plain, their texts are augmented, or their
# Reference is of another kind of text, or is made of their own texts.
SCENARIOS = "plain", "long", "augmented", "mismatched", "own"
PLAIN, LONG, AUGMENTED, MISMATCHED, OWN = SCENARIOS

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
_Mode = Annotated[str, _one_of(*MODES)]
_Modes = Annotated[tuple[_Mode, ...], _SOME]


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
class ModeCalibration:
    """What one mode's calibration depends on, and its lowest and highest log10 ratio."""

    bounds: tuple[Annotated[float, Field(lt=0, allow_inf_nan=False)], _Positive]
    conditions: Conditions = field(default_factory=Conditions)

    def __post_init__(self) -> None:
        asked = self.conditions
        for space in (*asked.traits, *asked.gaps, *asked.drawn_gaps, *asked.near):
            _require(space in VIEWS, f"{space!r} is not one of the spaces: {', '.join(VIEWS)}")


@dataclass(frozen=True)
class DomainSettings:
    """How trials are made and weighed when fitting by domain. `general.toml` explains each key."""

    folds: Annotated[int, Field(ge=2)] = 4
    most_texts: Annotated[int, Field(ge=100)] = 3000
    augmentations: tuple[Annotated[str, _one_of(*AUGMENTATIONS)], ...] = ()
    weights: dict[Annotated[str, _one_of(*SCENARIOS)], _Positive] = field(default_factory=dict)
    familiar_weight: _Positive = 1.0
    same_topic_weight: _Share = 1.0
    auxiliary_weight: _Share = 1.0
    enough_own: Annotated[int, Field(ge=2)] = 8


@dataclass(frozen=True)
class Recipe:
    """One with a `calibration` is fitted by domain. Any other is stacked on labelled problems."""

    name: str
    genre: str | None = None
    modes: _Modes = (FROZEN,)
    fixed: tuple[Fixed, ...] = ()
    genes: Genes = field(default_factory=dict)
    resources: tuple[Literal["background"], ...] = ()
    calibration: dict[_Mode, ModeCalibration] = field(default_factory=dict)
    domains: DomainSettings = field(default_factory=DomainSettings)
    fitness: Literal["final", "auc"] = "final"
    cost_penalty: _Share = 0.0
    tagger: str | None = None
    taggers: dict[str, str] = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    tuning: Tuning | None = None
    meta: Meta = field(default_factory=Meta)

    def __post_init__(self) -> None:
        # The recipe's `genes` are those of every fixed learner that does not set them itself.
        fixed = tuple(replace(each, genes=self.genes | each.genes) for each in self.fixed)
        object.__setattr__(self, "fixed", fixed)
        searches = self.tuning.strategies if self.tuning else ()
        variants = [strategy for searched in searches for strategy in searched.variants()]
        for mode in self.modes:
            _require(bool(variants or self.strategies(mode)), f"the {mode} mode has no learners")
        for strategy in (*self.strategies(FROZEN), *variants) if FROZEN in self.modes else ():
            # A model that is fitted by domain stores no Reference at all.
            _require(
                not strategy.reads_texts and not (self.calibration and strategy.tables),
                f"{strategy.name} needs the cohort's texts, which a bundle does not store. "
                f'Keep it out of the {FROZEN} mode: make it fixed, with modes = ["{ADAPTED}"]',
            )
        used = {name for m in self.modes for each in self.strategies(m) for name in each.resources}
        _require(used == set(self.resources), f"its learners need resources = {sorted(used)}")
        if self.calibration or self.resources or self.domains != DomainSettings():
            self._check_by_domain()

    def strategies(self, mode: str) -> list[Strategy]:
        """Those of the fixed learners in this mode."""
        return [one for each in self.fixed if mode in each.modes for one in each.strategies()]

    def measured_with(self, mode: str) -> tuple[str, ...]:
        """A mode and, if that has a cohort, the mode that makes up for one of the wrong kind."""
        alone = [each for each in (FROZEN, COHORT_FREE) if each in self.modes and mode == ADAPTED]
        return (mode, *alone[:1])

    def _check_by_domain(self) -> None:
        for mode in self.modes:
            _require(mode in self.calibration, f"fitting by domain needs [calibration.{mode}]")
            conditions = self.calibration[mode].conditions
            needs_spaces = conditions.traits or conditions.gaps or conditions.near
            _require(
                bool(self.resources) or not needs_spaces, "traits, gaps and near need resources"
            )
        stacking = self.tagger, self.taggers, self.tuning, self.problems, self.meta
        _require(
            stacking == (None, {}, None, Problems(), Meta())
            and all(
                each == Fixed(each.strategy, each.genes, modes=each.modes) for each in self.fixed
            ),
            "fitting by domain takes no tagger, problems, tuning or meta, and its learners take "
            "no regressor, abstention or best_only",
        )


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
