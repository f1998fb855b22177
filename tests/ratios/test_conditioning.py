import math

import numpy as np
import pytest

from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.conditions import Conditions

# One condition, which is a distance: it runs from 0 to 4, is usually 1, and is far from 3 on.
ARRAYS = ([0], [4], [0.1, -0.2], [math.log(2), math.log(3)], [math.log(0.5), 0], [1], [3])
CONDITIONING = ConditionCalibrator(Conditions(unseen=True), *map(np.array, ARRAYS))


def apply(log_odds, distance, words=180):
    return CONDITIONING.apply(np.array([log_odds]), np.array([words]), np.array([[distance]]))[0]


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
