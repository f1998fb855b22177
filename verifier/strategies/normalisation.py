"""S-norm: how unusual a score is among the scores that its two sides get against the cohort.

Kenny, "Bayesian speaker verification with heavy-tailed priors", 2010.
"""

from typing import NamedTuple

import numpy as np

from verifier.strategies.batch import Batch, distinct_pairs, row_products
from verifier.support.arrays import Bools, Floats, Ints

_FEWEST_NEAREST = 8
_FEWEST_FOR_HUBS = 3
# Reached only by copies of a text, or where the cohort's scores do not vary.
_LARGEST_Z = 50


class Norm(NamedTuple):
    """For each case, the normalised score is (score - `level`) x `slope`.

    `gap` is the known side's mean score against the cohort, less the unknown's.
    """

    level: Floats
    slope: Floats
    gap: Floats


def s_norm(
    batch: Batch, known: Floats, unknown: Floats, nearest: float = 1, among: Floats | None = None
) -> Norm:
    """Normalise by the cohort's scores with each known side, and with each text of the batch.

    Each side is measured against the `nearest` share of the cohort to the other side. Those texts
    could stand in for the other side, in genre and topic.

    Without `among`, the result is the mean of the two z-scores. With the cohort's scores `among`
    themselves, both sides' means are taken off, and hubs (texts that are like everything) are not
    counted as variety in a side's scores.
    """
    allowed, masks = batch.masks
    sides = (known, batch.side_rows), (unknown, batch.unknown_rows)
    count, hubs = allowed.sum(axis=1, keepdims=True), None
    if among is not None:
        hubs = (allowed * 1.0) @ (among - np.diag(among.diagonal())) / np.maximum(count - 1, 1)
        middle = (hubs * allowed).sum(axis=1, keepdims=True) / np.maximum(count, 1)
        hubs = (hubs - middle) * allowed
    moments = [
        _moments(*own, *(batch.masks if nearest >= 1 else _nearest(batch, *other, nearest)), hubs)
        for own, other in (sides, sides[::-1])
    ]
    means, variances = map(np.array, zip(*moments, strict=True))
    if among is not None:
        level = means.sum(axis=0) - middle[masks, 0]
        slope = (count[masks, 0] >= _FEWEST_FOR_HUBS) / (variances + 1e-8).prod(axis=0) ** 0.25
    else:
        rises = np.divide(0.5, np.sqrt(variances), np.zeros(means.shape), where=variances > 1e-18)
        slope = rises.sum(axis=0)
        level = (rises * means).sum(axis=0) / np.where(slope > 0, slope, 1)
    return Norm(level, slope, means[0] - means[1])


class CohortScores(NamedTuple):
    """The `direct` score of each case, and the arguments `known` and `unknown` of `s_norm`."""

    direct: Floats
    known: Floats
    unknown: Floats

    @staticmethod
    def of(batch: Batch, by_text: Floats, cohort: Floats) -> "CohortScores":
        """Take the dot products of a vector for each text, and one for each cohort text."""
        vectors = Vectors(batch, by_text, cohort)
        return CohortScores(batch.products(vectors.by_side, by_text), *vectors.against)

    def normalised(self, batch: Batch, nearest: float = 1) -> tuple[Floats, Floats]:
        """Return each case's z-score, and how fast that rises with its direct score."""
        level, slope, _ = s_norm(batch, self.known, self.unknown, nearest)
        return ((self.direct - level) * slope).clip(-_LARGEST_Z, _LARGEST_Z), slope


class Vectors:
    """A vector for each text of a batch, the mean of each known side's, and both against a cohort.

    The product with the cohort is most of the cost of scoring, so it is taken over the texts or
    over the sides and unknowns, whichever are fewer. Only unknowns' rows of `against[1]` count.
    """

    def __init__(self, batch: Batch, by_text: Floats, cohort: Floats) -> None:
        self.by_text, self.by_side = by_text, batch.side_means(by_text)
        self.against: tuple[Floats, Floats]
        unknowns = np.bincount(batch.unknown_rows).nonzero()[0]
        if len(self.by_side) + len(unknowns) < len(by_text):
            scores = np.zeros((len(by_text), len(cohort)))
            scores[unknowns] = by_text.take(unknowns, axis=0) @ cohort.T
            self.against = self.by_side @ cohort.T, scores
        else:
            scores = by_text @ cohort.T
            self.against = batch.side_means(scores), scores


def _moments(
    scores: Floats, rows: Ints, used: Bools, masks: Ints, hubs: Floats | None
) -> tuple[Floats, Floats]:
    """Find the mean and variance of each case's row of scores, over its row of `used`."""
    shares = used / np.maximum(used.sum(axis=1, keepdims=True), 1)
    mean, square = (row_products(each, rows, shares, masks) for each in (scores, scores**2))
    if hubs is not None:
        square += np.vecdot(hubs * shares, hubs)[masks]
        square -= 2 * row_products(scores, rows, hubs * shares, masks)
    variance = square - mean**2
    # Equal scores leave a variance that is only rounding error.
    return mean, np.where(variance > 1e-13 * square, variance, 0)


def _nearest(batch: Batch, scores: Floats, rows: Ints, share: float) -> tuple[Bools, Ints]:
    """Narrow the cohort mask to the texts that score highest in each case's row of scores."""
    row, mask, masks = distinct_pairs(rows, batch.masks.rows)
    allowed = batch.masks.allowed[mask]
    # Rounded, so that the order of equal scores does not hang on how a product was summed.
    order = np.argsort(np.where(allowed, -scores[row].round(10), np.inf), axis=1, kind="stable")
    wanted = np.maximum(share * allowed.sum(axis=1), _FEWEST_NEAREST)
    chosen = np.zeros_like(allowed)
    np.put_along_axis(chosen, order, np.arange(allowed.shape[1]) < wanted[:, None], axis=1)
    return chosen & allowed, masks
