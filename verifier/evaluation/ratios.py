"""How far likelihood ratios can be taken at their word. All are given as log10."""

import math

import numpy as np

from verifier.support.arrays import Bools, Floats, Ints

# A ratio of 2 is the least that is called support.
SUPPORT = math.log10(2)
_THRESHOLDS = np.arange(0, 4, 0.01)


def figures(same: Bools, log10_lr: Floats) -> dict[str, float]:
    """Cllr (Brümmer and du Preez 2006), Cllr-min and both error rates. It needs both classes."""
    once = resampled_figures(same, log10_lr, np.ones((1, len(same)), int))
    return {name: float(values[0]) for name, values in once.items()}


def resampled_figures(same: Bools, log10_lr: Floats, times: Ints) -> dict[str, Floats]:
    """`figures` for each row of `times`, which says how often each problem counts."""
    ones, twos = (times * each / (times @ each)[:, None] for each in (same * 1.0, ~same * 1.0))
    bits = np.logaddexp(0, np.where(same, -log10_lr, log10_lr) * math.log(10)) / math.log(2)
    return {
        "cllr": (ones @ bits + twos @ bits) / 2,
        "cllr_min": _least_costs(log10_lr, ones, twos),
        "false_same": (times @ (~same & (log10_lr >= SUPPORT))) / (times @ ~same),
        "false_different": (times @ (same & (log10_lr <= -SUPPORT))) / (times @ same),
    }


def _least_costs(log10_lr: Floats, ones: Floats, twos: Floats) -> Floats:
    """Cllr after the best map that keeps the ratios in order, for each row of the classes' shares.

    Adjacent violators are pooled in all rows at once. Importing scipy's routine for one row takes
    longer than a comparison.
    """
    order = np.argsort(log10_lr)
    ties = np.unique(log10_lr[order], return_index=True)[1]
    ones, twos = (np.add.reduceat(each.take(order, axis=1), ties, axis=1) for each in (ones, twos))
    rows, _ = held = (ones + twos).nonzero()
    ones, twos = ones[held], twos[held]
    while True:
        rises = (ones[1:] * twos[:-1] > ones[:-1] * twos[1:]) | (rows[1:] != rows[:-1])
        if rises.all():
            break
        firsts = np.append(True, rises).nonzero()[0]
        rows, ones, twos = rows[firsts], *(np.add.reduceat(each, firsts) for each in (ones, twos))
    bits = sum(each * np.log2((ones + twos) / np.maximum(each, 1e-300)) for each in (ones, twos))
    return np.bincount(rows, bits) / 2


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
