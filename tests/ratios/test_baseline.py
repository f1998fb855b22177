import math
from dataclasses import replace

import numpy as np
import pytest

from verifier.ratios.baseline import BaselineCalibrator
from verifier.ratios.calibration import LengthCalibrator

# Its line is 2 x excess - 3, whatever the length.
CALIBRATOR = BaselineCalibrator(
    LengthCalibrator(2, -3, 0, 1e9), -2, share=0.5, usual=0, spread=1, longest=1000, shortest=150
)


def log_odds(score, known, words=600, calibrator=CALIBRATOR):
    conditions = calibrator.alone(np.array([[score, known, 450]]))
    return calibrator.apply(np.array([score]), np.array([words]), conditions)[0]


def of_class(scores, suspects=0, earlier=-2.0):
    features = np.array([[score, -2, 450] for score in scores])
    is_suspect = np.arange(len(scores)) < suspects
    return CALIBRATOR.in_class(features, np.full(len(scores), earlier), is_suspect)[0, 2:].tolist()


def test_a_formal_writer_needs_a_higher_score():
    # 450 known words count 3 to 1 against the typical -2, so a known score of 2 is a level of 1.
    assert log_odds(4, known=2) == pytest.approx(2 * (4 - 0.5) - 3)
    assert log_odds(4, known=-2) == pytest.approx(2 * (4 + 1) - 3)


def test_a_plain_writer_does_not_need_a_lower_one():
    assert log_odds(1, known=-8) == log_odds(1, known=-2)


def test_a_score_that_the_known_texts_have_too_is_no_evidence():
    assert log_odds(8, known=8) == 0
    assert log_odds(8.5, known=8) == pytest.approx(1)


def test_short_texts_count_for_less_and_very_long_ones_for_no_more():
    wary = replace(CALIBRATOR, short_margin=0.8)
    assert [log_odds(2, -2, n, wary) for n in (150, 300)] == pytest.approx([3 - 1.6, 3 - 0.4])
    assert log_odds(2, -2, 5000, wary) == log_odds(2, -2, 1000, wary)


def test_the_class_can_only_raise_the_bar():
    assert of_class([-0.5] * 10, earlier=1) == [1, pytest.approx(0.125)]
    assert of_class([-0.5] * 10) == [-2, 0.5]
    assert of_class([-5] * 10, earlier=-6) == [-2, 0]
    assert of_class([-0.5] * 7, earlier=1) == [-2, 0]


def test_those_who_used_a_model_cannot_hide_each_other():
    assert of_class([6] * 10 + [-1] * 10, suspects=10) == [-2, 0]
    assert of_class([6] * 20 + [1] * 10, suspects=20) == [-2, 0]
    assert of_class([1] * 30) == [-2, CALIBRATOR.spread]


def test_fitted_ratios_are_those_of_the_distributions():
    # Honest scores are N(-1, 1) and the others N(1, 1), so the true log ratio is 2 x score.
    chance, labels = np.random.default_rng(0), np.arange(20_000) % 2 == 1
    known = chance.normal(-1, 0.01, len(labels))
    features = np.column_stack([chance.normal(2 * labels - 1.0), known, np.full(len(labels), 450)])
    fitted = BaselineCalibrator.fit(
        features, np.full(len(labels), 600), labels, 1.0 + 0 * known, labels
    )
    expected = fitted.length.ceiling * 12 / 13 * math.tanh(2 / (fitted.length.ceiling * 12 / 13))
    assert log_odds(1, -1, calibrator=fitted) == pytest.approx(expected, abs=0.1)
    assert fitted.spread == pytest.approx(1, abs=0.03)
