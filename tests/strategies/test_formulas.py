"""Each strategy on an example small enough to work out without it."""

import math
from collections import Counter
from statistics import NormalDist, fmean, pstdev

import numpy as np
import pytest
from pytest import approx

from tests.synthetic import case, write
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.contrast import Contrast
from verifier.strategies.divergence import Divergence
from verifier.strategies.fine_grained import FineGrained
from verifier.strategies.frery import Frery, attributes
from verifier.strategies.impostors import Impostors, round_score
from verifier.strategies.likelihood import Likelihood
from verifier.strategies.robust import Robust
from verifier.strategies.similarity import Similarity
from verifier.strategies.topic import Topic, overlap
from verifier.strategies.universum import Universum
from verifier.text.document import Document

COHORT = ["a a b c", "a b b b c", "c c a", "b c c c a a"]
KNOWN, UNKNOWN = ["a a a b", "a a c"], "a a a b c"


def features(strategy, known=KNOWN, unknown=UNKNOWN, cohort=COHORT):
    batch = Batch(
        [case(known, unknown)], Reference.of(map(Document, cohort)).tabulate(strategy.tables)
    )
    return strategy.features(batch)[0].tolist()


def rates(text):
    return np.array([Counter(text.split())[word] / len(text.split()) for word in "abc"])


def s_norm(score):
    """`score(known, unknown)`, as a z-score from each side."""
    direct = fmean(score(text, UNKNOWN) for text in KNOWN)
    from_known = [fmean(score(text, other) for text in KNOWN) for other in COHORT]
    from_unknown = [score(other, UNKNOWN) for other in COHORT]
    return fmean((direct - fmean(side)) / pstdev(side) for side in (from_known, from_unknown))


def test_robust():
    # X = abcd bcde, and Y = abcd bcdx cdxy: p = 1, q = 2, r = 1, so J1 = 3/4 and J2 = 2/4.
    assert features(Robust(), "abcdxy", "abcde") == approx(
        [3 / 4 * (1 / 2) / 2, 2 / 4 * (2 / 3) / 3, (1 / 6 + 1 / 2) / 2, (-1 / 6 + 2 / 3) / 3]
    )


def test_similarity():
    roots = np.sqrt([rates(text) for text in COHORT])

    def point(text):
        z = (np.sqrt(rates(text)) - roots.mean(0)) / (roots.std(0) + roots.std(0).mean() / 5)
        return z / np.linalg.norm(z)

    assert features(Similarity("word:1")) == approx([s_norm(lambda a, b: point(a) @ point(b))])


def test_projection_removes_a_genre_that_hides_the_author():
    def text(author, number, genre):
        return write(author, number, 600) + " " + write(900 + genre, 10 * author + number, 1200)

    cohort = [text(author, 0, author % 2) for author in range(40)]
    pairs = [(text(50, 0, 0), text(50, 1, 1)), (text(50, 0, 0), text(51, 0, 0))]
    same, different = (features(Similarity("word:1"), *pair, cohort) for pair in pairs)
    assert same < different
    same, different = (features(Similarity("word:1", project=1), *pair, cohort) for pair in pairs)
    assert same > different


def test_likelihood():
    background = np.mean([rates(text) for text in COHORT], axis=0)

    def log_ratio(model, text):
        return rates(text) @ np.log((rates(model) + background) / 2 / background)

    expected = fmean([s_norm(log_ratio), s_norm(lambda a, b: log_ratio(b, a))])
    assert features(Likelihood("word:1", own_share=0.5)) == approx([expected])


def test_contrast():
    def similarity(known, unknown):
        return features(Similarity("word:1"), known, unknown)[0]

    own = fmean([similarity("a a", "a b c"), similarity(*KNOWN), similarity(*KNOWN[::-1])])
    assert own > 0
    between = similarity(KNOWN, UNKNOWN)
    assert features(Contrast("word:1", 0, "ratio")) == approx([between / (1 + own)])
    assert features(Contrast("word:1", 0, "difference")) == approx([between - 0.75 * own])


def test_divergence():
    # "a" is 3 against 1 with 2 expected on each side: chi-square 1. "b" is 1 against 1: 0.
    # "c" is 0 against 2: chi-square 2.
    assert features(Divergence("word:1"), "a a a b", "a b c c") == approx([(0 + 1 - 1) / 3])
    assert features(Divergence("word:1", size=1), "a a a a b", "a b c d e") == approx([1 - 1.8])


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        # Round 1: s = .6, a = .5, b = .4. Round 2: s = .3, a = .4, b = .5.
        ("wins", (1 + 0) / 2),
        ("product", (0.36 / 0.2 + 0.09 / 0.2) / 2),
        ("sum", (1.2 / 0.9 + 0.6 / 0.9) / 2),
        ("rank", (4 / 4 + 2 / 4) / 2),
        ("difference", 0.45 - 0.3),
        ("quotient", 0.45 / 0.3),
    ],
)
def test_impostor_round_scores(kind, expected):
    impostors = np.array([[[0.5, 0.4], [0.1, 0.2]], [[0.4, 0.1], [0.2, 0.5]]])
    assert round_score(kind, np.array([0.6, 0.3]), impostors) == approx(expected)


