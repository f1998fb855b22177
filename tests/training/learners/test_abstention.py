import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.model.abstention import Band
from verifier.ratios.metrics import c_at_1
from verifier.support.errors import VerifierError
from verifier.training.learners.abstention import ABSTENTIONS, fit_abstention

pytestmark = pytest.mark.filterwarnings("error")


def fit(kind, scores, labels):
    return fit_abstention(
        kind, np.array(scores), np.empty((len(scores), 0)), np.array(labels, bool)
    )


def test_none_and_fixed_ignore_the_data():
    assert fit("none", [0.45, 0.9], [1, 1]) is None
    assert fit("fixed", [0.45, 0.9], [0, 1]) == Band(0.4, 0.6)


def test_the_band_ends_halfway_between_the_mistakes_and_the_next_scores():
    band = fit("band", [0.1, 0.2, 0.3, 0.45, 0.55, 0.7, 0.8, 0.9], [0, 0, 0, 1, 0, 1, 1, 1])
    # The cuts 0.375 and 0.625 are equally accurate; either leaves one mistake 0.05 outside.
    assert (band.low, band.high) in [
        pytest.approx((0.3125, 0.5625)),
        pytest.approx((0.4375, 0.6875)),
    ]


def test_the_band_covers_the_gap_between_a_shifted_threshold_and_one_half():
    assert fit("band", [0.4, 0.6, 0.7, 0.8, 0.9], [0, 0, 0, 1, 1]) == Band(0.5, 0.75)


@pytest.mark.parametrize("kind", ["band", "classifier"])
def test_a_rule_that_gains_nothing_is_dropped(kind):
    assert fit(kind, [0.1, 0.4, 0.6, 0.9], [0, 0, 1, 1]) is None
    assert fit(kind, [0.1] * 10 + [0.9] * 10, [0] * 10 + [1] * 9 + [0]) is None


def test_the_classifier_finds_the_feature_that_betrays_mistakes():
    labels = np.arange(60) % 2 == 0
    short_text = np.arange(60) < 12
    scores = np.where(labels != short_text, 0.9, 0.1)
    doubt = fit_abstention("classifier", scores, short_text[:, None] * 1.0, labels)
    answers = doubt.apply(np.array([0.9, 0.1, 0.9, 0.1]), np.array([[1.0], [1], [0], [0]]))
    assert answers.tolist() == [0.5, 0.5, 0.9, 0.1]


@pytest.mark.parametrize("kind", ["band", "classifier"])
@given(st.lists(st.tuples(st.integers(0, 20), st.booleans()), max_size=30))
def test_rules_only_withdraw_answers_and_only_for_gain(kind, rows):
    scores = np.array([score / 20 for score, _ in rows])
    labels = np.array([label for _, label in rows], bool)
    if rule := fit(kind, scores, labels):
        answers = rule.apply(scores, np.empty((len(rows), 0)))
        assert ((answers == scores) | (answers == 0.5)).all()
        assert c_at_1(labels, answers) > c_at_1(labels, scores)


def test_an_unknown_kind_is_refused_with_the_choices():
    with pytest.raises(VerifierError, match=", ".join(ABSTENTIONS)):
        fit("never", [0.1], [0])
