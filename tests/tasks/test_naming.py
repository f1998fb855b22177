import numpy as np
import pytest

from verifier import VerifierError
from verifier.tasks.decision import Prior


def ruled(ratios, outsider=0.5, **weights):
    return Prior.of(list("ABCDEF")[: len(ratios)], weights, outsider).rule(np.log10(ratios))


def test_probabilities_follow_bayes():
    # Priors of 0.6, 0.2 and 0.2 times ratios of 1, 12 and 1 give 0.6, 2.4 and 0.2.
    ruling = ruled([1, 12], outsider=0.2, a=3)
    assert ruling.probabilities == pytest.approx([0.1875, 0.75])
    assert ruling.someone_else == pytest.approx(0.0625)
    assert (ruling.order, ruling.is_named) == ([1, 0], True)


@pytest.mark.parametrize(
    ("ratios", "options", "why"),
    [
        ([100, 60], {}, "does not beat B"),
        ([1.9, 0.01], {"outsider": 0.01}, "does not beat someone else"),
        ([0.4, 0.01], {}, "points to someone else"),
        ([5, 2, 2, 2], {}, "less probable than all the others"),
        ([3, 3], {"A": 1000}, "does not beat B"),
    ],
)
def test_nobody_is_named_without_beating_everyone(ratios, options, why):
    ruling = ruled(ratios, **options)
    assert not ruling.is_named
    assert why in ruling.verdict


def test_a_closed_set_needs_only_the_margin():
    ruling = ruled([0.3, 0.1], outsider=0)
    assert ruling.is_named
    assert (ruling.probabilities[0], ruling.someone_else) == pytest.approx((0.75, 0))


@pytest.mark.parametrize(
    "options", [{"outsider": 1}, {"outsider": np.nan}, {"A": 0}, {"A": np.inf}, {"Z": 1}]
)
def test_an_impossible_prior_is_refused(options):
    with pytest.raises(VerifierError, match="prior"):
        ruled([1, 1], **options)
