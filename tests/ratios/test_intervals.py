import numpy as np
import pytest

from verifier.ratios import intervals
from verifier.ratios.intervals import bootstrap
from verifier.ratios.validation_scores import ValidationScores, validation_of

VALUES = np.random.default_rng(0).normal(size=400)


def interval(values, groups):
    return bootstrap(lambda times: {"mean": times @ values / times.sum(1)}, groups, 2000)["mean"]


@pytest.mark.parametrize("copies", [1, 5])
def test_a_means_interval_is_that_of_theory_however_often_a_group_repeats_itself(copies):
    found = interval(VALUES.repeat(copies), np.arange(400).repeat(copies) * 7)
    error = 1.96 * VALUES.std() / 20
    assert found == pytest.approx((VALUES.mean() - error, VALUES.mean() + error), abs=0.008)


def test_the_memory_limit_changes_nothing(monkeypatch):
    whole = interval(VALUES, np.arange(400))
    monkeypatch.setattr(intervals, "_COUNTS_AT_ONCE", 400 * 7)
    assert interval(VALUES, np.arange(400)) == pytest.approx(whole)


@pytest.mark.parametrize(("groups", "most"), [(30, 3 / 30), (3, 3 / 60)])
def test_an_error_that_was_never_seen_is_bounded_by_the_rule_of_three(groups, most):
    same, sizes = np.arange(120) % 2 == 0, np.ones((120, 3), int)
    scores = ValidationScores(same * 2.0 - 1, same, sizes, np.arange(120) % groups, "")
    assert validation_of(scores).intervals["false_same"] == pytest.approx((0, most))
