"""Arithmetic that several strategies share."""

import numpy as np

from verifier.support.arrays import Bools, Floats

MEANS = ("arithmetic", "geometric", "harmonic")
MIN_COUNTS = (1, 2, 3, 5)

TINY = 1e-12


def ratio(part: Floats, whole: Floats) -> Floats:
    """`part / whole`, and 0 where there is no whole."""
    return np.where(whole > 0, part / np.where(whole > 0, whole, 1), 0.0)


def cosine(first: Floats, second: Floats) -> Floats:
    lengths = np.sqrt((first * first).sum(axis=-1) * (second * second).sum(axis=-1))
    return ratio((first * second).sum(axis=-1), lengths)


def correlation(first: Floats, second: Floats, used: Bools) -> Floats:
    """Pearson's correlation of each pair of rows, over the columns that are used in that row."""
    a, b = ((x - average("arithmetic", x, used * 1.0)[:, None]) * used for x in (first, second))
    return np.asarray(np.vecdot(a, b) / (np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)) + 1e-9))


def min_max(first: Floats, second: Floats) -> Floats:
    """Jaccard's index for amounts."""
    return ratio(np.minimum(first, second).sum(axis=-1), np.maximum(first, second).sum(axis=-1))


def average(kind: str, values: Floats, weights: Floats | None = None) -> Floats:
    """The median, or one of `MEANS`, of values that are not negative, along the last axis."""
    if kind == "median":
        return np.asarray(np.median(values, axis=-1))
    shares = np.ones_like(values) if weights is None else weights

    def mean(terms: Floats) -> Floats:
        return ratio((terms * shares).sum(axis=-1), shares.sum(axis=-1))

    if kind == "geometric":
        return np.asarray(np.exp(mean(np.log(values + TINY))))
    if kind == "harmonic":
        return ratio(np.ones(values.shape[:-1]), mean(1 / (values + TINY)))
    return mean(values)
