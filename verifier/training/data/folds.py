"""Splitting a dataset so that no author, as far as the labels tell, is on two sides."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from verifier.strategies.batch import Case
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.data.dataset import Dataset, link

_FEWEST_GROUPS = 4


def split_authors(dataset: Dataset, parts: int, seed: int) -> list[set[int]]:
    """Up to `parts` sets of authors, each with its share of every source's problems.

    Authors that a problem compares stay together where they can, since a problem that straddles
    two sets is lost. Every set can furnish both classes, so there may be fewer than asked for.
    """
    for count in range(parts, 1, -1):
        split = _pack(dataset, count, np.random.default_rng(seed))
        if all(_furnishes_both_classes(dataset, authors) for authors in split):
            return split
    return [dataset.authors]


def group_problems(cases: Sequence[Case], dataset: Dataset) -> Ints:
    """Numbers for problems that belong in one fold, by the strictest rule that leaves a choice.

    Problems linked by any author stay together; failing that, those of one known author; failing
    that, those with one unknown text.
    """
    authors = [dataset.authors_of(case) for case in cases]
    everyone = sorted({author for pair in authors for author in pair})
    component = dict(zip(everyone, link(everyone, authors), strict=True))
    rules = (
        [component[known] for known, _ in authors],
        [known for known, _ in authors],
        [dataset.origins[case.unknown].work for case in cases],
    )
    return np.array(next((rule for rule in rules if len(set(rule)) >= _FEWEST_GROUPS), rules[-1]))


def draw_folds(groups: Ints, folds: int, draw: int) -> Ints:
    """A fold for each row. Groups are dealt whole, roughly the largest first, to the emptiest."""
    _, places, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    dealt, filled = np.zeros(len(sizes), int), [0] * folds
    for group in np.argsort(-sizes * np.random.default_rng(draw).random(len(sizes))).tolist():
        dealt[group] = emptiest = filled.index(min(filled))
        filled[emptiest] += sizes[group]
    return dealt[places]


def out_of_fold(folds: Ints, fit_and_score: Callable[[Bools, Bools], Floats]) -> Floats:
    """Each row's score from `fit_and_score(training rows, test rows)`, pooled over the folds."""
    scores = np.empty(len(folds))
    for fold in np.unique(folds):
        scores[folds == fold] = fit_and_score(folds != fold, folds == fold)
    return scores


def _pack(dataset: Dataset, parts: int, random: np.random.Generator) -> list[set[int]]:
    sources = list(dataset.texts)
    # An author's load is their share of each source. Same-author problems weigh most, because
    # those cannot be made again from other authors' texts.
    loads = {author: np.zeros(len(sources)) for author in sorted(dataset.authors)}
    for column, texts in enumerate(dataset.texts.values()):
        for text in texts:
            loads[dataset.origins[text].author][column] += 0.25
    compared: Counter[tuple[int, int]] = Counter()
    for example in dataset.examples:
        known, unknown = dataset.authors_of(example.case)
        loads[known][sources.index(example.source)] += example.same
        compared[known, unknown] += 1
    total = np.maximum(sum(loads.values()), 1e-9)

    # Authors who are often compared form clusters, each known by one of them.
    clusters = DisjointSet(loads)
    cluster_loads = dict(loads)
    priority = {pair: count + random.random() for pair, count in compared.items()}
    for known, unknown in sorted(priority, key=priority.__getitem__, reverse=True):
        joined = cluster_loads[clusters[known]] + cluster_loads[clusters[unknown]]
        if (joined / total).max() <= 1 / parts and clusters.merge(known, unknown):
            cluster_loads[clusters[known]] = joined
    shares = {clusters[author]: cluster_loads[clusters[author]] / total for author in loads}

    # Roughly the largest first, each to the set that has least of its sources.
    size = {cluster: share.sum() * random.uniform(0.7, 1.3) for cluster, share in shares.items()}
    split: list[set[int]] = [set() for _ in range(parts)]
    filled = np.zeros((parts, len(sources)))
    for cluster in sorted(size, key=size.__getitem__, reverse=True):
        emptiest = np.argmin(filled @ shares[cluster])
        split[emptiest] |= clusters.subset(cluster)
        filled[emptiest] += shares[cluster]

    # A prolific author may fill a set alone, and needs someone to differ from.
    for lonely in (authors for authors in split if len(authors) == 1):
        crowded = max(split, key=len)
        lightest = min(sorted(crowded), key=lambda author: loads[author].sum())
        crowded.remove(lightest)
        lonely.add(lightest)
    return split


def _furnishes_both_classes(dataset: Dataset, authors: set[int]) -> bool:
    origins = {dataset.origins[text] for text in dataset.documents}
    works = Counter(origin.author for origin in origins if origin.author in authors)
    return len(works) > 1 and max(works.values()) > 1
