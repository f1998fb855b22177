"""Confidence intervals and significance tests. No result depends on the order of the problems."""

from collections.abc import Callable, Mapping
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from verifier.ratios.metrics import METRICS, Metrics, score_all
from verifier.support.arrays import Bools, Floats, Ints

RESAMPLES = 1000
# Bounds the memory that resampling a large corpus takes.
_COUNTS_AT_ONCE = 2_000_000


def bootstrap(
    measure: Callable[[Ints], Mapping[str, ArrayLike]], groups: Ints, resamples: int, seed: int = 0
) -> dict[str, tuple[float, float]]:
    """Give each figure a 95% percentile interval, by resampling whole groups of problems.

    `measure` gets a row for each resample, with the number of times that each problem was drawn.
    """
    members = np.unique(groups, return_inverse=True)[1]
    # Unlike numpy's generator, Python's is already imported when a single case is answered.
    chance, count, found = Random(seed), int(members.max()) + 1, []
    at_once = max(_COUNTS_AT_ONCE // len(members), 1)
    for done in range(0, resamples, at_once):
        drawn = np.frombuffer(chance.randbytes(4 * count * min(at_once, resamples - done)), "<u4")
        times = [np.bincount(row % count, minlength=count) for row in drawn.reshape(-1, count)]
        found.append(measure(np.take(times, members, axis=1)))
    ends = {n: np.percentile(np.hstack([f[n] for f in found]), [2.5, 97.5]) for n in found[0]}
    return {name: (float(low), float(high)) for name, (low, high) in ends.items()}


def bootstrap_intervals(
    truth: Bools,
    answers: Floats,
    *,
    groups: Ints | None = None,
    seed: int = 0,
    metrics: Metrics = METRICS,
) -> dict[str, tuple[float, float]]:
    """Bootstrap PAN's metrics. Give `groups` if problems share authors, and so vary together."""
    order = np.lexsort((answers, truth))
    truth, answers = truth[order], answers[order]

    def measure(times: Ints) -> dict[str, list[float]]:
        rows = [score_all(truth.repeat(row), answers.repeat(row), metrics) for row in times]
        return {name: [row[name] for row in rows] for name in metrics}

    members = np.arange(len(truth)) if groups is None else groups[order]
    return bootstrap(measure, members, RESAMPLES, seed)


def paired_test(
    truth: Bools, first: Floats, second: Floats, *, seed: int = 0, metrics: Metrics = METRICS
) -> dict[str, float]:
    """Two-sided p-values by approximate randomisation: the two answers to a problem may swap."""
    order = np.lexsort(
        (np.maximum(first, second), np.minimum(first, second), first - second, truth)
    )
    truth, first, second = truth[order], first[order], second[order]

    def gaps(swapped: Bools) -> Floats:
        one = score_all(truth, np.where(swapped, second, first), metrics)
        other = score_all(truth, np.where(swapped, first, second), metrics)
        return np.array([abs(one[name] - other[name]) for name in metrics])

    observed = gaps(np.zeros(len(truth), bool))
    random = np.random.default_rng(seed)
    as_large = sum(
        gaps(random.random(len(truth)) < 0.5) >= observed - 1e-12 for _ in range(RESAMPLES)
    )
    return dict(zip(metrics, ((np.asarray(as_large) + 1) / (RESAMPLES + 1)).tolist(), strict=True))
