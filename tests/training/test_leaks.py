"""Held-out labels cannot move a fitted part, and no text is measured against itself.

Each test turns labels round or changes authors on one side of a boundary, and looks for any effect
on the other. It also shows that the same change does have an effect where it should.
"""

from copy import copy
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from tests.synthetic import labelled, write
from verifier.ratios.pairing import make_problems
from verifier.text.document import Document
from verifier.training import fitting, validation
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.plans import ModelPlan, source_of
from verifier.training.data.recombination import shortened
from verifier.training.data.training_set import TrainingSet, training_sets
from verifier.training.learners.candidate import Configuration
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import Fixed, Meta, Problems, Recipe, Searched, Tuning
from verifier.training.search.genetic import Search, Stage
from verifier.training.search.tuning import Tuned, tune
from verifier.training.stacking import outer_folds
from verifier.training.stacking.meta import MetaProblem

# With this many problems, the labels tie all the texts of each author together.
SOURCE = source_of("first", labelled(0, 16, 128))
DATASET = Dataset.of([SOURCE])
TRUE_AUTHOR = {Document(write(author, n)): author for author in range(24) for n in range(4)}

SEARCHED = Searched("divergence", {"view": "word:1"})
SEARCH = Search((Stage(4, 2, max_generations=2),), keep=2, finalists=3, final_repeats=1)
# Small leaves learn labels by heart, so a score that has seen its own label shows it.
BY_HEART = Fixed("robust", {"view": "word:1"}, regressor="tree-4")
UNTUNED = Recipe("untuned", fixed=(BY_HEART, Fixed("divergence", {"view": "word:1"})))
TUNED = replace(UNTUNED, tuning=Tuning((SEARCHED,), SEARCH, regressors=("tree-4",)))
FOUND = [
    Tuned("robust", half, (Configuration(*BY_HEART.strategies(), regressor, "none"),), (), 1)
    for half, regressor in enumerate(["tree-4", "svr-rbf"])
]


@pytest.fixture(scope="module")
def training():
    return training_sets(DATASET, UNTUNED, seed=0)["frozen"]


def turned(training, rows):
    other = copy(training)
    other.labels = training.labels ^ rows
    return other


def authors(documents):
    return {TRUE_AUTHOR[document] for document in documents}


@pytest.mark.parametrize("half", [0, 1])
def test_a_search_never_sees_the_other_half(training, half):
    def muddled(number, example):
        return replace(example, same=bool(number % 2))

    def search(spoilt):
        parts = [
            replace(part, examples=tuple(map(muddled, count(), part.examples)))
            if part.half == spoilt
            else part
            for part in training.parts
        ]
        return tune(TrainingSet(parts, DATASET, 1.0), TUNED, SEARCHED, half, seed=0)

    assert search(1 - half) == search(None) != search(half)


@pytest.mark.parametrize("found", [[], FOUND], ids=["untuned", "tuned"])
@pytest.mark.parametrize("combiner", ["mean", "logistic"])
def test_calibration_sees_no_score_that_saw_its_own_label(training, found, combiner, monkeypatch):
    seen, fit = [], outer_folds.LengthCalibrator.fit
    monkeypatch.setattr(
        outer_folds.LengthCalibrator, "fit", lambda *a: seen.append(a[0]) or fit(*a)
    )
    recipe = replace(UNTUNED, meta=Meta(combiners=(combiner,)))
    if combiner == "logistic" and not found:
        # In one cross-validation on top of another, a label reaches the weights by other rows.
        recipe = replace(recipe, fixed=recipe.fixed[1:])
    rows = training.groups == training.groups[0]
    for each in (training, turned(training, rows)):
        outer_folds.stack(each, recipe, "frozen", found, seed=0)
    before, after = seen
    np.testing.assert_array_equal(before[rows], after[rows])
    assert not np.allclose(before, after)


