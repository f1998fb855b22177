"""How far to trust a Reference for one case.

Against a cohort of another kind, any two texts of the case's kind look alike. So the answers with
the cohort and without it are averaged, by how like the case the cohort is.
"""

from dataclasses import dataclass

import numpy as np

from verifier.ratios.logistic import fit_logistic, sigmoid
from verifier.support.arrays import Bools, Floats

# Below this, the user is warned, and the ratio is mainly that without the cohort.
TRUSTED = 0.5

_PENALTY = 1e-4
# Of the cases with a right cohort, the first share trusts it fully, and the second at all. Trusting
# a wrong one costs far more than doubting a right one.
_SHARES = (0.75, 0.95)
# Every distance counts a little, even if the wrong cohorts of training were all near in it.
_LEAST_WEIGHT = 0.05
# Distances count up to this many times that of an unusual case.
_FURTHEST = 3


@dataclass(frozen=True, eq=False)
class Trust:
    """Doubt is a weighted sum of how far the case's distances pass `near`, in steps to `far`.

    A distance below the usual counts as usual, so that it cannot make up for a long one. Trust
    falls from 1 to 0 as doubt runs between the two `limits`.
    """

    near: Floats
    far: Floats
    weights: Floats
    limits: Floats

    @staticmethod
    def fit(
        near: Floats, far: Floats, conditions: Floats, is_wrong: Bools, shares: Floats
    ) -> "Trust":
        """From trials with cohorts of the right kind and of wrong ones."""
        terms = _terms(conditions, near, far)
        start = np.ones(terms.shape[1])
        lowest = np.append(np.full(len(near), _LEAST_WEIGHT), -np.inf)
        weights = fit_logistic(
            lambda w: (terms @ w, terms), start, is_wrong, shares / shares.sum(), _PENALTY, lowest
        )
        return Trust(near, far, weights, np.quantile(terms[~is_wrong] @ weights, _SHARES))

    def apply(self, conditions: Floats) -> Floats:
        doubt = _terms(conditions, self.near, self.far) @ self.weights
        return np.interp(doubt, self.limits, (1, 0))


def _terms(conditions: Floats, near: Floats, far: Floats) -> Floats:
    beyond = conditions[:, conditions.shape[1] - len(near) :] - near
    steps = (beyond / np.maximum(far - near, 1e-6)).clip(0, _FURTHEST)
    return np.column_stack([steps, np.ones(len(conditions))])


def averaged(trust: Floats, with_cohort: Floats, alone: Floats) -> Floats:
    """The natural log ratio of the two answers' mean. So a doubted cohort can never be decisive."""
    same, different = (
        trust * sigmoid(sign * with_cohort) + (1 - trust) * sigmoid(sign * alone)
        for sign in (1, -1)
    )
    return np.asarray(np.log(same / different))
