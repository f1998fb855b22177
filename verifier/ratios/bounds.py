"""The most extreme likelihood ratios that a model may give.

Vergeer, van Es, de Jongh, Alberink and Stoel, "Numerical likelihood ratios outputted by LR systems
are often based on extrapolation: when to stop extrapolating?", Science and Justice 56, 2016.
"""

import math
from dataclasses import dataclass

import numpy as np

from verifier.ratios.figures import SUPPORT
from verifier.support.arrays import Bools, Floats

LN_10 = math.log(10)
_STRAIGHT_SHARE = 0.6
_THRESHOLDS = np.arange(0, 4, 0.01)


@dataclass(frozen=True)
class Bounds:
    """The lowest and the highest log10 ratio. `soft` bounds keep strong ratios in order."""

    low: float = -math.inf
    high: float = math.inf
    soft: bool = False

    @staticmethod
    def for_sample(problems: int) -> "Bounds":
        """With n problems in the smaller class, no ratio beyond about n can be vouched for."""
        return Bounds(-math.log10(problems + 1), math.log10(problems + 1))

    @staticmethod
    def fit(same: Bools, log10_lr: Floats, independent: float) -> "Bounds":
        """Find the empirical bounds (ELUB): the most extreme ratios on which it pays to act.

        Acting at a threshold must beat ignoring the evidence, even after one more misleading
        problem is added to each class. Each class is worth `independent` problems. Problems that
        vouch for nothing leave every answer inconclusive, but still in order.
        """

        def furthest(right: Floats, wrong: Floats) -> float:
            hits, alarms = ((each[:, None] > _THRESHOLDS).mean(axis=0) for each in (right, wrong))
            pays = independent * hits >= 10**_THRESHOLDS * (independent * alarms + 1)
            return max(_THRESHOLDS[max(int(np.argmin(np.append(pays, False))) - 1, 0)], SUPPORT)

        ones, twos = log10_lr[same], log10_lr[~same]
        return Bounds(-float(furthest(-twos, -ones)), float(furthest(ones, twos)), soft=True)

    def apply(self, log10_lr: Floats) -> Floats:
        if self.soft:
            return bend(log10_lr, self.low, self.high)
        return log10_lr.clip(self.low, self.high)


def bend(values: Floats, low: float, high: float | Floats) -> Floats:
    """Leave values alone for most of the way to a limit, then bend them towards it, in order."""
    limit = np.where(values > 0, high, -low) + 1e-9
    straight = np.minimum(np.abs(values), _STRAIGHT_SHARE * limit)
    room, beyond = (1 - _STRAIGHT_SHARE) * limit, np.abs(values) - straight
    return np.asarray(np.sign(values) * (straight + room * beyond / (room + beyond)))
