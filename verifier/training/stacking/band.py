"""Fitting the band of abstention, on cross-validated scores."""

import numpy as np

from verifier.model.abstention import Band
from verifier.ratios.metrics import c_at_1
from verifier.support.arrays import Bools, Floats

_HALF_WIDTHS = np.arange(0, 0.2, 0.01)


def fit_band(answers: Floats, labels: Bools) -> Band | None:
    """The band around 0.5 in which calibrated answers are expected to do better by silence.

    Its width comes from the probabilities, which vary far less by chance than the labels do. The
    labels have a veto: it is kept only if it raises c@1 on these held-out answers.
    """
    doubtful = np.abs(answers - 0.5) <= _HALF_WIDTHS[:, None]
    expected_correct = ~doubtful @ np.maximum(answers, 1 - answers)
    half_width = float(_HALF_WIDTHS[np.argmax(expected_correct * (1 + doubtful.mean(axis=1)))])
    # Silence ties answers and so costs AUC. Half the width has three quarters of the gain in c@1.
    band = Band(round(0.5 - half_width / 2, 3), round(0.5 + half_width / 2, 3))
    raises = c_at_1(labels, band.apply(answers, answers[:, None])) > c_at_1(labels, answers)
    return band if raises else None
