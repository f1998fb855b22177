"""From ratios to probabilities, a tree, its cut and its groups' stability, on made-up matrices."""

from itertools import combinations

import numpy as np
import pytest

from tests.synthetic import write
from verifier.case.routing import Router
from verifier.case.scorer import Scorer
from verifier.tasks.grouping import Grouping, Hierarchy, stability
from verifier.tasks.hands import Hands, centred, terms_of
from verifier.tasks.pairwise import Pairwise


def hands_of(authors, same, different):
    authors = np.array([*authors])
    noise = np.triu(np.random.default_rng(0).normal(0, 0.1, (len(authors),) * 2), 1)
    ratios = np.where(authors[:, None] == authors, same, different) + noise + noise.T
    np.fill_diagonal(ratios, 0)
    return Hands.of(terms_of(Pairwise(ratios, centred(ratios), np.full(len(authors), 600))))


@pytest.mark.parametrize(
    ("authors", "groups"),
    [
        ("aaaaaaaa", [0] * 8),
        ("abcdefgh", [*range(8)]),
        ("cbbaaaadb", [2, 1, 1, 0, 0, 0, 0, 3, 1]),
        ("a" * 60 + "b" * 40, [0] * 60 + [1] * 40),
    ],
)
def test_clear_evidence_gives_the_true_number_of_hands(authors, groups):
    assert Grouping.of(hands_of(authors, 0.8, -0.8)).groups.tolist() == groups


def test_close_pairs_do_not_pass_for_one_hand_though_little_speaks_against_it():
    assert Grouping.of(hands_of("aabbc", 1.7, -0.15)).groups.tolist() == [0, 0, 1, 1, 2]


@pytest.mark.parametrize(("one", "groups"), [(0.8, [0, 0, 1, 1]), (0.9, [0, 0, 0, 0])])
def test_one_hand_takes_more_than_even_odds(one, groups):
    authors = np.repeat([0, 1], 2)
    log_odds = np.where(authors[:, None] == authors, 2.0, -2.0)
    assert Grouping.of(Hands(one, 0.01, log_odds)).groups.tolist() == groups


@pytest.mark.parametrize(("log10_lr", "hands"), [(0.1, 1), (-0.1, 2)])
def test_two_texts_are_one_comparison_at_even_odds(log10_lr, hands):
    ratios = log10_lr * (1 - np.eye(2))
    found = Hands.of(terms_of(Pairwise(ratios, ratios, np.array([500, 500]))))
    assert found.one == pytest.approx(10**log10_lr / (1 + 10**log10_lr))
    assert found.one + found.all_different == pytest.approx(1)
    assert len(set(Grouping.of(found).groups)) == hands


@pytest.mark.parametrize("authors", [1, 2, 5, 8])
def test_a_given_number_of_authors_overrules_the_evidence(authors):
    assert len(set(Grouping.of(hands_of("aaaaaaaa", 1, 0), authors).groups)) == authors


def test_a_join_has_the_mean_probability_across_it():
    # The pairs are ab, ac, ad, bc, bd and cd.
    tree = Hierarchy.of(np.array([0.9, 0.6, 0.1, 0.4, 0.2, 0.3]))
    assert tree.joined.tolist() == [[0, 1], [2, 4], [3, 5]]
    assert tree.heights == pytest.approx([0.9, 0.5, 0.2])
    assert Grouping(tree, 2, tree.groups(2)).weakest() == {0: pytest.approx(0.5)}


def test_centring_leaves_what_least_squares_leaves():
    ratios = np.triu(np.random.default_rng(1).normal(size=(6, 6)), 1)
    pairs, upper = list(combinations(range(6), 2)), np.triu_indices(6, 1)
    design = np.array([[text in pair for text in range(6)] for pair in pairs], float)
    rest = ratios[upper] - design @ np.linalg.lstsq(design, ratios[upper])[0]
    assert centred(ratios + ratios.T)[upper] == pytest.approx(rest)


def test_a_group_near_the_cut_is_unstable_and_so_is_any_if_one_hand_is_likely():
    authors = np.repeat([0, 1, 2], 4)
    log_odds = np.where(authors[:, None] == authors, np.array([5, 5, -0.7])[authors], -5.0)
    groups = Grouping.of(hands := Hands(0, 0, log_odds)).groups
    assert groups.tolist() == authors.tolist()
    firm, _, faint = stability(hands, groups)
    assert (firm, faint < 0.8) == (1, True)
    doubted = Hands(0.3, 0.1, log_odds)
    assert stability(doubted, groups)[0] == pytest.approx(0.3 * 4 / 12 + 0.1 / 4 + 0.6)
    assert stability(doubted, groups, authors=3)[0] == 1


def test_blocks_give_what_one_grid_gives(monkeypatch):
    scorer = Scorer(Router(None).bundle("english").model("general"))
    texts = [scorer.profile(write(200 + number % 3, number)) for number in range(7)]
    monkeypatch.setattr("verifier.tasks.pairwise._BLOCK", 3)
    found = Pairwise.of(scorer, texts)
    own = Scorer.from_texts(scorer.model, texts)
    for each, ratios in ((scorer, found.outside), (own, found.within)):
        whole = each.grid([[text] for text in texts], texts).log10_lr
        assert ratios == pytest.approx(whole * (1 - np.eye(7)), abs=1e-6)
