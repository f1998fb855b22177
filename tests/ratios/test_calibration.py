import math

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
