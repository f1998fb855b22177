import math

import numpy as np
import pytest

from verifier.ratios.logistic import fit_logistic


def fit(design, targets, weights=1.0, penalties=0.0, lowest=-np.inf, start=0.0):
    design, start = np.array(design, float), np.full(len(design[0]), start)
    return fit_logistic(lambda p: (design @ p, design), start, targets, weights, penalties, lowest)


@pytest.mark.parametrize("start", [0.0, 30.0, -30.0])
def test_a_two_by_two_table_gives_its_odds_and_its_odds_ratio(start):
    design, same = [[1, 0], [1, 0], [1, 1], [1, 1]], np.array([True, False, True, False])
    found = fit(design, same, np.array([1.0, 4, 3, 2]), start=start)
    assert found == pytest.approx([math.log(1 / 4), math.log(6)], abs=1e-5)


def test_a_parameter_that_the_data_say_nothing_about_stays():
    assert fit([[1, 0]], np.array([0.75]), start=2.0) == pytest.approx([math.log(3), 2], abs=1e-5)


@pytest.mark.parametrize("seed", range(10))
def test_only_a_bound_stops_the_loss_from_falling(seed):
    random = np.random.default_rng(seed)
    design = random.normal(size=(200, 6)) + random.normal(size=(200, 1))
    same = design @ random.normal(size=6) + random.logistic(size=200) > 0
    lowest = random.permutation([-np.inf, -np.inf, 0, 0, 0.5, -0.5])
    weights, penalties = random.random(200), random.random(6)
    found = fit(design, same, weights, penalties, lowest, start=1.0)
    slopes = (weights * (1 / (1 + np.exp(-design @ found)) - same)) @ design + penalties * found
    is_held = np.isclose(found, lowest)
    assert (found >= lowest).all()
    assert (slopes[is_held] > 0).all()
    assert slopes[~is_held] == pytest.approx(0, abs=1e-4)
