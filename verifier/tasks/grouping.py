"""Joining texts into a tree by average linkage, cutting it, and testing the groups.

Stability is that of Hennig, "Cluster-wise assessment of cluster stability", 2007, with noise.
"""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from verifier.ratios.logistic import sigmoid
from verifier.ratios.partitions import best_overlaps
from verifier.support.arrays import Floats, Ints
from verifier.tasks.hands import Hands

# Groups are joined while their pairs' mean probability is above the first number plus the second
# times that of all pairs. Of the cuts that `benchmarks/fit_cluster.py` lists, this has the best
# BCubed F over all kinds of set.
CUT = (0.15, 0.8)
_ROUNDS = 40


class Tree(NamedTuple):
    """Row n of `joined` has the two nodes of which node `texts + n` is made. Texts come first.

    `heights` has the mean probability of the pairs that each join brings together. They fall.
    """

    joined: Ints
    heights: Floats

    @staticmethod
    def of(probabilities: Floats) -> "Tree":
        """From the pairs' probabilities, in the order of `squareform`."""
        steps = linkage(1 - probabilities, "average")
        return Tree(steps[:, :2].astype(int), 1 - steps[:, 2])

    def groups(self, joins: int) -> Ints:
        """Each text's group after so many joins. The largest is group 0."""
        count = len(self.joined) + 1
        tops = np.arange(count + joins)
        for step in reversed(range(joins)):
            tops[self.joined[step]] = tops[count + step]
        _, firsts, groups, sizes = np.unique(tops[:count], True, True, True)
        return np.lexsort((firsts, -sizes)).argsort()[groups]


class Grouping(NamedTuple):
    """The first `joins` of the tree make the `groups`."""

    tree: Tree
    joins: int
    groups: Ints

    @staticmethod
    def of(hands: Hands, authors: int | None = None, cut: tuple[float, float] = CUT) -> "Grouping":
        """Unless the number of `authors` is given, one hand or all different is tried first."""
        if authors is None and max(hands.one, hands.all_different) >= 0.5:
            authors = 1 if hands.one > hands.all_different else len(hands.log_odds)
        return _grouped(squareform(hands.log_odds, checks=False), authors, cut)


def stability(hands: Hands, groups: Ints, authors: int | None = None) -> Floats:
    """For each group, its mean overlap with the nearest group when the texts are grouped again.

    Each time, the pairs' log-odds get noise as large as their spread about their two groups' mean.
    One hand and all different count too, by their probabilities, unless `authors` is given.
    """
    log_odds, count = squareform(hands.log_odds, checks=False), len(groups)
    first, second = np.sort(groups[np.array(np.triu_indices(count, 1))], axis=0)
    # A lone text's pairs with other lone texts would each be a mean of their own.
    is_lone = np.bincount(groups) == 1
    first, second = (np.where(is_lone[each], count, each) for each in (first, second))
    spread = _spread(log_odds, first * (count + 1) + second) if count > 2 else 0.0
    # The older generator's stream is frozen, so a new numpy gives the same answer.
    noise = np.random.RandomState(0)
    rounds = (log_odds + noise.normal(0, spread, len(log_odds)) for _ in range(_ROUNDS))
    shaken = np.mean([best_overlaps(groups, _grouped(r, authors).groups) for r in rounds], axis=0)
    if authors is not None:
        return np.asarray(shaken)
    sizes, rest = np.bincount(groups), 1 - hands.one - hands.all_different
    return np.asarray(hands.one * sizes / count + hands.all_different / sizes + rest * shaken)


def _grouped(log_odds: Floats, authors: int | None, cut: tuple[float, float] = CUT) -> Grouping:
    tree = Tree.of(probabilities := sigmoid(log_odds))
    if authors is None:
        joins = int(np.sum(tree.heights > cut[0] + cut[1] * probabilities.mean()))
    else:
        joins = len(tree.heights) + 1 - authors
    return Grouping(tree, joins, tree.groups(joins))


def _spread(values: Floats, classes: Ints) -> float:
    """The standard deviation within classes."""
    _, which, sizes = np.unique(classes, return_inverse=True, return_counts=True)
    rest = values - (np.bincount(which, values) / sizes)[which]
    return float(np.sqrt(rest @ rest / max(len(values) - len(sizes), 1)))
