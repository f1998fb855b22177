"""S-norm: how unusual a score is among the scores that the cohort gets."""

from typing import NamedTuple

import numpy as np

from verifier.strategies.batch import Batch, distinct_pairs
from verifier.support.arrays import Bools, Floats

_FEWEST_NEAREST = 8
# Reached only by copies of a text, or where the cohort's scores do not vary.
_LARGEST_Z = 50


class CohortScores(NamedTuple):
    """The score between the sides of each case, and against every cohort text.

    `known` has a row for each of a batch's known sides, and `unknown` for each of its texts, of
    which only the unknown ones count.
    """

    direct: Floats
    known: Floats
    unknown: Floats

    def normalised(self, batch: Batch, nearest: float) -> tuple[Floats, Floats]:
        """The mean of both sides' z-scores, and how fast it rises with the direct score.

        Each side is measured against the `nearest` share of the cohort to the *other* side: texts
        that could stand in for it, in genre and topic.
        """
        sides = []
        for scores, rows in ((self.known, batch.side_rows), (self.unknown, batch.unknown_rows)):
            row, mask, places = distinct_pairs(rows, batch.masks.rows)
            sides.append((scores[row], batch.masks.allowed[mask], places))
        z, slope = np.zeros((2, len(self.direct)))
        for (own, allowed, places), (other, other_allowed, other_places) in (sides, sides[::-1]):
            if nearest >= 1:
                mean, spread = (each[places] for each in _moments(own, allowed))
            else:
                used = _nearest(other, other_allowed, nearest)
                mean, spread = _moments(own[places], used[other_places])
            rise = np.divide(0.5, spread, out=np.zeros(len(spread)), where=spread > 1e-9)
            z += rise * (self.direct - mean)
            slope += rise
        return z.clip(-_LARGEST_Z, _LARGEST_Z), slope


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


def _moments(scores: Floats, used: Bools) -> tuple[Floats, Floats]:
    """The mean and standard deviation of the scores that are used in each row."""
    count = np.maximum(used.sum(axis=1), 1)
    mean = np.einsum("ij,ij->i", scores, used) / count
    deviations = scores - mean[:, None]
    deviations *= used
    return mean, np.sqrt(np.einsum("ij,ij->i", deviations, deviations) / count)


def _nearest(scores: Floats, allowed: Bools, share: float) -> Bools:
    # Rounded, so that the order of equal scores does not hang on how a product was summed.
    order = np.argsort(np.where(allowed, -scores.round(10), np.inf), axis=1, kind="stable")
    wanted = np.maximum(share * allowed.sum(axis=1), _FEWEST_NEAREST)
    chosen = np.zeros_like(allowed)
    np.put_along_axis(chosen, order, np.arange(allowed.shape[1]) < wanted[:, None], axis=1)
    return chosen & allowed
