"""The validation figures of likelihood ratios, which are always given as log10.

Brümmer and du Preez, "Application-independent evaluation of speaker detection", 2006.
"""

import math

import numpy as np

from verifier.support.arrays import Bools, Floats

# A ratio of 2 is the least that is called support.
SUPPORT = math.log10(2)


def cllr(same: Bools, log10_lr: Floats, times: Floats) -> Floats:
    """The log-likelihood-ratio cost in bits: 0 is perfect, and 1 is what silence costs.

    `times` says how often each problem counts, in one row or many. The classes weigh the same.
    """
    bits = np.logaddexp(0, np.where(same, -log10_lr, log10_lr) * math.log(10)) / math.log(2)
    costs = [times @ (bits * each) / (times @ each) for each in (same, ~same) if each.any()]
    return np.asarray(np.mean(costs, axis=0) if costs else 1.0)


def figures(same: Bools, log10_lr: Floats) -> dict[str, float]:
    """Cllr, Cllr-min and both error rates. Both classes must be present."""
    once = resampled_figures(same, log10_lr, np.ones((1, len(same))))
    return {name: float(values[0]) for name, values in once.items()}


def resampled_figures(same: Bools, log10_lr: Floats, times: Floats) -> dict[str, Floats]:
    """`figures` for each row of `times`, which says how often each problem counts."""
    ones, twos = times @ (same * 1.0), times @ (~same * 1.0)
    firsts, seconds = _tallies(same, log10_lr, times)
    return {
        "cllr": cllr(same, log10_lr, times),
        "cllr_min": _least_costs(firsts / ones[:, None], seconds / twos[:, None]),
        "false_same": times @ (~same * 1.0 * (log10_lr >= SUPPORT)) / twos,
        "false_different": times @ (same * 1.0 * (log10_lr <= -SUPPORT)) / ones,
    }


def _tallies(same: Bools, log10_lr: Floats, times: Floats) -> list[Floats]:
    """Count each class in rising bands of ratios. A band is a tie, or a run of one class."""
    ties = np.unique(log10_lr, return_inverse=True)[1]
    shares = np.bincount(ties, same) / np.bincount(ties)
    bands = (np.diff(shares, prepend=-1) != 0) | (shares % 1 > 0)
    band, count = bands.cumsum()[ties] - 1, bands.sum()
    both = np.array([np.bincount(band + count * ~same, row, 2 * count) for row in times])
    return np.hsplit(both, 2)


def _least_costs(ones: Floats, twos: Floats) -> Floats:
    """Cllr after the best map that keeps the ratios in order, for each row of the classes' shares.

    This is isotonic regression, by pooling adjacent violators in all rows at once. For 200
    resamples it takes 6 ms. So does scipy's, but that takes 400 ms more to import.
    """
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
