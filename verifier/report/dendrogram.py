"""The geometry of a dendrogram, with a row for each text and its root on the right."""

import math
from itertools import groupby
from typing import NamedTuple

from verifier.tasks.results.clustering import Clustering


class Branching(NamedTuple):
    """Two branches, each as a probability and a row, that meet at `probability`."""

    first: tuple[float, float]
    second: tuple[float, float]
    probability: float
    is_made: bool


class ClusterRows(NamedTuple):
    """The rows of one cluster."""

    number: int
    first: int
    rows: int


class Dendrogram(NamedTuple):
    """`leaves` has the texts' places from top to bottom. The axis falls from `high` to `low`.

    `cut` lies between the joins that were made and the rest, if there are both.
    """

    leaves: list[int]
    forks: list[Branching]
    bands: list[ClusterRows]
    high: float
    low: float
    cut: float | None

    @staticmethod
    def of(result: Clustering) -> "Dendrogram":
        count, joins = len(result.texts), result.joins
        leaves, waiting = [], [count + len(joins) - 1]
        while waiting:
            if (node := waiting.pop()) < count:
                leaves.append(node)
            else:
                waiting += joins[node - count].first, joins[node - count].second
        high = min(math.floor(10 * joins[0].probability + 1.2) / 10, 1)
        ends = {leaf: (high, float(row)) for row, leaf in enumerate(leaves)}
        made, forks = len(leaves) - result.hands, []
        for step, join in enumerate(joins):
            first, second = ends[join.first], ends[join.second]
            forks.append(Branching(first, second, join.probability, step < made))
            ends[count + step] = join.probability, (first[1] + second[1]) / 2
        runs = groupby(enumerate(leaves), lambda pair: result.texts[pair[1]].cluster)
        bands = [ClusterRows(number, (rows := [*run])[0][0], len(rows)) for number, run in runs]
        around = [join.probability for join in joins[max(made - 1, 0) : made + 1]]
        cut = sum(around) / 2 if len(around) == 2 else None
        return Dendrogram(
            leaves, forks, bands, high, math.floor(10 * joins[-1].probability) / 10, cut
        )
