"""PAN's metrics, and Cllr.

`truth` is True where one author wrote both sides. An answer above 0.5 says so, one below denies
it, and exactly 0.5 leaves the problem unanswered. No metric is ever NaN, since the search ranks by
them on folds that may lack a class.
"""

from collections.abc import Callable, Mapping

import numpy as np

from verifier.ratios import figures
from verifier.support.arrays import Bools, Floats

UNANSWERED = 0.5
# An answer written as 0.000 may have been anything below this.
_LEAST_PROBABILITY = 0.0005


def auc(truth: Bools, answers: Floats) -> float:
    """The share of (same, different) pairs ranked rightly, ties as half; 0.5 with one class."""
    same, different = np.sort(answers[truth]), np.sort(answers[~truth])
    beaten = different.searchsorted(same, "left") + different.searchsorted(same, "right")
    return _ratio(beaten.sum(), 2 * len(same) * len(different), empty=0.5)


def c_at_1(truth: Bools, answers: Floats) -> float:
    """Accuracy, with each unanswered problem credited at the rate of the correct ones."""
    correct = np.count_nonzero(np.where(truth, answers > UNANSWERED, answers < UNANSWERED))
    unanswered = np.count_nonzero(answers == UNANSWERED)
    return _ratio(correct * (len(truth) + unanswered), len(truth) ** 2)


def final(truth: Bools, answers: Floats) -> float:
    """AUC x c@1, by which PAN 2014 and 2015 ranked systems."""
    return auc(truth, answers) * c_at_1(truth, answers)


def f1(truth: Bools, answers: Floats) -> float:
    """F1 of the same-author class, over the answered problems only."""
    hits, false_alarms, misses = _confusion(truth, answers)
    return _ratio(2 * hits, 2 * hits + misses + false_alarms)


def f05u(truth: Bools, answers: Floats) -> float:
    """F0.5, with every unanswered problem counted as a miss."""
    hits, false_alarms, misses = _confusion(truth, answers)
    misses += int(np.count_nonzero(answers == UNANSWERED))
    return _ratio(1.25 * hits, 1.25 * hits + 0.25 * misses + false_alarms)


def brier(truth: Bools, answers: Floats) -> float:
    """One minus the mean squared error, so that higher is better."""
    return 1 - _ratio(np.square(answers - truth).sum(), len(truth), empty=0.25)


def overall(truth: Bools, answers: Floats) -> float:
    """The mean of five metrics, by which PAN 2021 to 2023 ranked systems."""
    return sum(metric(truth, answers) for metric in (auc, c_at_1, f1, f05u, brier)) / 5


def overall_2020(truth: Bools, answers: Floats) -> float:
    """The mean by which PAN 2020 ranked systems, which left out Brier."""
    return sum(metric(truth, answers) for metric in (auc, c_at_1, f1, f05u)) / 4


def cllr(truth: Bools, answers: Floats) -> float:
    """Cllr, with each answer read as a probability at even odds."""
    held = answers.clip(_LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return float(figures.cllr(truth, np.log10(held / (1 - held)), np.ones(len(truth))))


Metrics = Mapping[str, Callable[[Bools, Floats], float]]

METRICS: Metrics = {
    metric.__name__: metric for metric in (auc, c_at_1, final, f1, f05u, brier, overall, cllr)
}


def score_all(truth: Bools, answers: Floats, metrics: Metrics = METRICS) -> dict[str, float]:
    return {name: metric(truth, answers) for name, metric in metrics.items()}


def _confusion(truth: Bools, answers: Floats) -> tuple[int, int, int]:
    """True positives, false positives and false negatives."""
    yes, no = answers > UNANSWERED, answers < UNANSWERED
    hits = int(np.count_nonzero(yes & truth))
    return hits, int(np.count_nonzero(yes)) - hits, int(np.count_nonzero(no & truth))


def _ratio(part: float | np.number, whole: float, empty: float = 0.0) -> float:
    return float(part / whole) if whole else empty
