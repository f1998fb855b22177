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
# times that of all pairs. Of the cuts that `benchmarks/fit_cluster.py` lists, several have the same
# BCubed F, to within .01, and this one favours no kind of set.
CUT = (0.15, 0.8)
# Colleagues in one house style look like one writer. On half of the news writers, even odds took
# 51% of the longer sets by several for one hand, and this took 5%. No added term did as well, not
# even the set's nearness to a stored kind.
_SURE_OF_ONE = 0.85
_ROUNDS = 40
# Standard deviations, of log-odds and of the cut's logarithm. With these, the stability of 942
# groups averaged .50, and their overlap with the nearest true author's texts .48.
_PAIR_NOISE, _CUT_NOISE = 1.0, 0.4


class Hierarchy(NamedTuple):
    """Row n of `joined` has the two nodes of which node `texts + n` is made. Texts come first.

    `heights` has the mean probability of the pairs that each join brings together. They fall.
    """

    joined: Ints
    heights: Floats

    @staticmethod
    def of(probabilities: Floats) -> "Hierarchy":
        """From the pairs' probabilities, in the order of `squareform`."""
        steps = linkage(1 - probabilities, "average")
        return Hierarchy(steps[:, :2].astype(int), 1 - steps[:, 2])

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

    tree: Hierarchy
    joins: int
    groups: Ints

    @staticmethod
    def of(hands: Hands, authors: int | None = None, cut: tuple[float, float] = CUT) -> "Grouping":
        """Unless the number of `authors` is given, one hand or all different is tried first."""
        count = len(hands.log_odds)
        # Two texts are a single comparison, which is decided at even odds.
        if authors is None and hands.one > (_SURE_OF_ONE if count > 2 else 0.5):
            authors = 1
        elif authors is None and hands.all_different >= 0.5:
            authors = count
        return _grouped(squareform(hands.log_odds, checks=False), authors, cut)

    def weakest(self) -> dict[int, float]:
        """The height of the last join in each group that has one."""
        nodes, last = self.groups.tolist(), {}
        for (first, _), height in zip(
            self.tree.joined[: self.joins], self.tree.heights, strict=False
        ):
            nodes.append(nodes[first])
            last[nodes[first]] = float(height)
        return last


def stability(hands: Hands, groups: Ints, authors: int | None = None) -> Floats:
    """For each group, its mean overlap with the nearest group when the texts are grouped again.

    Each time, noise is added to the pairs' log-odds and to the height of the cut. One hand and all
    different count too, by their probabilities, unless `authors` is given.
    """
    # The older generator's stream is frozen, so a new numpy gives the same answer.
    log_odds, noise = squareform(hands.log_odds, checks=False), np.random.RandomState(0)

    def again() -> Floats:
        shaken = log_odds + noise.normal(0, _PAIR_NOISE, len(log_odds))
        factor = noise.lognormal(0, _CUT_NOISE)
        regrouped = _grouped(shaken, authors, (CUT[0] * factor, CUT[1] * factor))
        return best_overlaps(groups, regrouped.groups)

    overlaps: Floats = np.mean([again() for _ in range(_ROUNDS)], axis=0)
    if authors is not None:
        return overlaps
    sizes, rest = np.bincount(groups), 1 - hands.one - hands.all_different
    return hands.one * sizes / len(groups) + hands.all_different / sizes + rest * overlaps


def _grouped(log_odds: Floats, authors: int | None, cut: tuple[float, float]) -> Grouping:
    tree = Hierarchy.of(probabilities := sigmoid(log_odds))
    if authors is None:
        joins = int(np.sum(tree.heights > cut[0] + cut[1] * probabilities.mean()))
    else:
        joins = len(tree.heights) + 1 - authors
    return Grouping(tree, joins, tree.groups(joins))
