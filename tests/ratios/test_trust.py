import numpy as np
import pytest

from verifier.case.scorer import Evidence
from verifier.ratios.trust import Trust


def trust_at(distances, is_wrong):
    conditions = distances[:, None]
    fitted = Trust.fit(np.zeros(1), np.ones(1), conditions, is_wrong, np.ones(len(distances)))
    return fitted.apply(conditions)


@pytest.mark.parametrize("wrong", [2.5, 0], ids=["wrong ones far", "wrong ones near"])
def test_trust_falls_with_distance_over_the_furthest_right_cohorts(wrong):
    distances = np.append(np.linspace(0, 1, 101), np.full(100, wrong))
    trust = trust_at(distances, np.arange(201) > 100)
    assert trust[[0, 75, 87, 95, 100]] == pytest.approx([1, 1, 0.4, 0, 0], abs=1e-6)


def test_the_ratio_alone_makes_up_the_rest():
    ones = np.ones(3)
    own = Evidence(ones, 2 * ones, 0.99 * ones, ones, ones, ones, np.array([1, 0.25, 0]))
    mixed = own.beside(np.array([-9.0, -2, -1]))
    # A quarter of 100/101 and three quarters of 1/101 are 103/404.
    assert mixed.answers == pytest.approx([0.99, 103 / 404, 1 / 11])
    assert mixed.log10_lr == pytest.approx([2, np.log10(103 / 301), -1])
    assert mixed.trust == pytest.approx([1, (np.log10(103 / 301) + 2) / 4, 0])
