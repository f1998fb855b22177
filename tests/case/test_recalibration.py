"""Recalibration, on made-up scores whose true likelihood ratios are known."""

import math
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from tests import synthetic
from verifier.case.recalibration import FEWEST_AUTHORS, population_scorer, recalibrated
from verifier.case.scorer import Scorer
from verifier.model.abstention import Band
from verifier.model.bundle import Bundle, find_bundles
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.model import GENERAL
from verifier.ratios.bounds import Bounds
from verifier.ratios.calibration import LengthCalibrator
from verifier.ratios.figures import figures
from verifier.ratios.logistic import sigmoid
from verifier.ratios.pairing import AuthoredText, Trial
from verifier.text.document import Document
from verifier.text.profile import Profile

TEXT = Profile(Document("three short words"))
# It trusts its first learner's log-odds as they are, and ignores the second's.
STORED = Ensemble((), (Combination("logistic", (1.0, 0.0)),), abstention=Band(0.4, 0.6))
WORDS = 100


def trials_of(authors, count=2000):
    """Same-author and different-author trials in turn."""
    random = np.random.default_rng(0)
    known = np.arange(count) // 2 % authors
    unknown = (known + np.arange(count) % 2 * random.integers(1, authors, count)) % authors
    pieces = [AuthoredText(TEXT, author, 0, 0) for author in range(authors)]
    return [Trial((pieces[a],), pieces[b]) for a, b in zip(known, unknown, strict=True)]


def true_log_odds(trials):
    """Normal classes with means of ±2 and a variance of 4: a value is its own log ratio."""
    return np.random.default_rng(1).normal([2 if t.same else -2 for t in trials], 2)


def measured(first, second=None):
    second = np.zeros(len(first)) if second is None else second
    scores = sigmoid(np.column_stack([first, second]))
    return scores, np.full(len(first), WORDS), np.zeros((len(first), 0))


def fit(trials, *learners, stored=STORED, sets_limits=True):
    scores, words, conditions = measured(*learners)
    evidence = SimpleNamespace(scores=scores, words=words, conditions=conditions)
    population = SimpleNamespace(name="others", sets_limits=sets_limits)
    return recalibrated(stored, evidence, trials, population)


def log_odds(ensemble, *learners):
    return replace(ensemble, bounds=Bounds()).log10_lr(*measured(*learners)) * math.log(10)


@pytest.mark.parametrize(("slope", "bias"), [(1, 0), (1, 1.5), (1, -1.5), (1.5, 0), (0.6, 0)])
def test_many_authors_undo_a_wrong_threshold_or_scale(slope, bias):
    trials, truth = trials_of(500, 6000), np.array([-2.0, 0, 2])
    fitted = fit(trials, slope * true_log_odds(trials) + bias)
    assert log_odds(fitted, slope * truth + bias) == pytest.approx(truth, abs=0.25)


def test_the_correction_allows_for_the_stored_calibrator():
    # At this length the calibrator gives (2x + 3) / 2, which is 1.5 too much.
    stored = replace(STORED, calibrator=LengthCalibrator(2, 3, WORDS, 1e6))
    trials, truth = trials_of(500, 6000), np.array([-2.0, 0, 2])
    fitted = fit(trials, true_log_odds(trials), stored=stored)
    assert log_odds(fitted, truth) == pytest.approx(truth, abs=0.4)


@pytest.mark.parametrize("authors", [5, 50])
def test_the_bias_moves_as_far_as_the_authors_outweigh_the_prior(authors):
    # Every case gets log-odds of 1 and the truth is 0. The bias and the slope both move that,
    # with a prior variance of 0.4² + 0.3², against 8 problems for each author.
    trials = trials_of(authors)
    (found,) = log_odds(fit(trials, np.ones(len(trials))), np.ones(1))
    assert (1 - found) / 0.25 == pytest.approx(8 * authors * (sigmoid(found) - 0.5), rel=1e-3)


