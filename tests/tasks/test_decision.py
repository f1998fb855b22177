import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier import VerifierError
from verifier.tasks.decision import Prior


def ruled(ratios, outsider=0.5, **weights):
    return Prior.of(list("ABCDEF")[: len(ratios)], weights, outsider).decide(np.log10(ratios))


def test_probabilities_follow_bayes():
    # Priors of 0.6, 0.2 and 0.2 times ratios of 1, 12 and 1 give 0.6, 2.4 and 0.2.
    ruling = ruled([1, 12], outsider=0.2, a=3)
    assert ruling.probabilities == pytest.approx([0.1875, 0.75])
    assert ruling.someone_else == pytest.approx(0.0625)
    assert (ruling.order, ruling.named) == ([1, 0], "B")


@pytest.mark.parametrize(
    ("ratios", "options", "why"),
    [
        ([100, 60], {}, "does not beat B"),
        ([1.9, 0.01], {"outsider": 0.01}, "does not beat someone else"),
        ([0.4, 0.01], {}, "points to someone else"),
        ([5, 2, 2, 2], {}, "less probable than all the others"),
        ([3, 3], {"A": 1000}, "does not beat B"),
        ([11.9, 0.01], {}, "someone else is still too probable"),
    ],
)
def test_nobody_is_named_without_beating_everyone(ratios, options, why):
    ruling = ruled(ratios, **options)
    assert ruling.named is None
    assert why in ruling.verdict


def test_typography_alone_gives_no_name():
    prior, ratios = Prior.of(list("ABC"), {}, 0), np.log10([50, 1, 2])
    assert prior.decide(ratios, np.log10([4.1, 2, 1])).named == "A"
    doubted = prior.decide(ratios, np.log10([3.9, 2, 1]))
    assert (doubted.named, doubted.order) == (None, [0, 2, 1])
    assert "beats B only by typography" in doubted.verdict


def test_a_closed_set_needs_only_the_margin():
    ruling = ruled([0.3, 0.1], outsider=0)
    assert ruling.named == "A"
    assert (ruling.probabilities[0], ruling.someone_else) == pytest.approx((0.75, 0))


@pytest.mark.parametrize(
    "options", [{"outsider": 1}, {"outsider": np.nan}, {"A": 0}, {"A": np.inf}, {"Z": 1}]
)
def test_an_impossible_prior_is_refused(options):
    with pytest.raises(VerifierError, match="prior"):
        ruled([1, 1], **options)


@given(
    st.lists(st.floats(-3, 3), min_size=2, max_size=6),
    st.sampled_from([0, 0.2, 0.9]),
    st.floats(0.1, 10),
)
def test_a_name_is_given_exactly_when_the_printed_rule_says(log10_lr, outsider, weight):
    ratios = [10**each for each in log10_lr]
    weights = [weight, *[1] * (len(ratios) - 1)]
    odds = [r * w / sum(weights) * (1 - outsider) for r, w in zip(ratios, weights, strict=True)]
    deserving = [
        "ABCDEF"[n]
        for n, own in enumerate(ratios)
        if all(own >= 2 * other for other in [*ratios[:n], *ratios[n + 1 :], bool(outsider)])
        and odds[n] > sum(odds) - odds[n] + outsider
        and odds[n] >= 6 * outsider
    ]
    decision = ruled(ratios, outsider, A=weight)
    assert decision.named == next(iter(deserving), None)
    assert decision.probabilities == pytest.approx(np.array(odds) / (sum(odds) + outsider))


@pytest.mark.parametrize(("ratio", "named"), [(1.99, None), (2.01, "A")])
def test_the_margin_is_two_to_one(ratio, named):
    assert ruled([ratio, 1], outsider=0).named == ruled([ratio, 0.01], 0.01).named == named


def test_the_others_share_the_prior_of_a_candidate_who_is_taken_off():
    prior = Prior.of(list("ABC"), {"C": 3}, 0.2).without(0)
    assert prior.by_author == pytest.approx({"B": 0.2, "C": 0.6})


def test_a_bound_too_low_for_a_name_is_warned_of():
    # The leader's prior odds against someone else are 0.25 to 0.5, so 6 to 1 takes a ratio of 12.
    prior = Prior.of(list("AB"), {}, 0.5)
    assert [len(list(prior.out_of_reach(highest))) for highest in (11.9, 12.1)] == [1, 0]
