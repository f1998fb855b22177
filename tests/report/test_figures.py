import math
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from verifier.report.charts import Axis, Tippett
from verifier.report.comparison import posterior
from verifier.report.figures import hundredths, level, percent, ratio, signed
from verifier.report.text_map import apart


def test_rounding_never_strengthens_a_claim():
    values = (1, 1.999, 2, 9.99, 10, 99.9, 1234, 1 / 9.99)
    assert [ratio(math.log10(v)) for v in values] == [
        "1",
        "1.9",
        "2",
        "9.9",
        "10",
        "99",
        "1,200",
        "9.9",
    ]
    assert [level(math.log10(v)) for v in values] == [0, 0, 1, 1, 2, 2, 3, -1]
    assert [*map(hundredths, (0.996, -1.999, 0.526, 1.004))] == [0.99, -1.99, 0.53, 1]
    # The scale prints 0.3 as the start of weak support, which is a ratio of 2.
    assert [*map(hundredths, (0.298, -0.3005, 0.302))] == [0.29, -0.29, 0.3]
    shares = (0, 0.0002, 0.004, 0.5, 0.996, 0.9999)
    assert [*map(percent, shares)] == ["0%", "under 0.1%", "0.4%", "50%", "99.6%", "over 99.9%"]
    assert [signed(v) for v in (-0.001, -1.5, 0.25)] == ["0.00", "−1.50", "+0.25"]


def test_priors_follow_bayes():
    assert posterior(1, 2, 1) == approx(10 / 11)
    assert posterior(1, 1000, 2) == approx(100 / 1099)
    assert posterior(9, 10, -1) == approx(9 / 19)


@pytest.mark.parametrize(("case", "same", "different"), [(0.5, 2, 1), (-0.5, 1, 3)])
def test_the_tippett_plot_counts_each_class(case, same, different):
    ratios = np.array([-0.7, 0.5, 2.0, -2.0, -1.0, -0.5, 0.9])
    plot = Tippett(ratios, np.arange(7) < 3, case)
    assert plot.tallies(case) == [(same, 3), (different, 4)]
    at_even = np.abs(plot.grid).argmin()
    assert (plot.shares["same"][at_even], plot.shares["different"][at_even]) == (1 / 3, 1 / 4)


@pytest.mark.parametrize(
    ("right", "wrong", "case", "confirmed"),
    [(60, 1, 1, True), (60, 1, -1, True), (20, 10, 1, False), (3, 0, 1.5, False)],
)
def test_a_ratio_is_confirmed_only_by_counts_in_its_proportion(right, wrong, case, confirmed):
    reached = np.append(np.arange(100) < right, np.arange(100) < wrong)
    plot = Tippett(reached * case * 1.1, (np.arange(200) < 100) == (case > 0))
    assert plot.bears_out(case) == confirmed


def test_an_axis_places_values_and_finds_round_ticks():
    axis = Axis.around_zero([0.2, -1.7], 100, 0)
    assert (axis(-2), axis(1), axis(9), axis.ticks()) == (100, 25, 0, [-2, -1, 0, 1, 2])
    assert Axis(0, 2300, 0, 1).ticks() == [0, 500, 1000, 1500, 2000]


def test_marks_in_one_place_are_drawn_apart_and_others_stay():
    places = np.array([[100, 100], [100, 100], [102, 100], [300, 50.0]])
    drawn = apart(places)
    assert min(math.dist(*pair) for pair in combinations(drawn, 2)) > 15
    assert drawn == approx(places, abs=17)
    assert drawn[3] == approx(places[3], abs=0.1)
