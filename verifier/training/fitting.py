"""Stacking a recipe's learners on labelled problems: from a dataset to a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.model import FROZEN, Model
from verifier.ratios.metrics import score_all
from verifier.reference import Reference
from verifier.support.arrays import Bools, Floats
from verifier.training.ablation import ablations
from verifier.training.data.dataset import Dataset
from verifier.training.data.training_set import (
    TrainingSet,
    profiled,
    stored_reference,
    training_sets,
)
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import Recipe, Searched
from verifier.training.search.genetic import Generation
from verifier.training.search.tuning import Tuned, tune
from verifier.training.stacking.outer_folds import Stacked, stack

FIGURES = ("auc", "c_at_1", "final", "brier", "cllr")


@dataclass(frozen=True, eq=False)
class Fit:
    """A model, and what was learnt about it on the way.

    `alone` has an ensemble for each searched strategy: its best learner of each outer fold.
    `ablated` has one for each part of the recipe that was left out, if that was asked for.
    """

    model: Model
    figures: dict[str, Any]
    histories: dict[str, tuple[Generation, ...]] = field(default_factory=dict)
    alone: dict[str, Ensemble] = field(default_factory=dict)
    ablated: dict[str, Ensemble] = field(default_factory=dict)


def fit(dataset: Dataset, recipe: Recipe, seed: int, runner: Runner, ablate: bool = False) -> Fit:
    dataset = profiled(dataset)
    sets = training_sets(dataset, recipe, seed)
    searches = {
        f"{searched.strategy} {half + 1} #{number}": (recipe, searched, half, seed)
        for number, searched in enumerate(recipe.tuning.strategies if recipe.tuning else ())
        for half in (0, 1)
    }
    identity = (dataset.fingerprint, recipe, seed)
    tuned = list(runner.run("Tuning", _tune, sets, searches, identity).values()) if searches else []
    stackings = {mode: (recipe, mode, tuned, seed) for mode in recipe.modes}
    stacked = runner.run("Stacking", _stack, sets, stackings, identity)

    variants = ablations(recipe, tuned) if ablate else {}
    arguments = {name: (*variant, seed) for name, variant in variants.items()}
    ablated = runner.run("Ablating", _ablate, sets, arguments, identity) if variants else {}

    ensembles = {mode: result.ensemble for mode, (result, _) in stacked.items()}
    reference = Reference.of([], tagger=recipe.tagger)
    if FROZEN in ensembles:
        columns = ensembles[FROZEN].columns
        reference = stored_reference(dataset, recipe).frozen(columns, columns)
    first, alone = stacked[recipe.modes[0]]
    figures = {
        "cross_validated": {
            mode: _figures(sets[mode], result) for mode, (result, _) in stacked.items()
        },
        "strategies": {name: score for name, (_, score) in alone.items()},
        "selection": first.selection,
        "evaluations": sum(search.evaluations for search in tuned)
        + sum(len(list(each.strategies())) for each in recipe.fixed if each.best_only),
    }
    histories = {f"{search.strategy} {search.half + 1}": search.history for search in tuned}
    histories |= {name: history for name, history in first.histories.items() if history}
    singles = {name: ensemble for name, (ensemble, _) in alone.items()}
    return Fit(Model(reference, ensembles), figures, histories, singles, ablated)


def _tune(
    sets: Mapping[str, TrainingSet], recipe: Recipe, searched: Searched, half: int, seed: int
) -> Tuned:
    training = sets[recipe.modes[0]]
    tuned = tune(training, recipe, searched, half, seed)
    training.settle(())  # The matrices behind one strategy are of little use to the next.
    return tuned


def _stack(
    sets: Mapping[str, TrainingSet], recipe: Recipe, mode: str, tuned: list[Tuned], seed: int
) -> tuple[Stacked, dict[str, tuple[Ensemble, dict[str, float]]]]:
    training = sets[mode]
    strategies = dict.fromkeys(search.strategy for search in tuned if mode == recipe.modes[0])
    alone = {
        name: _alone(training, [s for s in tuned if s.strategy == name]) for name in strategies
    }
    return stack(training, recipe, mode, tuned, seed), alone


def _ablate(
    sets: Mapping[str, TrainingSet], recipe: Recipe, tuned: list[Tuned], seed: int
) -> Ensemble:
    return stack(sets[recipe.modes[0]], recipe, recipe.modes[0], tuned, seed).ensemble


def _alone(training: TrainingSet, searches: list[Tuned]) -> tuple[Ensemble, dict[str, float]]:
    """One strategy's best learners, and their figures on the half that each has not seen."""
    learners, answers = [], np.zeros(len(training.labels))
    for search in searches:
        best, seen = search.candidates[0], training.halves == search.half
        features = training.features(best.strategy)
        learners.append(best.fit(features[seen], training.labels[seen]))
        answers[~seen] = learners[-1].score(features[~seen])
    ensemble = Ensemble(tuple(learners), (Combination("mean", (1.0,) * len(learners)),))
    own = ~training.is_extra
    return ensemble, rounded_figures(training.labels[own], answers[own])


def _figures(training: TrainingSet, result: Stacked) -> dict[str, float]:
    labels = training.labels[result.tested]
    return {"problems": len(labels), **rounded_figures(labels, result.answers)}


def rounded_figures(labels: Bools, answers: Floats) -> dict[str, float]:
    figures = score_all(labels, answers)
    return {name: round(figures[name], 4) for name in FIGURES}
