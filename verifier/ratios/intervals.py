"""How much of a figure is chance. No result depends on the order of the problems."""

import numpy as np

from verifier.ratios.metrics import METRICS, Metrics, score_all
from verifier.support.arrays import Bools, Floats, Ints

RESAMPLES = 1000


def bootstrap_intervals(
    truth: Bools,
    answers: Floats,
    *,
    groups: Ints | None = None,
    seed: int = 0,
    metrics: Metrics = METRICS,
) -> dict[str, tuple[float, float]]:
    """95% percentile intervals. Problems that share an author vary together: give `groups`."""
    order = np.lexsort((answers, truth))
    truth, answers = truth[order], answers[order]
    members = (
        np.arange(len(truth))
        if groups is None
        else np.unique(groups[order], return_inverse=True)[1]
    )
    random, count = np.random.default_rng(seed), members.max() + 1
    figures = []
    for _ in range(RESAMPLES):
        times = np.bincount(random.integers(count, size=count), minlength=count)[members]
        resampled = score_all(truth.repeat(times), answers.repeat(times), metrics)
        figures.append(list(resampled.values()))
    low, high = np.percentile(figures, [2.5, 97.5], axis=0).tolist()
    return dict(zip(metrics, zip(low, high, strict=True), strict=True))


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
