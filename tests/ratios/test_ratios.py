import math
from dataclasses import astuple

import numpy as np
import pytest

from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.ratios.bounds import Bounds
from verifier.ratios.figures import figures


def test_cost_weighs_each_class_alike():
    same, ratios = np.array([True, False, False]), np.log10([3, 1 / 7, 1])
    expected = (math.log2(4 / 3) + (math.log2(8 / 7) + 1) / 2) / 2
    assert figures(same, ratios)["cllr"] == pytest.approx(expected)


def test_least_cost_pools_only_what_is_out_of_order():
    # The middle two are pooled at even odds, and cost one bit each. The outer two cost nothing.
    same = np.array([False, True, False, True])
    assert figures(same, np.array([5.0, 6, 7, 8]))["cllr_min"] == pytest.approx(0.5)
    assert figures(same, np.zeros(4))["cllr_min"] == pytest.approx(1)


def test_an_error_is_a_ratio_of_two_or_more_the_wrong_way():
    same = np.array([True] * 2 + [False] * 4)
    found = figures(same, np.log10([1 / 2.1, 1 / 1.9, 2.1, 1.9, 1, 0.01]))
    assert (found["false_different"], found["false_same"]) == (0.5, 0.25)


def test_faultless_problems_vouch_for_a_ratio_of_their_number():
    same = np.arange(200) < 100
    low, high, _ = astuple(Bounds.fit(same, np.where(same, 3.5, -3.5), independent=20))
    assert (10**-low, 10**high) == pytest.approx((20, 20), rel=0.03)


def test_misleading_problems_lower_the_bound_on_their_side():
    same = np.arange(200) < 100
    low, high, _ = astuple(
        Bounds.fit(same, np.where(np.arange(200) < 110, 3.5, -3.5), independent=40)
    )
    # For one author: 40 hits, against 4 false alarms and one more. Against: 36 hits, and one.
    assert (10**-low, 10**high) == pytest.approx((36, 8), rel=0.03)


def test_problems_that_vouch_for_nothing_allow_no_support():
    bounds = Bounds.fit(np.arange(200) < 100, np.tile([-3.0, 3.0], 100), independent=100)
    assert (10**bounds.low, 10**bounds.high, bounds.soft) == pytest.approx((0.5, 2, True))


def test_hard_bounds_clip_at_the_size_of_the_sample():
    assert Bounds.for_sample(99).apply(np.array([-5, 1.9, 5])) == pytest.approx([-2, 1.9, 2])


def test_soft_bounds_bend_each_side_towards_its_own_limit():
    # Straight up to 0.6 of the limit. At the limit, half of the remaining room is used.
    found = Bounds(-1, 2, soft=True).apply(np.array([-1e9, -1, -0.6, 0, 1.2, 2, 1e9]))
    assert found == pytest.approx([-1, -0.8, -0.6, 0, 1.2, 1.6, 2])


@pytest.mark.parametrize(("soft", "ratio", "odds"), [(False, 1, 1000), (True, 0.6 + 0.96 / 2.8, 0)])
def test_an_ensemble_bounds_its_ratios_and_only_soft_bounds_reach_its_answers(soft, ratio, odds):
    ensemble = Ensemble((), (Combination("mean", (1.0,)),), bounds=Bounds(-1, 1, soft))
    measured, odds = (np.array([[1000 / 1001]]), np.array([100])), odds or 10**ratio
    assert ensemble.log10_lr(*measured) == pytest.approx([ratio])
    assert ensemble.answers(*measured) == pytest.approx([odds / (1 + odds)])