def test_weight_moves_to_the_learner_that_works_on_this_population():
    trials = trials_of(200)
    noise = np.random.default_rng(2).normal(0, 2, len(trials))
    (correction,) = fit(trials, noise, true_log_odds(trials)).corrections
    assert correction.weights[0] < -0.5
    assert correction.weights[1] > 0.3


@pytest.mark.parametrize("author", range(7))
def test_an_authors_labels_cannot_move_the_validation_of_their_problems(author):
    trials = trials_of(12, 600)
    own = np.array([author in (t.known[0].author, t.unknown.author) for t in trials])
    flipped = [
        SimpleNamespace(known=t.known, unknown=t.unknown, same=t.same != is_own)
        for t, is_own in zip(trials, own, strict=True)
    ]
    stored = replace(STORED, bounds=Bounds(-9, 9, soft=True))
    before, after = (
        fit(each, true_log_odds(trials), stored=stored, sets_limits=False).validation.log10_lr
        for each in (trials, flipped)
    )
    assert np.array_equal(before[own], after[own])
    assert not np.allclose(before[~own], after[~own])


def test_validation_describes_the_corrected_model():
    trials = trials_of(200)
    truth = true_log_odds(trials)
    fitted = fit(trials, truth + 2)
    scores = fitted.validation
    best, left_out, uncorrected = (
        figures(scores.same, each)["cllr"]
        for each in (truth / math.log(10), scores.log10_lr, (truth + 2) / math.log(10))
    )
    assert best - 0.01 < left_out < (best + uncorrected) / 2
    assert scores.groups.tolist() == [trial.known[0].author for trial in trials]
    assert scores.sizes[0].tolist() == [3, 3, 1]
    assert "200 authors of others" in scores.basis
    assert fitted.abstention is None


@pytest.mark.parametrize("authors", [5, 20])
def test_faultless_authors_vouch_for_a_ratio_of_sixteen_each(authors):
    trials = trials_of(authors)
    extreme = np.array([9.0 if trial.same else -9.0 for trial in trials])
    # The stored bounds must not hold back the scores from which the new ones are found.
    fitted = fit(trials, extreme, stored=replace(STORED, bounds=Bounds(-1, 1, soft=True)))
    most = math.log10(16 * authors)
    assert (fitted.bounds.low, fitted.bounds.high) == pytest.approx((-most, most), abs=0.011)
    for ratios in (fitted.log10_lr(*measured(extreme)), fitted.validation.log10_lr):
        assert 0.6 * most < np.abs(ratios).min() <= np.abs(ratios).max() < most


@pytest.mark.parametrize("soft", [True, False])
def test_a_population_that_may_not_set_limits_keeps_only_fitted_bounds(soft):
    trials, stored = trials_of(20), replace(STORED, bounds=Bounds(-0.5, 0.5, soft))
    fitted = fit(trials, true_log_odds(trials), stored=stored, sets_limits=False)
    assert (fitted.bounds == stored.bounds) == soft


@cache
def shipped():
    return Bundle.open(find_bundles(None)["english"]).model(GENERAL)


def scorer_for(authors, works=3):
    members = [
        SimpleNamespace(name="", text=text, author=str(author), work=str(number % works))
        for author, own in enumerate(synthetic.authors(200, authors, 3))
        for number, text in enumerate(own)
    ]
    population = SimpleNamespace(name="others", members=members, sets_limits=True)
    return population_scorer(shipped(), population)


def test_a_problems_own_authors_are_not_in_its_cohort(monkeypatch):
    batches, measure = [], Scorer.measure
    monkeypatch.setattr(Scorer, "measure", lambda s, b: batches.append(b) or measure(s, b))
    same = scorer_for(7).ensemble.validation.same
    assert batches[0].allowed.sum(axis=1).tolist() == np.where(same, 18, 15).tolist()


def test_it_takes_enough_authors_with_two_works():
    assert scorer_for(FEWEST_AUTHORS).is_recalibrated
    assert not scorer_for(FEWEST_AUTHORS - 1).is_recalibrated
    assert not scorer_for(FEWEST_AUTHORS, works=1).is_recalibrated
