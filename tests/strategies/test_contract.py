"""What every strategy owes, at its defaults and at random points of its search space."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.synthetic import case, labelled, resources, write
from verifier.model.learner import describe
from verifier.ratios.metrics import auc
from verifier.reference import Reference
from verifier.strategies.batch import Batch, Case
from verifier.strategies.protocol import Strategy
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.text.document import Document
from verifier.training.learners.regressors import fit_regressor
from verifier.training.search.space import SearchSpace

DEFAULTS = [kind() for kind in STRATEGIES.values()]
RANDOM = np.random.default_rng(0)
SAMPLED = [
    strategy_from(name, SearchSpace([alternative]).sample(RANDOM))
    for name, kind in STRATEGIES.items()
    for alternative in kind.space
    for _ in range(4)
]
ALL = list(dict.fromkeys(DEFAULTS + SAMPLED))

COHORT = [Document(write(author, 0)) for author in range(200, 230)]
REFERENCE = Reference.of(COHORT).tabulate(view for strategy in ALL for view in strategy.tables)
PROBLEMS = labelled(0, 10, 40)
CASES = [case(problem.known, problem.unknown) for problem, _ in PROBLEMS]
ODD_CASES = [
    case("Just four words here.", "And four more words."),
    case("?!", "... --"),
    case(write(1, 1), write(1, 1)),
    case(["Μια λέξη", "我写字"], "x"),
]


def batch_of(cases, reference, barred=None):
    return Batch(cases, reference, barred, resources())


def each(strategies):
    return pytest.mark.parametrize("strategy", strategies, ids=describe)


@each(ALL)
def test_a_case_does_not_depend_on_its_neighbours(strategy):
    together = strategy.features(batch_of(CASES[:3] + ODD_CASES[:1], REFERENCE))
    alone = strategy.features(batch_of(CASES[2:3], REFERENCE))
    np.testing.assert_allclose(together[2], alone[0], rtol=1e-9, atol=1e-9)


@each(ALL)
def test_a_grid_gives_the_features_of_its_cases(strategy):
    sides, unknowns = [CASES[0].known, COHORT[:2]], [CASES[0].unknown, COHORT[2]]
    cases = [Case.of(side, unknown) for side in sides for unknown in unknowns]
    grid = strategy.features(Batch.grid(sides, unknowns, REFERENCE, resources()))
    np.testing.assert_allclose(
        grid[2], strategy.features(batch_of(cases[2:3], REFERENCE))[0], atol=1e-9
    )


@each([strategy for strategy in ALL if not strategy.reads_texts])
def test_a_stored_reference_gives_the_same_features(strategy):
    stored = REFERENCE.frozen(strategy.tables, dict.fromkeys(strategy.tables, strategy.columns))
    np.testing.assert_allclose(
        strategy.features(batch_of(CASES[:2], stored)),
        strategy.features(batch_of(CASES[:2], REFERENCE)),
    )


@each(ALL)
@pytest.mark.parametrize("cohort", [0, 1, 30])
def test_odd_texts_and_tiny_cohorts_give_finite_features(strategy, cohort):
    batch = batch_of(ODD_CASES, Reference.of(COHORT[:cohort]).tabulate(strategy.tables))
    features = strategy.features(batch)
    assert features.shape == (4, strategy.features(batch_of(CASES[:1], REFERENCE)).shape[1])
    assert np.isfinite(features).all()


@each(DEFAULTS)
@settings(max_examples=15)
@given(st.lists(st.text(min_size=1, max_size=40), min_size=2, max_size=4))
def test_any_texts_give_finite_features(strategy, texts):
    assert np.isfinite(strategy.features(batch_of([case(texts[1:], texts[0])], REFERENCE))).all()


@each(DEFAULTS)
def test_a_mask_that_allows_nothing_is_survived(strategy):
    batch = batch_of(CASES[:2], REFERENCE, barred=np.ones((2, len(REFERENCE)), bool))
    assert np.isfinite(strategy.features(batch)).all()


@each(DEFAULTS)
def test_it_tells_authors_apart(strategy):
    labels = np.array([same for _, same in PROBLEMS])
    features = strategy.features(batch_of(CASES, REFERENCE))
    if strategy.monotone:
        assert auc(labels, features[:, 0]) > 0.75
    else:
        fitted = fit_regressor("logistic", features[:20], labels[:20])
        assert auc(labels[20:], fitted.predict(features[20:])) > 0.75


@each([strategy for strategy in ALL if type(strategy).explain is not Strategy.explain])
def test_an_explanation_has_a_share_for_each_observation(strategy):
    views = strategy.explain(batch_of(CASES[:2], REFERENCE), 1)
    assert all(len(set(told.keys)) == len(told.shares) for told in views)
    # Made-up words are never rare, and one known text has no contrast.
    may_be_empty = strategy.name == "rarity" or getattr(strategy, "contrast", False)
    assert may_be_empty or any(told.shares.any() for told in views)


@each(ALL)
def test_genes_are_plain_data(strategy):
    assert strategy_from(strategy.name, asdict(strategy)) == strategy


def test_own_texts_are_never_in_the_cohort():
    shouted = COHORT[3].text.upper()
    batch = batch_of([case(shouted, COHORT[7].text)], REFERENCE)
    barred = {REFERENCE.documents[index] for index in np.flatnonzero(~batch.allowed[0])}
    assert barred == {COHORT[3], COHORT[7]}
