"""Fitting the calibration and the band of abstention, on cross-validated scores."""

import numpy as np
from scipy.optimize import minimize

from verifier.evaluation.metrics import c_at_1
from verifier.model.abstention import Band
from verifier.model.calibration import Calibration, reliability
from verifier.model.regressors import sigmoid
from verifier.support.arrays import Bools, Floats, Ints

# Never 0, so that a handful of words is always met with doubt.
_HALF_LENGTHS = (20, 50, 100, 200, 400, 800)
_HALF_WIDTHS = np.arange(0, 0.2, 0.01)


def fit_calibration(
    log_odds: Floats, words: Ints, labels: Bools, weights: Floats, support: int
) -> Calibration:
    """`support` is the number of problems in the smaller class.

    With n problems, no ratio beyond about n can be told from one that misleads once.
    """
    spread = float(log_odds.std()) + 1e-9
    shares = weights / weights.sum()
    # Platt's targets, which stop short of certainty so that separable classes have a finite slope.
    targets = np.where(labels, support + 1, 1) / (support + 2)

    def fit(half_length: int) -> tuple[float, Calibration]:
        terms = np.column_stack([log_odds / spread, np.ones(len(log_odds))])
        terms *= reliability(words, half_length)[:, None]

        def loss(line: Floats) -> tuple[float, Floats]:
            scaled = terms @ line
            value = shares @ (np.logaddexp(0, scaled) - targets * scaled)
            return value, (shares * (sigmoid(scaled) - targets)) @ terms

        # A slope of 0 would throw away the ranking where the evidence is merely weak.
        best = minimize(loss, [1, 0], jac=True, bounds=[(0.1, None), (None, None)])
        slope, bias = best.x.tolist()
        return best.fun, Calibration(slope / spread, bias, half_length, float(np.log(support + 1)))

    return min(map(fit, _HALF_LENGTHS), key=lambda fitted: fitted[0])[1]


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
