import math

import numpy as np
from pytest import approx
from sklearn.isotonic import IsotonicRegression

from verifier.ratios.figures import figures, resampled_figures


def test_figures_of_four_problems_worked_by_hand():
    same, log10_lr = np.array([False, True, False, True]), np.array([-1.0, 0.0, 1.0, 2.0])
    # The middle two are out of order, so the best map gives both a ratio of 1, at a bit each.
    assert figures(same, log10_lr) == approx(
        {
            "cllr": math.log2(1.1 * 2 * 11 * 1.01) / 4,
            "cllr_min": 0.5,
            "false_same": 0.5,
            "false_different": 0,
        }
    )


def test_each_resample_has_the_figures_of_its_own_problems():
    random = np.random.default_rng(0)
    same = random.random(120) < 0.3
    log10_lr = (random.normal(size=120) + same).round(1)
    times = random.poisson(1, (20, 120))
    found = resampled_figures(same, log10_lr, times)
    for row, counts in enumerate(times):
        truth, ratios = same.repeat(counts), log10_lr.repeat(counts)
        assert {name: each[row] for name, each in found.items()} == approx(figures(truth, ratios))
        shares = np.where(truth, 0.5 / truth.sum(), 0.5 / (~truth).sum())
        best = IsotonicRegression().fit(ratios, truth, shares).predict(ratios)
        assert found["cllr_min"][row] == approx(shares @ -np.log2(np.where(truth, best, 1 - best)))
