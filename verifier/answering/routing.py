"""Choosing the bundle, the model and the Reference that answer a language's problems."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from verifier.corpus import read_text, text_files
from verifier.model.bundle import Bundle, find_bundles
from verifier.model.ensemble import Ensemble
from verifier.model.genre import MIN_VOTERS, vote
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, GENERAL, Model
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE, sample
from verifier.strategies.batch import Case
from verifier.support.errors import VerifierError
from verifier.support.memo import Memo
from verifier.text.document import Document

OTHER = "other"
# Fewer distinct texts than this say too little about what is ordinary.
MIN_COHORT = 20


class Choice(NamedTuple):
    value: str
    reason: str


class Background(NamedTuple):
    """Texts that could make a Reference. They are read only if one is needed."""

    name: str
    documents: Callable[[], Iterable[Document]]

    @staticmethod
    def in_folder(folder: Path, encoding: str) -> "Background":
        paths = text_files(folder)
        return Background(str(folder), lambda: (Document(read_text(p, encoding)) for p in paths))


@dataclass(frozen=True, eq=False)
class Route:
    language: str
    bundle: Bundle
    genre: str
    mode: str
    ensemble: Ensemble
    reference: Reference
    explanation: str
    warnings: tuple[str, ...]


class Router:
    def __init__(self, models: Path | None) -> None:
        self.folders: Mapping[str, Path] = find_bundles(models)
        self._opened = Memo()

    def bundle(self, language: str) -> Bundle:
        name = language if language in self.folders else OTHER
        if name not in self.folders:
            raise VerifierError(
                f"There is no bundle for {language}, and no '{OTHER}' bundle to stand in. "
                f"There are: {', '.join(self.folders)}. Choose with --language, or train one."
            )
        return self._opened(name, lambda: Bundle.open(self.folders[name]))

    def route(
        self,
        language: Choice,
        genre: Choice | None,
        voters: Callable[[], Iterable[Case]] | None,
        background: Background,
        adapt: bool,
    ) -> Route:
        bundle = self.bundle(language.value)
        chosen = _choose_genre(bundle, genre, voters)
        model = bundle.model(chosen.value)
        mode, reference, source = choose_reference(model, background, adapt)
        warnings = []
        if mode == COHORT_FREE:
            warnings.append(
                f"There are fewer than {MIN_COHORT} texts to show what is ordinary in "
                f"{language.value}, so only the weaker, cohort-free strategies answer. "
                "Give background texts by other authors with --reference."
            )
        stand_in = f"; it has no bundle, so '{OTHER}' answers" * (bundle.language != language.value)
        explanation = (
            f"language {language.value} ({language.reason}{stand_in}), "
            f"genre {chosen.value} ({chosen.reason}), {source}"
        )
        ensemble = model.ensemble(mode)
        if mode not in model.ensembles:
            warnings.append(f"This model was not calibrated for the {mode} mode.")
        return Route(
            language.value,
            bundle,
            chosen.value,
            mode,
            ensemble,
            reference,
            explanation,
            tuple(warnings),
        )


def _choose_genre(
    bundle: Bundle, named: Choice | None, voters: Callable[[], Iterable[Case]] | None
) -> Choice:
    if named and named.value in bundle.entries:
        return named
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


def choose_reference(
    model: Model, background: Background, adapt: bool
) -> tuple[str, Reference, str]:
    """The mode, its Reference, and where that came from."""
    if FROZEN in model.ensembles and not adapt:
        return FROZEN, model.reference, "stored Reference"
    tagger = model.reference.lexicon.tagger
    texts = sample(background.documents(), ADAPTED_COHORT_SIZE)
    source = f"{len(texts)} texts of {background.name}"
    if len(texts) < MIN_COHORT and FROZEN in model.ensembles:
        # The stored texts still outnumber these, so their calibration is the nearer.
        return FROZEN, model.reference.joined_by(texts), f"stored Reference blended with {source}"
    if COHORT_FREE in model.ensembles and (
        len(texts) < MIN_COHORT or ADAPTED not in model.ensembles
    ):
        return COHORT_FREE, Reference.of([], tagger=tagger), "no Reference"
    return ADAPTED, Reference.of(texts, len(texts), tagger), f"Reference from {source}"
