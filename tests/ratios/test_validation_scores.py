import numpy as np
import pytest
from scipy.stats import binomtest

from verifier.ratios.validation_scores import ValidationScores, validation_of

SAME = np.arange(400) % 2 == 0


def scores(known, unknown, **more):
    """In each of ten groups, one problem in ten with two authors is taken for one."""
    wrong = ~SAME & (np.arange(400) % 20 == 1)
    sizes = np.tile([known, unknown, 1], (400, 1))
    ratios = np.where(SAME | wrong, 1.0, -1.0)
    return ValidationScores(ratios, SAME, sizes, np.arange(400) // 40, "problems", **more)


@pytest.mark.parametrize(
    ("case", "tested_on"),
    [
        ((450, 350), "texts of about this length"),
        ((1400, 1400), "shorter texts than these"),
        ((250, 220), "longer texts than these"),
        ((400, 1400), "cases with a shorter questioned text than this one"),
        ((1400, 400), "cases with less known writing than this one"),
        ((3000, 210), "cases with a longer questioned text and less known writing than this one"),
    ],
)
def test_a_validation_says_how_its_texts_compare_with_the_case(case, tested_on):
    measured = validation_of(scores(400, 400).like(*case, 1))
    assert measured.tested_on == f"{tested_on}, by other writers and perhaps of another kind"
    assert "typically 400 known and 400 questioned words" in measured.basis
    own = "where this case has {:,} and {:,}".format(*case)
    assert (own in measured.basis) == (case != (450, 350))


def test_a_populations_tests_are_said_to_be_on_its_writers():
    measured = validation_of(scores(400, 400, of_population=True).like(400, 400, 1))
    assert measured.tested_on.endswith("by the writers that you gave")


@pytest.mark.parametrize("case", [(400, 190), (190, 5000)])
def test_tests_on_far_longer_texts_are_not_given(case):
    assert scores(400, 400).like(*case, 1) is None


def test_a_kind_whose_texts_are_far_longer_gives_way_to_the_others():
    is_novel, same = np.arange(800) < 400, np.tile(SAME, 2)
    sizes = np.where(is_novel[:, None], [900, 900, 1], [100, 100, 1])
    both = ValidationScores(same * 1.0, same, sizes, same * 1, "", ("", "novels"), is_novel * 1)
    long, short = (both.like(words, words, 1, "novels") for words in (600, 100))
    assert (long.typical, "taken for novels" in long.basis) == ((900, 900), True)
    assert (short.typical, "novels" in short.basis) == ((100, 100), False)


def test_groups_that_agree_give_no_narrower_interval_than_separate_tests_would():
    expected = binomtest(20, 200).proportion_ci(method="wilson")
    found = validation_of(scores(400, 400)).intervals["false_same"]
    assert found == pytest.approx(tuple(expected), abs=1e-4)
