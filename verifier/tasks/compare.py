"""One disputed text: a likelihood ratio, what it means, and how far to trust it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from verifier.case.cautions import cautions, in_another_language, mixed
from verifier.case.cohort import NOTHING
from verifier.case.exhibits import Exhibits
from verifier.case.language import detect_languages
from verifier.case.routing import Choice, Route, Router
from verifier.case.scorer import Evidence
from verifier.case.validation import cross_validated_cllr, record_for
from verifier.case.vetting import vet
from verifier.corpus.texts import Text
from verifier.model.model import FROZEN
from verifier.ratios.validation_scores import ValidationScores, validation_of
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.results import Comparison, Reading
from verifier.tasks.advice import advice
from verifier.tasks.run.answers import Options

# The least likelihood ratio, or its inverse, for each strength of support.
VERBAL_SCALE = ((100, "strong"), (10, "moderate"), (2, "weak"))


@dataclass(frozen=True, eq=False)
class Examination:
    """A comparison, with the workings that a report needs. `record` is behind its validation."""

    comparison: Comparison
    exhibits: Exhibits
    route: Route
    batch: Batch
    evidence: Evidence
    record: ValidationScores | None

    @property
    def scores(self) -> Floats:
        return self.evidence.scores


def examine(exhibits: Exhibits, router: Router, options: Options) -> Examination:
    population = options.cohort_texts.population if options.cohort_texts else None
    vetted = vet(exhibits.known, exhibits.unknown, options.keep_all, population)
    exhibits = Exhibits(vetted.known, vetted.unknown, exhibits.notes)
    known, unknown = [exhibit.text for exhibit in exhibits.known], exhibits.unknown.text
    languages = detect_languages([*known, unknown])
    route = router.route(
        options.named_language() or Choice(languages[0], "detected in the texts"),
        options.named_genre(),
        None,
        options.cohort_texts.without([*known, unknown]) if options.cohort_texts else NOTHING,
        options.cohort_texts is not None,
    )
    scorer = route.scorer
    batch = scorer.batch(scorer.cases([(known, unknown)]))
    if not batch.words[0]:
        raise VerifierError("One side has no words, so there is no style to compare.")
    evidence = scorer.evidence(batch)
    scores, log10_lr = evidence.scores, 0.0 if vetted.inconclusive else float(evidence.log10_lr[0])

    found = [
        *vetted.cautions,
        *mixed(languages),
        *next(cautions(batch, route, evidence.conditions)),
    ]
    if languages[0] != route.language:
        found.append(in_another_language(languages[0], route))
        log10_lr *= route.mode != FROZEN
    warnings = [*exhibits.notes, *(options.reference.notes if options.reference else ())]
    warnings += [*route.warnings, *(caution.message for caution in found)]
    warnings += idle_options(options, route)
    sizes = sum(text.words for text in exhibits.known), exhibits.unknown.words, len(known)
    record = None if vetted.inconclusive else record_for(route, sizes, found)
    validation = validation_of(record) if record else None
    cllr = validation.cllr if validation else None
    if not isinstance(route.ensemble.validation, ValidationScores) and not vetted.inconclusive:
        cllr = cross_validated_cllr(route, found)
    if cllr is None:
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
        validation=validation,
        advice=advice(route, sizes, found),
    )
    return Examination(comparison, exhibits, route, batch, evidence, record)


def idle_options(options: Options, route: Route) -> Iterator[str]:
    """What the user asked for and does not get."""
    if options.adapt and not options.cohort_texts:
        yield "--adapt changes nothing here: a case's own texts are never its Reference."
    if (genre := options.named_genre()) and genre.value != route.genre:
        yield (
            f"There is no '{genre.value}' model for {route.language}, so '{route.genre}' answers. "
            f"The models are: {', '.join(route.bundle.entries)}."
        )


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
