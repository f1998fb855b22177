"""A thinned text scores as its samples do on average, so length cannot pass for likeness."""

import numpy as np
import pytest
from scipy.stats import binom

from tests.synthetic import case, write
from verifier.model.learner import describe
from verifier.reference import Reference, Table
from verifier.reference.thinning import sample_size, sampled
from verifier.strategies.batch import Batch
from verifier.strategies.registry import strategy_from
from verifier.text.document import Document

VIEW = "char:3"
NAMES = ["similarity", "likelihood", "presence"]
REFERENCE = Reference.of(Document(write(n, 0, 200 + n)) for n in range(60)).tabulate([VIEW])


def scores(name, thin, cases, reference=REFERENCE):
    strategy = strategy_from(name, {"view": VIEW, "thin": thin})
    return strategy.features(Batch(cases, reference))[:, 0]


def strangers(words):
    return [case(write(n, 0, words), write(n + 1, 0, words)) for n in range(100, 140, 2)]


def test_the_moments_are_those_of_the_binomial():
    counts = np.array([[1, 2, 5, 40, 152], [1, 2, 3, 4, 0]])
    (cells,) = sampled(Table(np.arange(5), counts, counts.sum(axis=1)), 50, 4)
    assert cells.rows.tolist() == [0] * 4
    kept = np.arange(41)
    chances = binom.pmf(kept, counts[0, :4, None], 0.25)
    roots = chances @ np.sqrt(kept / 50)
    assert cells.chance == pytest.approx(1 - chances[:, 0])
    assert cells.chance * cells.frequency == pytest.approx(counts[0, :4] / 200)
    assert cells.roots()[0] == pytest.approx(roots, rel=0.005)
    assert cells.roots()[1] == pytest.approx(counts[0, :4] / 200 - roots**2, rel=0.1)
    logs = chances[:, 1:] @ np.log(kept[1:] / 50) / cells.chance
    assert cells.typical == pytest.approx(np.exp(logs), rel=0.03)


def test_the_sample_is_as_long_as_that_quantile_of_the_cohort():
    table = Table(np.arange(1), np.zeros((5, 1)), np.array([50, 10, 40, 20, 30]))
    assert [sample_size(table, each) for each in (0, 0.5, 0.75)] == [np.inf, 30, 40]


@pytest.mark.parametrize("name", NAMES)
def test_long_texts_by_strangers_look_no_more_alike_than_short_ones(name):
    short, long = (scores(name, 0.5, strangers(words)).mean() for words in (230, 2000))
    assert abs(long - short) < 0.5 < abs(scores(name, 0, strangers(2000)).mean() - short)


@pytest.mark.parametrize("name", NAMES)
def test_a_text_that_is_barely_too_long_scores_as_if_whole(name):
    whole, thinned = (scores(name, thin, strangers(260)) for thin in (0, 0.97))
    assert thinned == pytest.approx(whole, abs=0.25)
    assert (thinned != whole).all()


@pytest.mark.parametrize(
    "strategy",
    [strategy_from(name, {"view": VIEW, "thin": 0.5}) for name in (*NAMES, "contrast")],
    ids=describe,
)
def test_thinning_keeps_authors_apart_and_reaches_the_explanation(strategy):
    same = [case(write(n, 0, 2000), write(n, 1, 2000)) for n in range(100, 110)]
    batch = Batch([*same, *strangers(2000)], REFERENCE)
    features = strategy.features(batch)[:, 0]
    assert features[:10].min() > features[10:].max()
    whole = strategy_from(strategy.name, {"view": VIEW})
    assert strategy.explain(batch, 0)[0].shares.sum() != pytest.approx(
        whole.explain(batch, 0)[0].shares.sum(), rel=0.05
    )
