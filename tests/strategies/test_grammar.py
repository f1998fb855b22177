"""Kneser-Ney models and LambdaG, against fractions worked out on paper and the authors' package."""

import re
from dataclasses import replace
from math import log

import numpy as np
import pytest

from tests.synthetic import case, write
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.grammar import Grammar
from verifier.strategies.kneser_ney import Sentences, fit
from verifier.strategies.registry import strategy_from
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.text.profile import Profile
from verifier.training.recipes.loading import load_recipe

REFERENCE = Reference.of(Document(write(author, 0)) for author in range(200, 220))
CASE = case([write(0, 0), write(0, 1)], write(0, 2))
PLAIN = Grammar(order=2, capitals=False, discount=0.5, both_ways=False)


def sentences(*words):
    symbols = np.array([ord(letter) for word in words for letter in word])
    is_last = np.isin(np.arange(1, len(symbols) + 1), np.cumsum([len(word) for word in words]))
    return Sentences.of(symbols, is_last)


def probabilities(training, word, order, discount=0.5):
    model = fit(sentences(*training), order, discount)
    return np.exp(model.at(sentences(word).keys(order)).sum(axis=(0, 1)))


def score(strategy, known, unknown, cohort):
    return strategy.features(Batch([case(known, unknown)], Reference.of(map(Document, cohort))))


def test_unigrams_are_discounted_towards_equal_shares():
    # Of 6 symbols, a is 3, b 1 and the end 2. The 3 halves taken are shared among 4.
    assert probabilities(["ab", "aa"], "abz", 1) == pytest.approx(np.array([23, 7, 3, 15]) / 48)


def test_lower_orders_count_the_symbols_that_came_before():
    # Of 5 distinct bigrams, 2 end in a, 1 in b and 2 in the end: 3/8, 7/40, 3/8, and 3/40 unseen.
    first_a, b_after_a = 1.5 / 2 + 0.5 / 2 * 3 / 8, 0.5 / 3 + 1.5 / 3 * 7 / 40
    expected = [first_a, b_after_a, 0.5 * 3 / 40, 3 / 8]
    assert probabilities(["ab", "aa"], "abz", 2) == pytest.approx(expected)


@pytest.mark.parametrize("order", [1, 2, 3, 10])
@pytest.mark.parametrize("context", ["", "a", "abca", "zb"])
def test_what_can_follow_a_context_has_probability_one(order, context):
    training = ["abcab", "aab", "cabca", "b", "abcab"]
    following = [probabilities(training, context + s, order)[-2] for s in "abcz"]
    end = probabilities(training, context, order)[-1] if context else None
    if end is None:
        empty = Sentences(sentences("a").symbols[1:], np.array([1]))
        end = np.exp(fit(sentences(*training), order, 0.5).dot(empty.counts(order)))
    assert sum(following) + end == pytest.approx(1)


def test_a_sample_is_of_whole_sentences_but_for_the_last():
    whole = sentences("ab", "cde", "f", "ghij", "kl")
    pieces = [tuple(piece) for piece in np.split(whole.symbols, whole.starts[1:])]
    seen = set()
    for seed in range(8):
        drawn = whole.sample(9, seed)
        *full, last = (tuple(piece) for piece in np.split(drawn.symbols, drawn.starts[1:]))
        assert drawn.size == drawn.lengths.sum() == 9
        assert len(set(full) & set(pieces)) == len(full)
        assert any(piece[: len(last)] == last for piece in set(pieces) - set(full))
        seen.add(tuple(drawn.symbols))
    assert len(seen) > 4


def test_the_score_is_the_mean_log_ratio_of_masked_symbols():
    # Known: a * b END. Cohort: b a a END. Unknown: a * END.
    known = (0.5 + 0.5 * 9 / 40) ** 2 * (0.5 * 9 / 40)
    cohort = (0.5 * 15 / 32) * (0.5 * 3 / 32) * (7 / 32)
    assert score(PLAIN, "a cat b", "A dog", ["b a a"]) == pytest.approx(log(known / cohort) / 3)


def test_both_ways_is_the_mean_of_each_way():
    texts, cohort = (write(0, 0), write(1, 0, 400)), [text.text for text in REFERENCE.documents]
    there, back = score(PLAIN, *texts, cohort), score(PLAIN, *texts[::-1], cohort)
    assert there != pytest.approx(back)
    both = score(replace(PLAIN, both_ways=True), *texts, cohort)
    assert both == pytest.approx((there + back) / 2)


