"""Fitting the weights of the learners and their calibration together, on many domains."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from verifier.case.scorer import Evidence, Scorer
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, Model
from verifier.ratios.bounds import Bounds
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.logistic import logit
from verifier.ratios.trust import Trust
from verifier.reference import Reference
from verifier.support.arrays import Floats
from verifier.training.by_domain.trials import TrialSet
from verifier.training.learners.candidate import Configuration
from verifier.training.recipes.schema import MISMATCHED, PLAIN, STANDARDISED, DomainSettings, Recipe


def fit_ensembles(
    recipe: Recipe, trials: Sequence[TrialSet], auxiliary: Collection[str]
) -> dict[str, Ensemble]:
    """The `auxiliary` domains count for less, and do not say what is out of distribution."""
    shares = _shares(trials, recipe.domains, auxiliary)
    ensembles = {}
    for mode in recipe.modes:
        # An ensemble learns from the right cohorts alone, so that wrong ones do not make it timid.
        sets = [each for each in trials if each.mode == mode and each.scenario != MISMATCHED]
        ensembles[mode] = _fit_ensemble(recipe, mode, sets, shares, auxiliary)
    # Texts that are in their own cohort, or are whole works, lie nearer to it than most will.
    sets = [
        each for each in trials if each.mode == ADAPTED and each.scenario in (PLAIN, MISMATCHED)
    ]
    if len(recipe.measured_with(ADAPTED)) > 1 and MISMATCHED in {each.scenario for each in sets}:
        ensembles[ADAPTED] = _with_trust(ensembles[ADAPTED], sets, shares)
    return ensembles


def _with_trust(
    ensemble: Ensemble, sets: Sequence[TrialSet], shares: Mapping[TrialSet, Floats]
) -> Ensemble:
    calibrator = ensemble.calibrator
    assert isinstance(calibrator, ConditionCalibrator)
    trust = Trust.fit(
        calibrator.near,
        calibrator.far,
        np.vstack([each.conditions[calibrator.conditions] for each in sets]),
        np.concatenate([np.full(len(each.same), each.scenario == MISMATCHED) for each in sets]),
        np.concatenate([shares[each] for each in sets]),
    )
    # Trust takes the place of the rule for cases that are out of distribution.
    unlimited = replace(calibrator, near=np.empty(0), far=np.empty(0))
    return replace(ensemble, calibrator=unlimited, trust=trust)


def _fit_ensemble(
    recipe: Recipe,
    mode: str,
    sets: Sequence[TrialSet],
    shares: Mapping[TrialSet, Floats],
    auxiliary: Collection[str],
) -> Ensemble:
    kinds = recipe.calibration[mode].conditions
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
        np.concatenate([shares[each] for each in sets]),
    )
    used = np.flatnonzero(weights)
    return Ensemble(
        tuple(learners[index] for index in used),
        (Combination("logistic", tuple(weights[used].tolist())),),
        calibrator,
        Bounds(*recipe.calibration[mode].bounds, soft=True),
    )


def evidence_on(trials: TrialSet, ensembles: Mapping[str, Ensemble], mode: str = "") -> Evidence:
    """What a Scorer would give, in the trials' own mode unless another is named."""
    own = _weighed(trials, ensembles[mode or trials.mode])
    if (own.trust == 1).all():
        return own
    return own.beside(_weighed(trials, ensembles.get(FROZEN) or ensembles[COHORT_FREE]).log10_lr)


def _weighed(trials: TrialSet, ensemble: Ensemble) -> Evidence:
    assert isinstance(ensemble.calibrator, ConditionCalibrator)
    conditions = trials.conditions[ensemble.calibrator.conditions]
    scorer = Scorer(Model(Reference.of([]), {trials.mode: ensemble}))
    return scorer.weigh(_scores(ensemble.learners, trials), trials.words, conditions)


def _scores(learners: Sequence[Learner], trials: TrialSet) -> Floats:
    columns = [learner.score(trials.features[learner.strategy]) for learner in learners]
    return np.array(columns).reshape(len(learners), len(trials.same)).T


def _shares(
    sets: Sequence[TrialSet], settings: DomainSettings, auxiliary: Collection[str]
) -> dict[TrialSet, Floats]:
    """Each trial's weight. A domain's sets of one sort share theirs, and each class has half."""

    def sort(each: TrialSet) -> tuple[object, ...]:
        return each.domain, each.is_new_kind, each.mode, each.scenario

    counts, shares = Counter(map(sort, sets)), {}
    for trials in sets:
        weights = np.where(trials.topical, settings.same_topic_weight, 1.0)
        same, different = weights[trials.same].sum(), weights[~trials.same].sum()
        whole = settings.weights.get(trials.scenario, 1.0) / counts[sort(trials)]
        whole *= settings.auxiliary_weight if trials.domain in auxiliary else 1.0
        whole *= 1.0 if trials.is_new_kind else settings.familiar_weight
        shares[trials] = whole * weights / np.where(trials.same, same, different) / 2
    return shares
