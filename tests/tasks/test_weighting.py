from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from verifier.ratios.bounds import Bounds
from verifier.tasks.weighting import LeftOut, Scores, Weighting

PRIOR = Weighting.prior(Bounds(), has_cohort=True)


def scores(general, parts=None, passages=None, works=3, words=700):
    general = np.array(general, float)
    parts = np.zeros((*general.shape, 2)) if parts is None else np.array(parts, float)
    passages = np.ones(general.shape[1]) if passages is None else np.array(passages)
    return Scores.of(general, parts, passages, works, np.full(len(general), words))


def left_out(authors, slopes, seed=0, level=0.0):
    """Works whose scores tell their authors as well as these slopes say."""
    random, spreads = np.random.default_rng(seed), np.array([0.05, 0.05, 1])
    own = np.eye(3)[authors][..., None] * slopes * spreads**2
    terms = own + random.normal(size=(len(authors), 3, 3)) * spreads
    inside = scores(terms[..., 2] / np.log(10) + level, terms[..., :2])
    return LeftOut(np.array(authors), inside, inside.without(np.array(authors)))


def test_the_ratios_are_those_of_the_two_formulas():
    general, parts = np.array([0.5, -0.2, 0.1]), [[0.02, 0.01], [0.04, -0.03], [-0.06, 0.02]]
    found = PRIOR.apply(scores([general], [parts]))
    untyped = 20 * np.array(parts)[:, 0] + 0.65 * general * np.log(10)
    p = softmax(untyped + 12 * np.array(parts)[:, 1])
    mean = p @ np.log(10**general / p) - np.log(3)
    inside = np.exp(0.4 + 0.62 * mean) * p.max() ** 1.28 * 3**0.24
    assert 10 ** found.log10_lr[0] == pytest.approx(3 * p * inside)
    assert np.diff(found.untyped[0]) == pytest.approx(np.diff(untyped) / np.log(10))


def test_the_choice_does_not_depend_on_the_evidence_against_someone_else():
    bounded = replace(PRIOR, bounds=Bounds(-1, 1, soft=True))
    high, low = bounded.apply(scores([[1, 0], [-3, -4]])).log10_lr
    assert high[0] - high[1] == pytest.approx(0.65) == low[0] - low[1]
    assert -1 < np.log10(np.mean(10**low)) < -0.6


def test_one_candidates_general_evidence_is_not_lent_to_another():
    parts = [[[-0.3, 0], [0.3, 0]]]
    (ratios,) = PRIOR.apply(scores([[2, -1]], parts)).log10_lr
    assert ratios[0] < ratios[1] < 0


def test_no_odds_among_candidates_pass_a_thousand_to_one():
    (ratios,) = PRIOR.apply(scores([[90, 0, -5]])).log10_lr
    assert ratios[0] > ratios[1] > ratios[2]
    assert 500 < 10 ** ratios[0] / (10 ** ratios[1:]).sum() < 1000


def test_more_works_and_more_words_make_a_score_worth_more():
    def lead(**sizes):
        return -np.diff(PRIOR.apply(scores([[0, 0]], [[[0.01, 0], [0, 0]]], **sizes)).log10_lr)[
            0, 0
        ]

    assert lead(works=6) / lead() == pytest.approx(2**0.4)
    assert lead(words=1400) / lead() == pytest.approx(2**0.25)
    assert lead(works=900, words=10**6) == lead(works=20, words=3000)


def test_the_slopes_are_the_likeliest_under_their_prior():
    works = left_out([0, 1, 2] * 10, [30, 0, 0.5])
    terms = np.dstack([works.inside.parts, works.inside.general * np.log(10)])

    def loss(slopes):
        fit = log_softmax(terms @ slopes, axis=1)[np.arange(30), works.authors].sum()
        return np.square((slopes - [20, 12, 0.65]) / [5, 8, 0.2]).sum() / 2 - 0.7 * fit

    expected = minimize(loss, PRIOR.slopes, bounds=[(0, None)] * 3, tol=1e-12).x
    assert PRIOR.fit(works).slopes == pytest.approx(expected, rel=0.01, abs=0.01)


def test_many_works_overrule_the_prior():
    slopes = PRIOR.fit(left_out([0, 1, 2] * 1000, [25, -10, 0.3])).slopes
    assert slopes == pytest.approx([25, 0, 0.3], rel=0.15, abs=1e-6)


def test_one_candidates_works_cannot_calibrate_a_choice():
    assert PRIOR.fit(left_out([0] * 30, [60, 60, 3])).slopes.tolist() == PRIOR.slopes.tolist()


def test_the_offset_undoes_a_general_model_that_leans_one_way():
    offsets = [PRIOR.fit(left_out([0, 1, 2] * 200, [17, 12, 1], 0, n)).offset for n in (0, 1)]
    assert offsets[0] - offsets[1] == pytest.approx(0.62 * np.log(10), rel=0.05)


def test_the_choice_is_even_halfway_between_a_prolific_candidate_and_another():
    # With 4 passages in 5, the first candidate's works score 0.2 * 0.3, and the other's -0.8 * 0.3.
    def at(*values):
        parts = [[[value, 0], [-value, 0]] for value in values]
        return scores(np.zeros((len(values), 2)), parts, [4, 1])

    authors, inside = np.array([0, 1] * 200), at(*[0.06, -0.24] * 200)
    fitted = PRIOR.fit(LeftOut(authors, inside, inside.without(authors)))
    assert np.diff(fitted.apply(at(-0.09)).log10_lr)[0, 0] == pytest.approx(0, abs=0.02)


def test_a_candidate_is_taken_out_of_each_row():
    found = scores([[1, 2, 3], [4, 5, 6]], passages=[1, 2, 6]).without(np.array([0, 1]))
    assert found.general.tolist() == [[2, 3], [4, 6]]
    assert found.shares == pytest.approx(np.array([[2 / 8, 6 / 8], [1 / 7, 6 / 7]]))


def test_a_candidate_with_no_work_left_out_is_no_part_of_the_calibration():
    works = left_out([0, 1] * 10, [20, 12, 1])
    other = works.inside._replace(general=works.inside.general + np.array([0, 0, 5]))
    assert PRIOR.fit(works._replace(inside=other)).slopes == pytest.approx(PRIOR.fit(works).slopes)


def test_a_prolific_candidates_works_count_for_the_mean_number():
    works, prior = left_out([0, 1], [20, 12, 1]), replace(PRIOR, kept=np.zeros(2))
    works = works._replace(inside=works.inside._replace(shares=works.inside.shares * 0))
    # Nine copies of one work and one of another have a mean of five.
    uneven = prior.fit(works.only(np.array([0] * 9 + [1]))).slopes
    terms = np.dstack([works.inside.parts, works.inside.general * np.log(10)])[:, :2]

    def loss(slopes):
        fit = log_softmax(terms @ slopes, axis=1).diagonal() @ [5, 1]
        return np.square((slopes - [20, 12, 0.65]) / [5, 8, 0.2]).sum() / 2 - 0.7 * fit

    assert uneven == pytest.approx(minimize(loss, PRIOR.slopes, tol=1e-12).x, rel=0.002)
