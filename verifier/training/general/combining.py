"""Fitting the weights of the learners and their conditioning together, on many domains."""

from collections.abc import Sequence

import numpy as np

from verifier.case.scorer import Evidence, Scorer
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.model.model import Model
from verifier.model.regressors import Logistic
from verifier.ratios.bounds import Bounds
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.logistic import logit
from verifier.reference import Reference
from verifier.support.arrays import Floats
from verifier.training.general.designs import Design
from verifier.training.general.exercises import GARBLED, MISMATCHED, OWN, PLAIN, Exercise

_TWIST_WEIGHTS = {PLAIN: 1.0, OWN: 0.5, GARBLED: 0.3, MISMATCHED: 0.1}
_LENT = 0.15
# An impostor on the same topic counts as this much of any other.
_TOPICAL = 0.3


def fit_ensemble(design: Design, own: Sequence[Exercise], lent: Sequence[Exercise]) -> Ensemble:
    """The `lent` exercises count for less, and do not say what is far."""
    exercises = [*own, *lent]
    features = np.vstack([each.table(design.strategies) for each in exercises])
    conditions = np.vstack([each.conditions[design.conditions] for each in exercises])
    words = np.concatenate([each.words for each in exercises])
    same = np.concatenate([each.same for each in exercises])
    shares = np.concatenate([*map(_shares, own), *(_LENT * _shares(each) for each in lent)])

    learners = tuple(
        Learner(strategy, Logistic(np.array([1 / spread]), float(-mean / spread)))
        for strategy, mean, spread in zip(
            design.strategies, features.mean(axis=0), features.std(axis=0) + 1e-9, strict=True
        )
    )
    plain = np.vstack([e.conditions[design.conditions] for e in own if e.setting.twist == PLAIN])
    weights, calibrator = ConditionCalibrator.fit(
        design.conditions,
        logit(_scores(learners, features)),
        words,
        conditions,
        plain,
        same,
        shares,
    )
    used = np.flatnonzero(weights)
    return Ensemble(
        tuple(learners[index] for index in used),
        (Combination("logistic", tuple(weights[used].tolist())),),
        calibrator,
        Bounds(*design.limits, soft=True),
    )


def evidence_on(exercise: Exercise, ensemble: Ensemble) -> Evidence:
    assert isinstance(ensemble.calibrator, ConditionCalibrator)
    features = exercise.table([learner.strategy for learner in ensemble.learners])
    conditions = exercise.conditions[ensemble.calibrator.conditions]
    scorer = Scorer(Model(Reference.of([]), {exercise.setting.mode: ensemble}))
    return scorer.weigh(_scores(ensemble.learners, features), exercise.words, conditions)


def _scores(learners: Sequence[Learner], features: Floats) -> Floats:
    columns = [each.score(features[:, [n]]) for n, each in enumerate(learners)]
    return np.array(columns).reshape(features.shape[::-1]).T


def _shares(exercise: Exercise) -> Floats:
    """Each class has half of the exercise's weight."""
    weights = np.where(exercise.topical, _TOPICAL, 1.0)
    same, different = weights[exercise.same].sum(), weights[~exercise.same].sum()
    whole = _TWIST_WEIGHTS[exercise.setting.twist]
    return np.asarray(whole * weights / np.where(exercise.same, same, different) / 2)
