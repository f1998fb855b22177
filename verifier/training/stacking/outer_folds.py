"""From tuned learners to an ensemble, in two outer folds.

In each fold, learners are tuned and fitted on one half of the authors and combined on the other.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from verifier.model.ensemble import Ensemble
from verifier.ratios.bounds import Bounds
from verifier.ratios.calibration import LengthCalibrator
from verifier.ratios.logistic import logit, sigmoid
from verifier.ratios.metrics import final
from verifier.ratios.validation_scores import ValidationSample
from verifier.support.arrays import Bools, Floats
from verifier.text.hashing import digest
from verifier.training.data.folds import draw_folds
from verifier.training.data.training_set import TrainingSet
from verifier.training.learners.candidate import Configuration
from verifier.training.recipes.schema import Recipe
from verifier.training.search.genetic import Generation
from verifier.training.search.tuning import Tuned, choose_best, cross_validate
from verifier.training.stacking.band import fit_band
from verifier.training.stacking.meta import MetaProblem, pool

_FOLDS = 5
_REPEATS = 3
_BAGS = 20
_STORED_SCORES = 400


@dataclass(frozen=True, eq=False)
class Stacked:
    """`answers` are the ensemble's cross-validated answers for the rows `tested`."""

    ensemble: Ensemble
    answers: Floats
    tested: Bools
    histories: dict[str, tuple[Generation, ...]]
    selection: dict[str, Any] | None = None


def stack(
    training: TrainingSet, recipe: Recipe, mode: str, tuned: Sequence[Tuned], seed: int
) -> Stacked:
    found = [candidate for search in tuned for candidate in search.candidates]
    training.settle([*recipe.strategies(mode), *(each.strategy for each in found)])
    fixed: list[Configuration] = []
    for each in (each for each in recipe.fixed if mode in each.modes):
        group = [Configuration(s, each.regressor, each.abstention) for s in each.strategies()]
        fixed += [choose_best(group, training, recipe.fitness)] if each.best_only else group
    if not tuned and recipe.meta.protocol == "pool":
        return _pooled(training, recipe, [_single_fold(training, recipe, fixed, seed)], seed)
    folds = _two_folds(training, recipe, fixed, tuned)
    return (_pooled if recipe.meta.protocol == "pool" else _selected)(training, recipe, folds, seed)


# The learners' scores on all problems, and the rows whose labels those learners never saw.
_Fold = tuple[MetaProblem, Bools]


def _single_fold(
    training: TrainingSet, recipe: Recipe, fixed: list[Configuration], seed: int
) -> _Fold:
    """With nothing tuned, every problem can serve both stages, through cross-validation."""
    learners = [each.fit(training.features(each.strategy), training.labels) for each in fixed]
    columns = [
        cross_validate(each, training, _FOLDS, seed)
        if each.uses_labels
        else learner.score(training.features(each.strategy))
        for each, learner in zip(fixed, learners, strict=True)
    ]
    rows = np.column_stack(columns), training.labels, training.weights, training.groups
    return MetaProblem(learners, len(fixed), *rows, recipe), np.ones(len(training.labels), bool)


def _two_folds(
    training: TrainingSet, recipe: Recipe, fixed: list[Configuration], tuned: Sequence[Tuned]
) -> list[_Fold]:
    label_free = {
        each: each.fit(training.features(each.strategy), training.labels)
        for each in fixed
        if not each.uses_labels
    }
    folds = []
    for half in (0, 1):
        seen = training.halves == half
        found = [each for search in tuned if search.half == half for each in search.candidates]
        learners = [
            label_free.get(each)
            or each.fit(training.features(each.strategy)[seen], training.labels[seen])
            for each in (*fixed, *found)
        ]
        columns = [each.score(training.features(each.strategy)) for each in learners]
        rows = np.column_stack(columns), training.labels, training.weights, training.groups
        folds.append((MetaProblem(learners, len(fixed), *rows, recipe), ~seen))
    return folds


