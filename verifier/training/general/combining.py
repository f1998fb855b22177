"""Fitting the weights of the learners and their conditioning together, on many domains."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from verifier.answering.scorer import Evidence, Scorer
from verifier.model.combination import Combination, logit
from verifier.model.conditioning import Conditioning
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.model.model import Model
from verifier.model.regressors import Logistic, sigmoid
from verifier.reference import Reference
from verifier.support.arrays import Bools, Floats
from verifier.training.general.designs import Design
from verifier.training.general.exercises import GARBLED, MISMATCHED, OWN, PLAIN, Exercise

_RANGE = (0.01, 0.99)
# The share of plain problems that are nearer than `far` in every distance.
_NEAR = 0.975
_TWIST_WEIGHTS = {PLAIN: 1.0, OWN: 0.5, GARBLED: 0.3, MISMATCHED: 0.1}
_LENT = 0.15
# An impostor on the same topic counts as this much of any other.
_TOPICAL = 0.3
# On the learners' weights, the shifts, the gains, and the gains for one author.
_PENALTIES = (1e-3, 3e-3, 0.1, 0.1)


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
    neutral = _neutral(design, own, conditions)
    weights, shifts, gains, same_gains = _likeliest(
        logit(_scores(learners, features)),
        neutral.terms(conditions),
        neutral.line(words, conditions)[1],
        same,
        shares / shares.sum(),
    )
    used = np.flatnonzero(weights)
    lowest, highest = np.multiply(design.limits, np.log(10)).tolist()
    return Ensemble(
        tuple(learners[index] for index in used),
        (Combination("logistic", tuple(weights[used].tolist())),),
        conditioning=replace(neutral, shifts=shifts, gains=gains, same_gains=same_gains),
        limits=(lowest, highest),
    )


def evidence_on(exercise: Exercise, ensemble: Ensemble) -> Evidence:
    assert ensemble.conditioning is not None
    features = exercise.table([learner.strategy for learner in ensemble.learners])
    conditions = exercise.conditions[ensemble.conditioning.conditions]
    scorer = Scorer(Model(Reference.of([]), {exercise.setting.mode: ensemble}))
    return scorer.weigh(_scores(ensemble.learners, features), exercise.words, conditions)


def _neutral(design: Design, exercises: Sequence[Exercise], conditions: Floats) -> Conditioning:
    """With the ranges of the conditions, and as yet no effect."""
    low, high = np.quantile(conditions, _RANGE, axis=0)
    plain = np.vstack(
        [each.conditions[design.conditions] for each in exercises if each.setting.twist == PLAIN]
    )
    distances = plain[:, len(low) - design.conditions.distances :]
    near, far = np.quantile(distances, (0.5, _NEAR), axis=0).reshape(2, -1)
    nothing = np.zeros(len(low) + 1)
    each = Conditioning(design.conditions, low, high, nothing, nothing, nothing, near, far)
    return replace(each, far=near + (far - near) * np.quantile(each.remoteness(plain), _NEAR))


def _likeliest(
    logits: Floats, terms: Floats, fading: Floats, same: Bools, shares: Floats
) -> list[Floats]:
    """The weights, of which none is negative, and the shifts and both gains."""
    sizes = [logits.shape[1], *[terms.shape[1]] * 3]
    borders, penalties = np.cumsum(sizes[:-1]), np.repeat(_PENALTIES, sizes)
    penalties[borders[0]] = 0

    def loss(parameters: Floats) -> tuple[float, Floats]:
        weights, shifts, gains, same_gains = np.split(parameters, borders)
        shifted = logits @ weights + terms @ shifts
        is_for = shifted > 0
        scale = fading * np.exp(terms @ gains + is_for * (terms @ same_gains))
        log_odds = shifted * scale
        errors = shares * (sigmoid(log_odds) - same)
        inner, outer = errors * scale, errors * log_odds
        slopes = np.concatenate(
            [inner @ logits, inner @ terms, outer @ terms, (outer * is_for) @ terms]
        )
        value = shares @ (np.logaddexp(0, log_odds) - same * log_odds)
        return value + penalties @ parameters**2 / 2, slopes + penalties * parameters

    start = np.repeat([1 / sizes[0], 0, 0, 0], sizes)
    bounds = [(0 if weight else None, None) for weight in start]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7)
    return np.split(best.x, borders)


def _scores(learners: Sequence[Learner], features: Floats) -> Floats:
    columns = [each.score(features[:, [n]]) for n, each in enumerate(learners)]
    return np.array(columns).reshape(features.shape[::-1]).T


def _shares(exercise: Exercise) -> Floats:
    """Each class has half of the exercise's weight."""
    weights = np.where(exercise.topical, _TOPICAL, 1.0)
    same, different = weights[exercise.same].sum(), weights[~exercise.same].sum()
    whole = _TWIST_WEIGHTS[exercise.setting.twist]
    return np.asarray(whole * weights / np.where(exercise.same, same, different) / 2)
