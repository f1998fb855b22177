"""`replication.py PAN_DATA`: AUCs that check the text pipeline and Fréry et al.'s method.

Texts recur across problems, so these figures flatter. `make validate` gives honest ones.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

import numpy as np

from verifier import VerifierError
from verifier.cli.console import show_table
from verifier.ratios.metrics import auc
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.frery import Frery
from verifier.strategies.similarity import Similarity
from verifier.suite.catalogue import find_tasks
from verifier.support.arrays import Bools, Floats
from verifier.training.data.folds import out_of_fold
from verifier.training.data.plans import labelled_problems, source_of
from verifier.training.learners.candidate import Configuration
from verifier.training.recipes.loading import load_recipe

_REPEATS = 10


def probe(batch: Batch, labels: Bools) -> Iterator[tuple[str, float]]:
    """Each view's cohort-normalised cosine, with no labels used."""
    for strategy in load_recipe("quick").fixed[0].strategies():
        assert isinstance(strategy, Similarity)
        batch.reference.tabulate(strategy.tables)
        yield strategy.view, auc(labels, strategy.features(batch)[:, 0])


def frery(batch: Batch, labels: Bools, strategy: Frery) -> float:
    """The paper's own protocol: ten random folds, here drawn ten times."""
    batch.reference.tabulate(strategy.tables)
    learner, features = Configuration(strategy, "cart", "fixed"), strategy.features(batch)

    def score(train: Bools, test: Bools) -> Floats:
        return learner.fit(features[train], labels[train]).score(features[test])

    draws = (np.random.default_rng(seed).permutation(len(labels)) % 10 for seed in range(_REPEATS))
    return fmean(auc(labels, out_of_fold(folds, score)) for folds in draws)


def main(pan_data: Path) -> None:
    views, trees = {}, {}
    for task, corpus in find_tasks(pan_data, "training"):
        source = source_of(task.label, labelled_problems(corpus))
        reference = Reference.of(source.documents, len(source.documents))
        batch = Batch([example.case for example in source.examples], reference)
        labels = np.array([example.same for example in source.examples])
        views[task.label] = dict(probe(batch, labels))
        if task.year == 2014:
            trees[task.label] = {
                f"{scope}, {idf} idf": frery(batch, labels, Frery(scope, idf))
                for scope in ("problem", "corpus")
                for idf in ("plain", "smooth")
            }
    for title, columns in (("View", views), ("Fréry's vocabulary", trees)):
        rows = ([n, *(c[n] for c in columns.values())] for n in next(iter(columns.values()), ()))
        show_table([title, *columns, "Mean"], ([*row, fmean(row[1:])] for row in rows))
        print()


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except VerifierError as error:
        raise SystemExit(str(error)) from error
