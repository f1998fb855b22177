import math
from dataclasses import astuple

import numpy as np
import pytest

from verifier.model.combination import Combination
from verifier.ratios.calibration import LengthCalibrator
from verifier.training.stacking.band import fit_band

RANDOM = np.random.default_rng(0)
LABELS = np.arange(20_000) % 2 == 0


def test_it_recovers_the_likelihood_ratio_of_two_normal_classes():
    # For means of 4 and 2 and an SD of 1, the log likelihood ratio is 2x - 6.
    scores, words = RANDOM.normal(2 + 2 * LABELS), np.full(len(LABELS), 1000)
    fitted = LengthCalibrator.fit(scores, words, LABELS, np.ones(len(LABELS)), support=10_000)
    assert fitted.apply(np.array([2.5, 3, 4]), words[:3], None) == pytest.approx(
        [-1, 0, 2], abs=0.1
    )


def test_length_and_the_bound():
    calibration = LengthCalibrator(slope=2, bias=-1, half_length=100, ceiling=3)
    answers = calibration.apply(np.array([2.0, 1e6]), np.array([100, 100]), None)
    assert answers == pytest.approx([2 * math.tanh(1.5 / 2), 2])


def test_a_band_is_kept_only_where_silence_pays():
    answers = np.array([0.9, 0.1] * 4 + [0.49, 0.51])
    right = answers > 0.5
    assert fit_band(answers, right) is None
    band = fit_band(answers, np.append(right[:-2], [True, False]))
    assert 0.1 < band.low <= 0.49 < 0.51 <= band.high < 0.9


@pytest.mark.parametrize(
    ("combiner", "odds"),
    [("mean", 0.4 / 0.6), ("median", 0.25), ("geometric", 0.4 / 0.6), ("logistic", 0.25)],
)
def test_combiners(combiner, odds):
    scores = [0.2, 0.2, 0.8, 0.99] if combiner != "geometric" else [0.2, 0.4, 0.8, 0.99]
    log_odds = Combination(combiner, (1.0, 1.0, 1.0, 0.0)).log_odds(np.array([scores]))
    assert log_odds == pytest.approx([math.log(odds)])


def test_it_finds_the_length_at_which_evidence_counts_half():
    random = np.random.default_rng(1)
    scores, words = random.normal(0, 3, 20_000), random.choice([30, 200, 3000], 20_000)
    labels = scores * words / (words + 200) + random.logistic(size=20_000) > 0
    fitted = LengthCalibrator.fit(scores, words, labels, np.ones(20_000), support=9_999)
    assert astuple(fitted) == pytest.approx((1, 0, 200, math.log(10_000)), abs=0.06)


def test_separable_classes_get_platts_odds():
    labels, words = LABELS[:18], np.full(18, 10**9)
    fitted = LengthCalibrator.fit(labels * 2.0 - 1, words, labels, np.ones(18), support=9)
    assert (fitted.slope, fitted.bias) == pytest.approx((math.log(10), 0), abs=1e-4)


def test_scores_that_point_backwards_keep_their_order():
    labels, words = LABELS[:18], np.full(18, 1000)
    fitted = LengthCalibrator.fit(2 - 4.0 * labels, words, labels, np.ones(18), support=9)
    assert fitted.slope == pytest.approx(0.1 / 2)
