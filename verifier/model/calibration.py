"""From a combined score to log-odds that can be taken at their word."""

from dataclasses import dataclass

import numpy as np

from verifier.support.arrays import Floats, Ints

# Scraps of text all lack the same common things, so they score far beyond any training problem.
# At this many words the bound is halved.
_FEW_WORDS = 50
_STRAIGHT_SHARE = 0.6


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


def within(log_odds: Floats, low: float, high: float | Floats) -> Floats:
    """Unchanged for most of the way to a limit, then bent so as to near it and stay in order."""
    limit = np.where(log_odds > 0, high, -low) + 1e-9
    straight = np.minimum(np.abs(log_odds), _STRAIGHT_SHARE * limit)
    room, beyond = (1 - _STRAIGHT_SHARE) * limit, np.abs(log_odds) - straight
    return np.asarray(np.sign(log_odds) * (straight + room * beyond / (room + beyond)))
