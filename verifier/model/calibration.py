"""From a combined score to log-odds that can be taken at their word."""

from dataclasses import dataclass

import numpy as np

from verifier.support.arrays import Floats, Ints

# Scraps of text all lack the same common things, so they score far beyond any training problem.
# At this many words the bound is halved.
_FEW_WORDS = 50


@dataclass(frozen=True)
class Calibration:
    """A straight line, scaled down for short texts and flattened towards ±`bound`.

    Length never changes which way the evidence points. At `half_length` words on the shorter
    side it counts half.
    """

    slope: float
    bias: float
    half_length: float
    bound: float

    def apply(self, log_odds: Floats, words: Ints) -> Floats:
        scaled = (self.slope * log_odds + self.bias) * reliability(words, self.half_length)
        bound = self.bound * reliability(np.maximum(words, 1), _FEW_WORDS)
        # Unlike clipping, this keeps strong answers in order.
        bounded: Floats = bound * np.tanh(scaled / bound)
        return bounded


def reliability(words: Ints, half_length: float) -> Floats:
    return words / (words + half_length)
