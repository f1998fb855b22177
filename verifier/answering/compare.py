"""One disputed text: a likelihood ratio, what it means, and how far to trust it."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from verifier.answering.cautions import cautions, mixed
from verifier.answering.exhibits import Exhibits
from verifier.answering.language import detect_languages
from verifier.answering.routing import Background, Choice, Route, Router
from verifier.answering.run import Options
from verifier.answering.vetting import vet
from verifier.corpus.texts import Text
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.results import Comparison, Reading

# The least likelihood ratio, or its inverse, for each strength of support.
VERBAL_SCALE = ((100, "strong"), (10, "moderate"), (2, "weak"))


@dataclass(frozen=True, eq=False)
class Examination:
    """A comparison, with the workings that a report needs. `bound` is in log10 units."""

    comparison: Comparison
    exhibits: Exhibits
    route: Route
    batch: Batch
    scores: Floats
    bound: float


def examine(exhibits: Exhibits, router: Router, options: Options) -> Examination:
    vetted = vet(exhibits.known, exhibits.unknown, options.keep_all)
    exhibits = Exhibits(vetted.known, vetted.unknown, exhibits.notes)
    known, unknown = [exhibit.text for exhibit in exhibits.known], exhibits.unknown.text
    languages = detect_languages([*known, unknown])
    genre = options.named_genre()
    route = router.route(
        options.named_language() or Choice(languages[0], "detected in the texts"),
        genre,
        None,
        options.background or Background("the input", lambda: (*known, unknown)),
        options.adapt or options.background is not None,
    )
    scorer = route.scorer
    batch = scorer.batch(scorer.cases([(known, unknown)]))
    if not batch.words[0]:
        raise VerifierError("One side has no words, so there is no style to compare.")
    evidence = scorer.evidence(batch)
    scores, log10_lr = evidence.scores, 0.0 if vetted.inconclusive else float(evidence.log10_lr[0])

    found = (*vetted.cautions, *mixed(languages), *next(cautions(batch, route)))
    warnings = [*exhibits.notes, *(options.reference.notes if options.reference else ())]
    warnings += [*route.warnings, *(caution.message for caution in found)]
    if languages[0] != route.language:
        warnings.append(f"The texts seem to be in {languages[0]}, not {route.language}.")
    if genre and genre.value != route.genre:
        warnings.append(
            f"There is no '{genre.value}' model for {route.language}, so '{route.genre}' answers. "
            f"The models are: {', '.join(route.bundle.entries)}."
        )
    if (cllr := _measured_cllr(route)) is None:
        warnings.append(
            "The ratio is unvalidated: no Cllr was measured for this model on such texts."
        )
    comparison = Comparison(
        probability=1 / (1 + 10**-log10_lr),
        log10_lr=log10_lr,
        verdict=verdict(log10_lr),
        language=route.language,
        genre=route.genre,
        warnings=tuple(warnings),
        votes=_votes(route, scores[0]),
        cllr=cllr,
        texts=(
            *(_reading("known", text) for text in exhibits.known),
            _reading("questioned", exhibits.unknown),
        ),
    )
    return Examination(comparison, exhibits, route, batch, scores, scorer.bound)


def verdict(log10_lr: float) -> str:
    for least, strength in VERBAL_SCALE:
        if abs(log10_lr) >= math.log10(least):
            side = "the same author" if log10_lr > 0 else "different authors"
            return f"{strength} support for {side}"
    return "inconclusive"


def _reading(side: str, text: Text) -> Reading:
    return Reading(side, text.name, text.prose.format, text.words, dict(text.prose.dropped))


def _votes(route: Route, scores: Floats) -> dict[str, float]:
    by_strategy = defaultdict(list)
    for learner, score in zip(route.ensemble.learners, scores, strict=True):
        by_strategy[learner.strategy.name].append(score)
    return {name: float(np.mean(votes)) for name, votes in by_strategy.items()}


def _measured_cllr(route: Route) -> float | None:
    """Only for the language that the model was trained on, and only if no search saw the data."""
    figures = route.bundle.entries[route.genre]["validation"]
    measured = figures["cross_validated"].get(route.mode)
    if route.bundle.language != route.language or figures["evaluations"] or not measured:
        return None
    return float(measured["cllr"])
