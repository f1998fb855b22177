"""Fit the rules that leave doubtful problems unanswered."""

import numpy as np

from verifier.model.abstention import Abstention, Band, Doubt
from verifier.ratios.metrics import c_at_1
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.training.learners.regressors import fit_cart

ABSTENTIONS = ("none", "band", "classifier", "fixed")


def fit_abstention(kind: str, scores: Floats, features: Floats, labels: Bools) -> Abstention | None:
    """Fit one of `ABSTENTIONS`. A fitted rule that fails to raise c@1 on these rows gives None."""
    if kind not in ABSTENTIONS:
        raise VerifierError(f"Unknown abstention {kind!r}. Choose from: {', '.join(ABSTENTIONS)}.")
    if kind == "none":
        return None
    if kind == "fixed":
        return Band(0.4, 0.6)  # Fréry et al. 2014

    # Rows already at 0.5 are beyond any rule's reach.
    answered = scores != 0.5
    wrong = ((scores > 0.5) != labels)[answered]
    if wrong.all() or not wrong.any():
        return None
    rule: Abstention
    if kind == "band":
        rule = _widen_band(scores, labels)
    else:
        rule = Doubt(fit_cart(np.column_stack([features, scores])[answered], wrong))
    return rule if c_at_1(labels, rule.apply(scores, features)) > c_at_1(labels, scores) else None


def _widen_band(scores: Floats, labels: Bools) -> Band:
    """The narrowest band with the best c@1, grown evenly around the best-accuracy threshold.

    Scores between that threshold and 0.5 are on the wrong side and may not be moved across, so
    the band starts by covering them.
    """
    low, high = sorted((0.5, _best_threshold(scores, labels)))
    distances = np.maximum(low - scores, scores - high).clip(0)
    margins = np.append(0, _midpoints(np.append(0, distances)))
    correct = distances[np.where(labels, scores > 0.5, scores < 0.5)]
    still_correct = len(correct) - _count_up_to(correct, margins)
    # c@1 times n^2, at every margin at once.
    margin = margins[np.argmax(still_correct * (len(scores) + _count_up_to(distances, margins)))]
    return Band(float(low - margin), float(high + margin))


def _best_threshold(scores: Floats, labels: Bools) -> float:
    """The cut with the fewest errors; among equals, the nearest to 0.5."""
    cuts = np.append(0.5, _midpoints(np.append(scores, [0, 1])))
    net_errors = _count_up_to(scores[labels], cuts) - _count_up_to(scores[~labels], cuts)
    return float(cuts[np.lexsort((np.abs(cuts - 0.5), net_errors))[0]])


def _midpoints(values: Floats) -> Floats:
    # Rounded, so that values which differ only by rounding error are never told apart.
    distinct = np.unique(values.round(12))
    return (distinct[:-1] + distinct[1:]) / 2


def _count_up_to(values: Floats, limits: Floats) -> Ints:
    return np.sort(values).searchsorted(limits, "right")
