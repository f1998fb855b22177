"""Fitting the weights of the learners and their calibration together, on many domains."""

from collections.abc import Collection, Sequence

import numpy as np

from verifier.case.scorer import Evidence, Scorer
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.model.model import Model
from verifier.ratios.bounds import Bounds
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.logistic import logit
from verifier.reference import Reference
from verifier.support.arrays import Floats
from verifier.training.by_domain.trials import TrialSet
from verifier.training.learners.candidate import Configuration
from verifier.training.recipes.schema import PLAIN, STANDARDISED, DomainSettings, Recipe


def fit_ensemble(
    recipe: Recipe, mode: str, sets: Sequence[TrialSet], auxiliary: Collection[str]
) -> Ensemble:
    """The `auxiliary` domains count for less, and do not say what is out of distribution."""
    kinds, settings = recipe.calibration[mode].conditions, recipe.domains
    same = np.concatenate([each.same for each in sets])
    learners = [
        Configuration(strategy, STANDARDISED, "none").fit(
            np.vstack([each.features[strategy] for each in sets]), same
        )
        for strategy in recipe.strategies(mode)
    ]
    plain = [each for each in sets if each.scenario == PLAIN and each.domain not in auxiliary]
    weights, calibrator = ConditionCalibrator.fit(
        kinds,
        logit(np.vstack([_scores(learners, each) for each in sets])),
        np.concatenate([each.words for each in sets]),
        np.vstack([each.conditions[kinds] for each in sets]),
        np.vstack([each.conditions[kinds] for each in plain]),
        same,
        np.concatenate([_shares(each, settings, each.domain in auxiliary) for each in sets]),
    )
    used = np.flatnonzero(weights)
    return Ensemble(
        tuple(learners[index] for index in used),
        (Combination("logistic", tuple(weights[used].tolist())),),
        calibrator,
        Bounds(*recipe.calibration[mode].bounds, soft=True),
    )


def evidence_on(trials: TrialSet, ensemble: Ensemble) -> Evidence:
    assert isinstance(ensemble.calibrator, ConditionCalibrator)
    conditions = trials.conditions[ensemble.calibrator.conditions]
    scorer = Scorer(Model(Reference.of([]), {trials.mode: ensemble}))
    return scorer.weigh(_scores(ensemble.learners, trials), trials.words, conditions)


def _scores(learners: Sequence[Learner], trials: TrialSet) -> Floats:
    columns = [learner.score(trials.features[learner.strategy]) for learner in learners]
    return np.array(columns).reshape(len(learners), len(trials.same)).T


def _shares(trials: TrialSet, settings: DomainSettings, is_auxiliary: bool) -> Floats:
    """Each trial's weight. Each class has half of the set's."""
    weights = np.where(trials.topical, settings.same_topic_weight, 1.0)
    same, different = weights[trials.same].sum(), weights[~trials.same].sum()
    whole = settings.weights.get(trials.scenario, 1.0)
    whole *= settings.auxiliary_weight if is_auxiliary else 1.0
    return np.asarray(whole * weights / np.where(trials.same, same, different) / 2)