@pytest.mark.parametrize("words", [130, 200, 330, 20_000])
def test_length_is_no_evidence(words):
    """All are by one author, and the longest known text outgrows the cohort."""
    cohort = [write(0, number) for number in range(10, 30)]
    genes, unknown = Grammar(samples=8, both_ways=False), write(0, 0, 2000)
    scores = [score(genes, write(0, number, words), unknown, cohort) for number in range(1, 9)]
    assert abs(np.mean(scores)) < 0.04


def test_capitals_count_only_when_asked_for():
    cohort, known, unknown = [write(9, 0)], write(0, 0), write(0, 1)
    for capitals in (False, True):
        plain, titled = (
            score(Grammar(capitals=capitals), known, text, cohort)
            for text in (unknown, unknown.title())
        )
        assert (plain != titled) == capitals


@pytest.mark.parametrize("mixed", [1, 400])
def test_a_barred_text_cannot_move_the_score(mixed):
    barred = np.arange(len(REFERENCE)) % 5 == 0
    texts = zip(barred, REFERENCE.documents, strict=True)
    tempting = Profile(Document(write(0, 9)))
    other = replace(REFERENCE, documents=tuple(tempting if out else text for out, text in texts))
    for mask, is_same in ((barred[None], True), (None, False)):
        before, after = (
            Grammar(mixed=mixed).features(Batch([CASE], each, mask)) for each in (REFERENCE, other)
        )
        assert (before == after) == is_same


def test_the_shares_are_the_score_and_name_the_habit():
    habit = " rather quite never." * 10
    batch = Batch([case(write(0, 0) + habit, write(1, 0) + habit)], REFERENCE)
    (told,) = Grammar().explain(batch, 0)
    assert told.shares.sum() == pytest.approx(Grammar().features(batch)[0, 0])
    (bag,) = REFERENCE.bags("masked200:3", [Document(habit)])
    assert told.keys[told.shares.argmax()] in bag.keys


def test_a_stored_reference_is_refused():
    with pytest.raises(VerifierError, match="stored Reference"):
        Grammar().features(Batch([CASE], REFERENCE.frozen([])))


@pytest.mark.parametrize(
    "asking",
    [
        '[[fixed]]\nstrategy = "grammar"',
        '[tuning]\nstrategies = [{strategy = "grammar"}]\n'
        "search = {stages = [{population = 2, folds = 2, max_generations = 1}]}",
    ],
)
def test_a_recipe_cannot_freeze_it(tmp_path, asking):
    path = tmp_path / "recipe.toml"
    path.write_text(f'modes = ["adapted"]\n{asking}')
    assert load_recipe(path).modes == ("adapted",)
    path.write_text(f'modes = ["frozen", "adapted"]\n{asking}')
    with pytest.raises(VerifierError, match="grammar needs the cohort's texts"):
        load_recipe(path)


@pytest.mark.parametrize("genes", [{"order": 33}, {"frequent": 501}])
def test_genes_past_their_limits_are_refused(genes):
    with pytest.raises(VerifierError, match="cannot be above"):
        strategy_from("grammar", genes)


@pytest.mark.parametrize("order", [2, 3, 10])
def test_the_score_is_that_of_the_lambdag_package(order):
    """The cohort is as large as the known side, so that every sample is all of it."""
    package = pytest.importorskip("lambdag", reason="the oracle is `pip install lambdag`")

    def spoken(author):
        words = re.findall(r"\w+", write(author, 0, 240))
        return [(*words[start : start + 6], ".") for start in range(0, 240, 6)]

    known, unknown, cohort = spoken(0), spoken(1), spoken(2)
    frequent = {word for sentence in cohort for word in sentence}
    known_text, unknown_text, cohort_text = (
        " ".join(" ".join(word if word in frequent else "*" for word in each) for each in text)
        for text in (known, unknown, cohort)
    )
    method = package.LambdaGMethod("tokens", order, "kneser_ney", True, True, 1)
    (expected,) = method.lambdag([(known_text, "k", unknown_text, "u")], {"c": [cohort_text]})
    texts = [" ".join(map(" ".join, text)) for text in (known, unknown, cohort)]
    ours = score(replace(PLAIN, order=order, discount=0.75), *texts[:2], texts[2:])
    assert ours * 320 / log(10) == pytest.approx(expected)
