"""Calibrators, which turn a combined score into a log likelihood ratio.

Platt, "Probabilistic outputs for support vector machines", 1999.
"""

from dataclasses import dataclass

import numpy as np

from verifier.ratios.logistic import fit_logistic
from verifier.strategies.batch import Batch
from verifier.support.arrays import Bools, Floats, Ints

# Scraps of text all lack the same common things, so they score far beyond any training problem.
# At this many words the ceiling is halved.
_FEW_WORDS = 50
# Never 0, so that a handful of words is always met with doubt.
_HALF_LENGTHS = (20, 50, 100, 200, 400, 800)


@dataclass(frozen=True, eq=False)
class Calibrator:
    """The protocol of all calibrators. By itself it leaves the log-odds as they are.

    `words` counts each case's shorter side, and `conditions` is what `measure` found of it.
    """

    def measure(self, batch: Batch) -> Floats:
        """Return a row for each case, of the conditions that say how far to trust its scores."""
        return np.zeros((len(batch), 0))

    def is_out_of_distribution(self, conditions: Floats) -> Bools:
        """Say which cases are unlike the training problems, or unlike their own cohort."""
        return np.zeros(conditions.shape[:-1], bool)

    def are_apart(self, conditions: Floats) -> Bools:
        """For each case: are its two sides different kinds of text?"""
        return np.zeros(conditions.shape[:-1], bool)

    def assumed_kinds(self, conditions: Floats) -> list[str]:
        """For each case, the stored kind of text that its calibration is chiefly that of, or ""."""
        return [""] * len(conditions)

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        """Return a shift and a scale. Below any ceiling, `apply` is (log-odds + shift) x scale."""
        return np.zeros(len(words)), np.ones(len(words))

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        shift, scale = self.line(words, conditions)
        return (log_odds + shift) * scale


@dataclass(frozen=True)
class LengthCalibrator(Calibrator):
    """A straight line, scaled down for short texts and flattened towards ±`ceiling`.

    Length never changes which way the evidence points. At `half_length` words on the shorter
    side it counts half.
    """

    slope: float
    bias: float
    half_length: float
    ceiling: float

    @staticmethod
    def fit(
        log_odds: Floats, words: Ints, labels: Bools, weights: Floats, support: int
    ) -> "LengthCalibrator":
        """`support` is the number of problems in the smaller class."""
        spread = float(log_odds.std()) + 1e-9
        shares = weights / weights.sum()
        # Platt's targets stop short of certainty, so that separable classes have a finite slope.
        targets = np.where(labels, support + 1, 1) / (support + 2)

        def fit(half_length: int) -> tuple[float, LengthCalibrator]:
            terms = np.column_stack([log_odds / spread, np.ones(len(log_odds))])
            terms *= reliability(words, half_length)[:, None]
            # A slope of 0 would throw away the ranking where the evidence is merely weak.
            start, lowest = np.array([1.0, 0]), np.array([0.1, -np.inf])
            line = fit_logistic(lambda p: (terms @ p, terms), start, targets, shares, 0, lowest)
            loss = shares @ (np.logaddexp(0, terms @ line) - targets * (terms @ line))
            slope, bias = line.tolist()
            ceiling = float(np.log(support + 1))
            return loss, LengthCalibrator(slope / spread, bias, half_length, ceiling)

        return min(map(fit, _HALF_LENGTHS), key=lambda fitted: fitted[0])[1]

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        shift = np.full(len(words), self.bias / self.slope)
        return shift, self.slope * reliability(words, self.half_length)

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        ceiling = self.ceiling * reliability(np.maximum(words, 1), _FEW_WORDS)
        # Unlike clipping, this keeps strong answers in order.
        return np.asarray(ceiling * np.tanh(super().apply(log_odds, words, conditions) / ceiling))


def reliability(words: Ints, half_length: float) -> Floats:
    return words / (words + half_length)
