import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.conditions import APART, Conditions

# One condition, which is a distance: it runs from 0 to 4, is usually 1, and is far from 3 on.
ARRAYS = ([0], [4], [0.1, -0.2], [math.log(2), math.log(3)], [math.log(0.5), 0], [1], [3])
CONDITIONING = ConditionCalibrator(Conditions(unseen=True), *map(np.array, ARRAYS))


def apply(log_odds, distance, words=180):
    return CONDITIONING.apply(np.array([log_odds]), np.array([words]), np.array([[distance]]))[0]


@pytest.mark.parametrize(("widest", "expected"), [(4, (2, 3.9)), (1, (1, 2))])
def test_a_population_only_widens_how_far_the_sides_may_differ(widest, expected):
    stored = replace(CONDITIONING, conditions=Conditions(near=("style",)), apart=(1, 2))
    plain = np.zeros((41, APART + 1))
    plain[:, APART] = np.linspace(0, widest, 41)
    assert stored.used_to(plain).apart == pytest.approx(expected)


def test_the_shift_the_gain_and_the_length():
    assert apply(-1.3, 0) == pytest.approx((-1.3 + 0.3) * 2 / 3 * 0.9)
    assert apply(-1.3, 2, words=20) == pytest.approx((-1.3 + 0.1) * 2 * 0.5)


def test_evidence_for_one_author_has_a_gain_of_its_own():
    assert apply(0.7, 0) == pytest.approx((0.7 + 0.3) * 2 / 3 * 0.9 * 0.5)


def test_a_far_case_gets_no_support_for_one_author_but_stays_in_order():
    ratios = [math.exp(apply(log_odds, 3)) for log_odds in (1, 5, 50)]
    assert 1 < ratios[0] < ratios[1] < ratios[2] < 2
    assert math.exp(apply(5, 2.5)) > 2
    assert apply(-5, 3) < -math.log(100)


def test_a_condition_counts_no_further_than_the_range_that_was_fitted():
    assert apply(-1.3, 40) == pytest.approx((-1.3 - 0.1) * 6 * 0.9)
    assert apply(-1.3, -40) == pytest.approx(apply(-1.3, 0))


@pytest.mark.parametrize(("distance", "most"), [(0, 1e4), (2, 1e4), (2.5, 8), (3, 2), (9, 2)])
def test_the_largest_ratio_falls_with_novelty(distance, most):
    assert math.exp(apply(1e9, distance)) == pytest.approx(most, rel=1e-3)


def test_one_far_distance_puts_a_case_out_of_distribution():
    # The first condition is no distance, so it may be anything.
    two = replace(CONDITIONING, low=np.zeros(3), near=np.array([1.0, 10]), far=np.array([3.0, 20]))
    cases = np.array([[99, 2.9, 19], [0, 3, 0], [0, 0, 20], [0, -99, -99]])
    assert two.is_out_of_distribution(cases).tolist() == [False, True, True, False]


@pytest.fixture(scope="module")
def world():
    """The first learner's log-odds are true but for a shift by the first condition.

    The second learner points the wrong way, and the other two conditions are distances.
    """
    random = np.random.default_rng(0)
    same, conditions = np.arange(20_000) % 2 == 0, random.uniform(-1, 1, (20_000, 3))
    truth = random.normal(np.where(same, 2, -2), 2)
    logits = np.column_stack([truth + conditions[:, 0] + 0.5, random.normal(-1.0 * same)])
    return SimpleNamespace(same=same, conditions=conditions, truth=truth, logits=logits)


def fit(world, logits=None, shares=None, words=10**6):
    count, kinds = len(world.same), Conditions(gaps=("style",))
    return ConditionCalibrator.fit(
        kinds,
        world.logits if logits is None else logits,
        np.full(count, words),
        world.conditions,
        world.conditions[: count // 2] / 2,
        world.same,
        np.ones(count) if shares is None else shares,
    )


def calibrated(world, logits=None, words=10**6, **options):
    weights, calibrator = fit(world, logits, words=words, **options)
    pooled = (world.logits if logits is None else logits) @ weights
    shift, scale = calibrator.line(np.full(len(pooled), words), world.conditions)
    return (pooled + shift) * scale


@pytest.fixture
def unpenalised(monkeypatch):
    monkeypatch.setattr("verifier.ratios.conditioning._PENALTIES", (1e-3, 1e-3, 0.05))


@pytest.mark.parametrize("words", [20, 10**6])
def test_the_fit_recovers_the_true_ratios(world, words, unpenalised):
    assert np.abs(calibrated(world, words=words) - world.truth).mean() < 0.2


def test_no_learner_counts_backwards(world, unpenalised):
    assert fit(world)[0] == pytest.approx([1, 0], abs=0.1)


def test_shares_weigh_the_problems(world):
    tilted = calibrated(world, shares=np.where(world.same, math.e, 1))
    assert (tilted - world.truth).mean() == pytest.approx(1, abs=0.15)


def test_the_fit_is_the_least_of_its_penalised_loss(world):
    logits = world.logits * np.exp(world.conditions[:, 1:2])
    weights, calibrator = fit(world, logits)
    terms = calibrator.terms(world.conditions)

    def loss(parameters):
        w, shifts, gains = np.split(parameters, [2, 6])
        z = (logits @ w + terms @ shifts) * np.exp(terms @ gains)
        squares = 1e-3 * w @ w + 0.02 * shifts[1:] @ shifts[1:] + 0.05 * gains @ gains
        return np.log1p(np.exp(np.where(world.same, -z, z))).mean() + squares / 2

    best = np.concatenate([weights, calibrator.shifts, calibrator.gains])
    assert calibrator.gains[2] < -0.1
    for step in np.delete(0.01 * np.eye(len(best)), 1, axis=0):
        assert loss(best) < min(loss(best + step), loss(best - step))


def test_one_plain_problem_in_forty_is_out_of_distribution(world):
    calibrator = fit(world)[1]
    far = calibrator.is_out_of_distribution(world.conditions[:10_000] / 2)
    assert far.mean() == pytest.approx(0.025, abs=0.002)
