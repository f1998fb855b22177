"""Choosing the bundle, the model and the Reference that answer a language's problems."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from verifier.case.cohort import CohortTexts, choose_scorer
from verifier.case.population import Population
from verifier.case.scorer import Scorer
from verifier.corpus.languages import choose_folder
from verifier.model.bundle import Bundle, find_bundles
from verifier.model.ensemble import Ensemble
from verifier.model.genre import MIN_VOTERS, vote
from verifier.model.model import GENERAL, STYLE_ONLY
from verifier.model.systems import system_folder
from verifier.reference import Reference
from verifier.strategies.batch import Case
from verifier.support.errors import VerifierError
from verifier.text.flaws import Flaw

OTHER = "other"
_KEPT_SCORERS = 4

Voters = Callable[[], Iterable[Case]]


class Choice(NamedTuple):
    value: str
    reason: str
    spelling: str = ""


@dataclass(frozen=True, eq=False)
class Route:
    """`shared_flaws` are those that most texts of a corpus have, as in an edition."""

    language: str
    bundle: Bundle
    genre: str
    scorer: Scorer
    explanation: str
    warnings: tuple[str, ...]
    population: Population | None = None
    shared_flaws: frozenset[Flaw] = frozenset()

    @property
    def mode(self) -> str:
        return self.scorer.mode

    @property
    def ensemble(self) -> Ensemble:
        return self.scorer.ensemble

    @property
    def reference(self) -> Reference:
        return self.scorer.reference


class Router:
    """With a `system`, that paper's bundles answer, and no others."""

    def __init__(self, models: Path | None, system: str | None = None) -> None:
        self.system = system
        folder = system_folder(models, system) if system else models
        self.folders: Mapping[str, Path] = find_bundles(folder)
        self._open = lru_cache(len(self.folders))(Bundle.open)
        self._kept_scorer = lru_cache(_KEPT_SCORERS)(choose_scorer)

    def refusal(self, language: str, spelling: str = "") -> str | None:
        """A paper's system has no bundle that stands in for other languages."""
        if not self.system or choose_folder(language, self.folders, spelling):
            return None
        return (
            f"{self.system} has no model for {language}, only for: {', '.join(self.folders)}. "
            "The default models answer any language."
        )

    def bundle(self, language: str, spelling: str = "") -> Bundle:
        if refusal := self.refusal(language, spelling):
            raise VerifierError(refusal)
        name = choose_folder(language, self.folders, spelling) or OTHER
        if name not in self.folders:
            raise VerifierError(
                f"There is no bundle for {language}, and no '{OTHER}' bundle to stand in. "
                f"There are: {', '.join(self.folders)}. Choose with --language, or train one."
            )
        return self._open(self.folders[name])

    def genre(self, language: Choice, named: Choice | None, voters: Voters | None) -> Choice:
        bundle = self.bundle(language.value, language.spelling)
        if named and named.value in bundle.entries:
            return named
        if named and named.value == STYLE_ONLY:
            raise VerifierError(
                f"{bundle.folder} has no '{STYLE_ONLY}' model, which style alone needs."
            )
        if self.system and voters and bundle.profiles:
            return _nearest_genre(bundle, named, voters)
        return _matching_genre(bundle, named, voters)

    def route(
        self,
        language: Choice,
        genre: Choice | None,
        cohort_texts: CohortTexts,
        adapt: bool,
    ) -> Route:
        bundle = self.bundle(language.value, language.spelling)
        chosen = self.genre(language, genre, None)
        model = bundle.model(chosen.value)
        choose = self._kept_scorer if cohort_texts.lasting else choose_scorer
        scorer, source, warnings = choose(model, cohort_texts, adapt)
        stand_in = f"; it has no bundle, so '{OTHER}' answers" * (bundle.language != language.value)
        explanation = f"system {self.system}, " * bool(self.system) + (
            f"language {language.value} ({language.reason}{stand_in}), "
            f"genre {chosen.value} ({chosen.reason}), {source}"
        )
        if scorer.mode not in model.ensembles:
            warnings += (f"This model was not calibrated for the {scorer.mode} mode.",)
        if population := cohort_texts.population:
            warnings = (*population.notes(), *warnings)
        return Route(
            language.value, bundle, chosen.value, scorer, explanation, warnings, population
        )


def _nearest_genre(bundle: Bundle, named: Choice | None, voters: Voters) -> Choice:
    """A paper's system has no general model, so its nearest one answers any other corpus."""
    result = vote(voters(), bundle.profiles)
    if named:
        reason = f"it was not trained on '{named.value}', {named.reason}"
    elif result.genre:
        return Choice(result.genre, f"{result.votes} of {result.voters} problems match it")
    elif result.voters < MIN_VOTERS:
        reason = f"fewer than {MIN_VOTERS} problems are too few to tell the genre"
    else:
        reason = "it was not trained on problems like these"
    return Choice(result.nearest, f"the system's nearest model, which may do poorly: {reason}")


def _matching_genre(bundle: Bundle, named: Choice | None, voters: Voters | None) -> Choice:
    reason = "the default"
    if named:
        reason = f"'{named.value}', {named.reason}, is none of: {', '.join(bundle.entries)}"
    elif voters and bundle.profiles and len(bundle.entries) > 1:
        result = vote(voters(), bundle.profiles)
        if result.genre:
            return Choice(result.genre, f"{result.votes} of {result.voters} problems match it")
        reason = "the problems match no stored genre"
        if result.voters < MIN_VOTERS:
            reason = f"fewer than {MIN_VOTERS} problems are too few to tell the genre"
    if GENERAL in bundle.entries:
        return Choice(GENERAL, reason)
    if len(bundle.entries) == 1:
        return Choice(next(iter(bundle.entries)), "the bundle's only model")
    raise VerifierError(
        f"{bundle.folder} has no '{GENERAL}' model to fall back on. "
        f"Choose with --genre from: {', '.join(bundle.entries)}."
    )