def _pooled(training: TrainingSet, recipe: Recipe, folds: Sequence[_Fold], seed: int) -> Stacked:
    """Keep the best combinations of each fold, average them, and calibrate the average."""
    members, histories = [], {}
    log_odds: Floats = np.zeros(len(training.labels))
    for number, (whole, fresh) in enumerate(folds):
        meta = whole.rows(fresh)
        genomes, histories[f"meta {number + 1}"] = meta.search(digest(seed, number))
        members += [(meta.learners, meta.combination(genome)) for genome in genomes]
        repeats = [
            meta.cross_validate(genome, _FOLDS, seed + draw)
            for genome, draw in product(genomes, range(_REPEATS))
        ]
        log_odds[fresh] = logit(np.array(repeats)).mean(axis=0)

    ensemble, tested = pool(members), ~training.is_extra
    if recipe.meta.calibrate:
        support = _support(training)
        calibrator = LengthCalibrator.fit(
            log_odds, training.words, training.labels, training.weights, support
        )
        log_odds = calibrator.apply(log_odds, training.words, np.empty((len(log_odds), 0)))
        ensemble = replace(ensemble, calibrator=calibrator)
    answers = sigmoid(log_odds).round(12)[tested]
    ensemble = _with_scale(ensemble, answers, training.labels[tested], _support(training))
    if "band" in recipe.meta.abstentions and (band := fit_band(answers, training.labels[tested])):
        ensemble, answers = (
            replace(ensemble, abstention=band),
            band.apply(answers, answers[:, None]),
        )
    return Stacked(ensemble, answers, tested, histories)


def _selected(training: TrainingSet, recipe: Recipe, folds: Sequence[_Fold], seed: int) -> Stacked:
    """Moreau et al.'s 50/25/25: search on one quarter, test on another, and keep one meta-model.

    They chose by eye. Our rule: the highest mean less one SD, averaged over the bagged
    evaluations on the meta test set and on the whole corpus.
    """
    contenders, histories = [], {}
    for number, (whole, fresh) in enumerate(folds):
        tested = fresh.copy()
        tested[fresh] = draw_folds(whole.groups[fresh], 2, seed) == 1
        meta = whole.rows(fresh & ~tested)
        genomes, histories[f"meta {number + 1}"] = meta.search(digest(seed, number))
        for genome in genomes:
            combination, rule = meta.fit(genome)
            answers = whole.answers(combination, rule)
            figures = {
                "meta_test": _bagged(answers[tested], whole.labels[tested], seed),
                "whole_corpus": _bagged(answers, whole.labels, seed),
            }
            ensemble = pool([(meta.learners, combination)])
            ensemble = replace(ensemble, abstention=rule, abstains_by_learners=True)
            ensemble = _with_scale(
                ensemble, answers[fresh], whole.labels[fresh], _support(training)
            )
            contenders.append(Stacked(ensemble, answers[tested], tested, histories, figures))

    def merit(contender: Stacked) -> float:
        return float(
            sum(bags["mean"] - bags["sd"] for bags in (contender.selection or {}).values())
        )

    return max(contenders, key=merit)


def _bagged(answers: Floats, labels: Bools, seed: int) -> dict[str, float]:
    """AUC x c@1 over random halves of the problems."""
    random = np.random.default_rng(seed)
    halves = (random.permutation(len(labels))[: (len(labels) + 1) // 2] for _ in range(_BAGS))
    scores = [final(labels[rows], answers[rows]) for rows in halves]
    return {"mean": round(float(np.mean(scores)), 4), "sd": round(float(np.std(scores)), 4)}


def _support(training: TrainingSet) -> int:
    """Distinct problems in the smaller class: one scored twice, or recombined, is no new data."""
    own = {(example.case, example.same) for example in training.examples if not example.extra}
    same = sum(same for _, same in own)
    return max(min(same, len(own) - same), 1)


def _with_scale(ensemble: Ensemble, answers: Floats, labels: Bools, support: int) -> Ensemble:
    def spread_evenly(scores: Floats) -> Floats:
        places = np.linspace(0, len(scores) - 1, min(len(scores), _STORED_SCORES))
        return np.asarray(np.sort(scores)[places.round().astype(int)], np.float32)

    same, different = spread_evenly(answers[labels]), spread_evenly(answers[~labels])
    bounds = Bounds.for_sample(min(len(same), len(different), support))
    return replace(ensemble, bounds=bounds, validation=ValidationSample(same, different))
