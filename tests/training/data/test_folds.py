"""No author that the labels reveal may be on both sides of a split."""

import numpy as np
import pytest

from tests.synthetic import case, labelled, write
from verifier.text.document import Document
from verifier.training.data.dataset import Dataset, Example, Source
from verifier.training.data.folds import draw_folds, split_authors
from verifier.training.data.plans import ModelPlan, source_of
from verifier.training.data.recombination import balanced
from verifier.training.data.training_set import training_sets
from verifier.training.recipes.loading import load_recipe
from verifier.training.validation import outer_folds

SOURCE = source_of("made-up", labelled(0, 12, 96))
DATASET = Dataset.of([SOURCE])
TRUE_AUTHOR = {Document(write(author, n)): author for author in range(12) for n in range(4)}


def true_authors(documents):
    return {TRUE_AUTHOR[document] for document in documents}


def test_labels_and_near_copies_tie_texts_together():
    a, b, c, d = (write(n, 0) for n in range(4))
    revised = b[: len(b) // 2].upper() + write(9, 0, 100)
    examples = (Example(case(a, b), True, "x"), Example(case([revised, c], d), False, "x"))
    origins = Dataset.of([Source("x", examples)]).origins
    a, b, c, d, revised = (origins[Document(text)] for text in (a, b, c, d, revised))
    assert a.author == b.author == c.author != d.author
    assert revised.work == b.work != a.work


def test_outer_folds_hold_authors_out_and_are_balanced():
    trials = outer_folds(
        ModelPlan("english", "general", load_recipe("quick"), (SOURCE,)), 3, seed=0
    )
    assert len(trials) == 3
    for trial in trials:
        assert true_authors(trial.train.documents).isdisjoint(true_authors(trial.test.documents))
        assert trial.test.labels.mean() == 0.5
    assert sum(trial.test.labels.sum() for trial in trials) >= DATASET.labels.sum()


def test_recombined_problems_are_new_and_truly_labelled():
    part = DATASET.only(split_authors(DATASET, 2, seed=0)[0])
    examples = balanced(part, DATASET, np.random.default_rng(0), made=1).examples
    assert any(example.extra for example in examples)
    assert len({example.case for example in examples}) == len(examples)
    for example in examples:
        assert example.case.unknown not in example.case.known
        assert example.same == (len(true_authors(example.case.documents)) == 1)


def test_a_frozen_cohort_never_holds_a_problems_authors():
    training = training_sets(DATASET, load_recipe("quick"), seed=0)["frozen"]
    for part in training.parts:
        own = true_authors(text for example in part.examples for text in example.case.documents)
        assert own.isdisjoint(true_authors(part.reference.documents))
    first, second = (
        true_authors(
            text for example in training.half(half).examples for text in example.case.documents
        )
        for half in (0, 1)
    )
    assert first.isdisjoint(second)


@pytest.mark.parametrize("draw", range(3))
def test_a_group_stays_in_one_fold(draw):
    groups = np.repeat([3, 9, 4, 7], 5)
    folds = draw_folds(groups, 2, draw)
    assert len(set(zip(groups, folds, strict=True))) == 4
    assert folds.sum() == 10


def test_a_footer_ties_no_texts_and_many_versions_stay_one_work():
    footer, work = write(50, 0, 20), write(51, 0, 100)
    signed = [Document(f"{write(author, 0, 100)} {footer}") for author in range(70)]
    versions = [Document(f"{work} {write(author, 1, 10)}") for author in range(70)]
    authors = tuple(((text.text,),) for text in signed + versions)
    origins = Dataset.of([Source("x", authors=authors)]).origins
    assert len({origins[text].work for text in signed}) == 70
    assert len({origins[text].work for text in versions}) == 1


def test_a_new_impostor_is_one_whom_a_label_tells_apart():
    """Authors whom no label tells apart might be one person."""
    texts = [[write(author, n) for n in range(4)] for author in range(6)]
    same = (Example(case(own[:3], own[3]), True, "x") for own in texts)
    others = (Example(case(texts[a][0], texts[a + 1][0]), False, "x") for a in (0, 2, 4))
    dataset = Dataset.of([Source("x", (*same, *others))])
    examples = balanced(dataset, dataset, np.random.default_rng(0), made=2).examples
    pairs = {frozenset(true_authors(e.case.documents)) for e in examples if e.extra and not e.same}
    assert pairs == {frozenset({a, a + 1}) for a in (0, 2, 4)}
