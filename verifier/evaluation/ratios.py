"""How far likelihood ratios can be taken at their word. All are given as log10."""

import math

import numpy as np

from verifier.support.arrays import Bools, Floats

# A ratio of 2 is the least that is called support.
SUPPORT = math.log10(2)
_THRESHOLDS = np.arange(0, 4, 0.01)


def cost(same: Bools, log10_lr: Floats) -> float:
    """Cllr (Brümmer and du Preez 2006). It needs both classes."""
    bits = np.logaddexp(0, np.where(same, -log10_lr, log10_lr) * math.log(10)) / math.log(2)
    return float(bits[same].mean() + bits[~same].mean()) / 2


def least_cost(same: Bools, log10_lr: Floats) -> float:
    """Cllr-min: what is left of the cost after the best map that keeps the ratios in order."""
    from scipy.optimize import isotonic_regression

    shares = np.where(same, 0.5 / same.sum(), 0.5 / (~same).sum())
    _, ties = np.unique(log10_lr, return_inverse=True)
    mass = np.bincount(ties, shares)
    fitted = isotonic_regression(np.bincount(ties, shares * same) / mass, weights=mass).x[ties]
    return float(shares @ -np.log2(np.where(same, fitted, 1 - fitted)))


def figures(same: Bools, log10_lr: Floats) -> dict[str, float]:
    return {
        "cllr": cost(same, log10_lr),
        "cllr_min": least_cost(same, log10_lr),
        "false_same": float((log10_lr[~same] >= SUPPORT).mean()),
        "false_different": float((log10_lr[same] <= -SUPPORT).mean()),
    }


def empirical_bounds(same: Bools, log10_lr: Floats, independent: float) -> tuple[float, float]:
    """ELUB (Vergeer et al. 2016): the most extreme ratios on which it would pay to act.

    Acting at a threshold must beat ignoring the evidence, even after one more misleading problem
    is added to each class. Each class is worth `independent` problems.
    """

    def furthest(right: Floats, wrong: Floats) -> float:
        hits, alarms = ((values[:, None] > _THRESHOLDS).mean(axis=0) for values in (right, wrong))
        pays = independent * hits >= 10**_THRESHOLDS * (independent * alarms + 1)
        return float(_THRESHOLDS[max(int(np.argmin(np.append(pays, False))) - 1, 0)])

    return -furthest(-log10_lr[~same], -log10_lr[same]), furthest(log10_lr[same], log10_lr[~same])
