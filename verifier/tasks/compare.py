"""One disputed text: a likelihood ratio, what it means, and how far to trust it."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from verifier.case.cautions import on_scoring
from verifier.case.prepare import Prepared, is_measured, validation_scores
from verifier.case.routing import Route
from verifier.case.scorer import Evidence
from verifier.corpus.texts import Text
from verifier.ratios.trust import TRUSTED
from verifier.ratios.validation_scores import ValidationScores, validation_of
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.results import Comparison, Reading
from verifier.support.verdicts import VERBAL_SCALE
from verifier.tasks.advice import advice
from verifier.tasks.findings import Findings
from verifier.tasks.machine import MachineEvidence


@dataclass(frozen=True, eq=False)
class Examination:
    """A comparison, with the measurements that a report takes apart."""

    findings: Findings[Comparison]
    route: Route
    batch: Batch
    evidence: Evidence


def compare(prepared: Prepared) -> Examination:
    route, selection = prepared.route, prepared.selection
    (questioned,), known = selection.questioned, [item.text for item in selection.known]
    problem = [text.text for text in known], questioned.text.text
    batch = route.scorer.batch(route.scorer.cases([problem]))
    if not batch.words[0]:
        raise VerifierError("One side has no words, so there is no style to compare.")
    evidence = route.scorer.evidence(batch)
    log10_lr = 0.0 if questioned.objection else float(evidence.log10_lr[0])

    prepared_with = selection.cautions_for(questioned)
    found = prepared_with + next(on_scoring(batch, route, evidence.conditions))
    # The figures are those of the model that most of the ratio comes from.
    main, conditions, doubts = route, evidence.conditions, found
    if route.ensemble.trust_in(conditions)[0] < TRUSTED:
        main = replace(route, scorer=route.scorer.alone, population=None)
        conditions = main.ensemble.calibrator.measure(batch)
        doubts = prepared_with + next(on_scoring(batch, main, conditions))
    (kind,) = main.ensemble.calibrator.assumed_kinds(conditions)
    sizes = sum(item.words for item in selection.known), questioned.words, len(known)
    scores = None if questioned.objection else validation_scores(main, sizes, doubts, kind)
    if scores and main is not route:
        scores = replace(scores, basis=f"{scores.basis}, without a Reference")
    validation = validation_of(scores) if scores else None
    cllr = validation.cllr if validation else None
    if not questioned.objection and is_measured(route, found):
        cllr = cllr or _cross_validated_cllr(route)
    unvalidated = "The ratio is unvalidated: the model was not tested on such texts."
    machine = MachineEvidence(prepared)
    (by_machine,) = machine.weigh([(known, questioned)])
    comparison = Comparison(
        probability=1 / (1 + 10**-log10_lr),
        log10_lr=log10_lr,
        verdict=verdict(log10_lr),
        language=route.language,
        genre=route.genre,
        kind=kind or None,
        warnings=(*prepared.notes, *(c.message for c in found), *[unvalidated] * (cllr is None)),
        votes=_votes(route, evidence.scores[0]),
        cllr=cllr,
        texts=(*(_reading("known", t) for t in known), _reading("questioned", questioned.text)),
        validation=validation,
        advice=advice(route, sizes, found),
        machine_log10_lr=by_machine.log10_lr,
        machine_reason=by_machine.reason,
        machine_validation=machine.validation_for([by_machine]),
    )
    read = {"Questioned": [questioned.text], "Known": known}
    return Examination(Findings.of(comparison, prepared, read, scores), route, batch, evidence)


def verdict(log10_lr: float) -> str:
    for least, strength in VERBAL_SCALE:
        if abs(log10_lr) >= math.log10(least):
            side = "the same author" if log10_lr > 0 else "different authors"
            return f"{strength} support for {side}"
    return "inconclusive"


def _cross_validated_cllr(route: Route) -> float | None:
    """A genre model's, on other authors of its own corpora, if no search saw them."""
    recorded = route.bundle.entries[route.genre]["validation"]
    measured = recorded["cross_validated"].get(route.mode)
    is_general = isinstance(route.ensemble.validation, ValidationScores)
    return None if is_general or recorded["evaluations"] or not measured else measured["cllr"]


def _reading(side: str, text: Text) -> Reading:
    return Reading(side, text.name, text.prose.format, text.words, dict(text.prose.dropped))


def _votes(route: Route, scores: Floats) -> dict[str, float]:
    by_strategy = defaultdict(list)
    for learner, score in zip(route.ensemble.learners, scores, strict=True):
        by_strategy[learner.strategy.name].append(score)
    return {name: float(np.mean(votes)) for name, votes in by_strategy.items()}
