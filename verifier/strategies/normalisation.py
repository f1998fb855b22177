"""S-norm: how unusual a score is among the scores that the cohort gets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Floats, Ints

_FEWEST_NEAREST = 8
# Reached only by copies of a text, or where the cohort's scores do not vary.
_LARGEST_Z = 50


class CohortScores(NamedTuple):
    """For each case, the score between its sides, and each side's against every cohort text."""

    direct: Floats
    known: Floats
    unknown: Floats

    def normalised(self, allowed: Bools, nearest: float) -> tuple[Floats, Floats]:
        """The mean of both sides' z-scores, and how fast it rises with the direct score.

        Each side is measured against the `nearest` share of the cohort to the *other* side: texts
        that could stand in for it, in genre and topic.
        """
        z, slope = np.zeros((2, len(self.direct)))
        for own, other in ((self.known, self.unknown), (self.unknown, self.known)):
            used = allowed if nearest >= 1 else _nearest(other, allowed, nearest)
            count = np.maximum(used.sum(axis=1), 1)
            mean = own.sum(axis=1, where=used) / count
            spread = np.sqrt(np.square(own - mean[:, None]).sum(axis=1, where=used) / count)
            rise = np.divide(0.5, spread, out=np.zeros(len(spread)), where=spread > 1e-9)
            z += rise * (self.direct - mean)
            slope += rise
        return z.clip(-_LARGEST_Z, _LARGEST_Z), slope


def side_means(rows: Floats, sides: Sequence[Ints]) -> Floats:
    """The mean of the rows of each case's known texts."""
    return np.array([rows[side].mean(axis=0) for side in sides])


def _nearest(scores: Floats, allowed: Bools, share: float) -> Bools:
    # Rounded, so that the order of equal scores does not hang on how a product was summed.
    order = np.argsort(np.where(allowed, -scores.round(10), np.inf), axis=1, kind="stable")
    wanted = np.maximum(share * allowed.sum(axis=1), _FEWEST_NEAREST)
    chosen = np.zeros_like(allowed)
    np.put_along_axis(chosen, order, np.arange(allowed.shape[1]) < wanted[:, None], axis=1)
    return chosen & allowed