@pytest.mark.parametrize("measure", ["min-max", "cosine", "kullback-leibler", "average-jaccard"])
def test_impostor_measures(measure):
    known, unknown, cohort = "a a a a b b c", "a a a b b b b c", ["a a b c c c", "a b b b c c c c"]
    table = np.array([rates(text) for text in cohort])

    def similarity(first, second):
        a, b = rates(first), rates(second)
        if measure == "kullback-leibler":
            a, b = (a + table.mean(0)) / 2, (b + table.mean(0)) / 2
            return math.exp(-(a @ np.log(a / b) + b @ np.log(b / a)) / 2)
        if measure == "average-jaccard":
            tops = [[set(np.argsort(-x)[:depth]) for depth in range(1, 501)] for x in (a, b)]
            shared, either = (sum(map(len, map(op, *tops))) for op in (set.intersection, set.union))
            return shared / either
        a, b = (x / (table.std(0) + table.std(0).mean() / 5) for x in (a, b))
        if measure == "cosine":
            return a @ b / np.linalg.norm(a) / np.linalg.norm(b)
        return np.minimum(a, b).sum() / np.maximum(a, b).sum()

    a, b = (max(similarity(side, other) for other in cohort) for side in (known, unknown))
    strategy = Impostors("word:1", measure=measure, share=1.0, score="sum")
    expected = 2 * similarity(known, unknown) / (a + b)
    assert features(strategy, known, unknown, cohort) == approx([expected], rel=1e-5)


@pytest.mark.parametrize("replacement", [False, True])
def test_universum_on_sides_with_nothing_in_common(replacement):
    # A is all "a" and B all "b", so an even mixture lies at 45 degrees to both.
    strategy = Universum("word:1", measure="cosine", grouping="six", replacement=replacement)
    six = features(strategy, "a " * 3000, "b " * 6000)
    assert six == approx([1, 1, 1, 0, math.sqrt(0.5), math.sqrt(0.5)], abs=0.02)


def test_universum_wins_and_uneven_mixing():
    strategy = Universum("word:1", mixing=0.2, grouping="within-between", output="both")
    # Min-max: MM is .4 / 1.6, and AM and BM are each .2 / 1.8. AA and BB fall just short of 1.
    expected = [(1 + 1 + 1 / 4) / 3, (0 + 1 / 9 + 1 / 9) / 3, 1, 0]
    assert features(strategy, "a " * 30000, "b " * 30000) == approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("distance", "closeness"),
    [
        ("pdf", lambda gap: math.exp(-(gap**2) / 2)),
        ("cdf", lambda gap: 2 * NormalDist().cdf(-gap)),
        ("euclidean", lambda gap: 1 / (1 + gap)),
    ],
)
def test_fine_grained(distance, closeness):
    # Only "a" is in both known texts, at rates of 3/4 and 2/3. The unknown has it at 3/5.
    ordinary = pstdev([2 / 4, 1 / 5, 1 / 3, 2 / 6])
    scale = math.sqrt((pstdev([3 / 4, 2 / 3]) ** 2 + ordinary**2) / 2)
    gap = (fmean([3 / 4, 2 / 3]) - 3 / 5) / scale
    assert features(FineGrained(("word:1",), distance=distance)) == approx([closeness(gap)])


def test_fine_grained_keeps_the_most_divergent_habit():
    strategy = FineGrained(("word:1",), confidence="divergence", divergence="means", keep=1)
    # The known text departs most from the cohort in "a", and the unknown matches it there alone.
    assert features(strategy, "a a a a a a b c", "a a a c") == approx([1])
    assert features(strategy, "a a a a a a b c", "a a b c d d d d")[0] < 0.01


def test_topic_overlap():
    assert overlap([{1, 2}, {3, 4}], [{1, 2}, {2, 3}]) == approx((1 + 1 / 2 + 0 + 1 / 2) / 4)
    assert features(Topic(), "abcde " * 20, "abcde " * 30) == [1]
    assert features(Topic(), "abcde " * 20, "vwxyz " * 30) == [0]


def test_frery_count_and_mean():
    # The first known text is nearer both others (.8, .7) than the unknown (.6). The rest are not.
    matrix = [[1, 0.8, 0.7, 0.6], [0.8, 1, 0.2, 0.5], [0.7, 0.2, 1, 0.4], [0.6, 0.5, 0.4, 1]]
    assert attributes(np.array([matrix]), False) == approx([1, 0.5, 1])
    assert attributes(np.array([matrix]), True) == approx([1 / 3, 0.5, 1 / 3])
    assert attributes(np.array([[[1, 0.3], [0.3, 1]]]), False) == approx([0, 0.3, 0])


def test_frery_representations():
    found = features(Frery(scope="problem", idf="smooth"), "abcdefghi", "abcdefghj")
    assert len(found) == 17
    # R1: one 8-gram is shared, with idf 1, and one is each text's own, with idf 1 + log(3/2).
    assert found[8] == approx(1 / (1 + (1 + math.log(1.5)) ** 2))
    *_, r6, r7, r8, _ = features(Frery(), "a, b a. c d!", "a, b, c d.")
    assert (r6, r7, r8) == approx((1, 1 - (1 - 4 / 5), math.sqrt(0.5)))