def test_a_learner_serves_only_the_fold_of_the_half_that_found_it(training):
    folds = outer_folds._two_folds(training, TUNED, [], FOUND)
    for half, ((panel, fresh), kind) in enumerate(
        zip(folds, ["Tree", "SupportVectors"], strict=True)
    ):
        assert [type(learner.regressor).__name__ for learner in panel.learners] == [kind]
        assert set(training.halves[fresh]) == {1 - half}


def test_the_meta_test_set_moves_no_meta_search(training, monkeypatch):
    recipe = replace(UNTUNED, meta=Meta("select", ("logistic",), calibrate=False))
    tested = outer_folds.stack(training, recipe, "frozen", FOUND, seed=0).tested
    fold = 1 - training.halves[tested][0]
    fitted, fit = [], MetaProblem.fit
    monkeypatch.setattr(MetaProblem, "fit", lambda *a: fitted.append(fit(*a)) or fitted[-1])
    for each in (training, turned(training, tested)):
        outer_folds.stack(each, recipe, "frozen", FOUND, seed=0)
    assert fitted[fold] == fitted[2 + fold]
    assert fitted[1 - fold] != fitted[3 - fold]


def test_a_strategy_alone_is_judged_on_the_half_that_it_has_not_seen(training):
    honest = fitting._alone(training, FOUND)[1]
    contrary = fitting._alone(turned(training, training.halves == 1), FOUND)[1]
    assert contrary["auc"] < 0.5 < honest["auc"]


def test_an_excerpts_own_text_is_never_its_impostor():
    recipe = replace(UNTUNED, modes=("adapted",), problems=Problems(excerpts=0.5, fewest_words=20))
    for part in training_sets(DATASET, recipe, seed=0)["adapted"].parts:
        assert any(example.excerpt for example in part.examples)
        for example, allowed in zip(part.examples, part.batch.allowed, strict=True):
            barred = {part.reference.documents[row] for row in np.flatnonzero(~allowed)}
            assert barred == set(example.case.documents)


def test_the_length_of_an_excerpt_says_nothing_of_its_label():
    def excerpts(examples):
        return [each.excerpt for each in shortened(examples, 1, 20, np.random.default_rng(0))]

    examples = DATASET.examples[:10]
    assert excerpts(examples) == excerpts([replace(e, same=not e.same) for e in examples])


@pytest.fixture(scope="module")
def companion():
    """Authors 12 to 15 are the first source's too."""
    works = (tuple((write(author, n),) for n in range(4)) for author in range(12, 24))
    return Source("second", authors=tuple(works))


def test_no_stored_cohort_holds_a_problems_author_from_any_source(companion):
    parts = training_sets(Dataset.of([SOURCE, companion]), UNTUNED, seed=0)["frozen"].parts
    assert len(parts) == 4
    for part in parts:
        own = authors(text for example in part.examples for text in example.case.documents)
        assert own.isdisjoint(authors(part.reference.documents))


def test_a_held_out_author_leaves_the_companions_too(companion):
    plan = ModelPlan("english", "notes", UNTUNED, (SOURCE,), (companion,))
    for trial in validation.outer_folds(plan, 3, seed=0):
        assert trial.train.texts["second"]
        assert authors(trial.train.documents).isdisjoint(authors(trial.test.documents))


def test_the_labels_of_a_trial_move_none_of_its_answers():
    uneven = [[write(author, n, 60 + 50 * n) for n in range(4)] for author in range(16)]
    source = source_of("uneven", make_problems(uneven, 48, known=1))
    trial = validation.outer_folds(ModelPlan("english", "notes", UNTUNED, (source,)), 2, 0)[0]
    examples = tuple(replace(e, same=not e.same) for e in trial.test.examples)
    contrary = replace(trial, test=replace(trial.test, examples=examples))
    before, after = (validation._run(Runner(), each, 0).by_system for each in (trial, contrary))
    assert {"frozen", "plain stack", "length only"} <= before.keys()
    np.testing.assert_equal(before, after)
