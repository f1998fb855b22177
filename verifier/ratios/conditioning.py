"""A calibrator that takes the conditions of a case into account.

Ferrer, McLaren and Brümmer, "A speaker verification backend with robust performance across
conditions", 2022. Rankings carry over to a new kind of text, but thresholds do not. So the
threshold moves, and the ratio shrinks, with what can be measured of the kind of text.
"""

from dataclasses import dataclass, replace

import numpy as np

from verifier.ratios.bounds import bend
from verifier.ratios.calibration import Calibrator, reliability
from verifier.ratios.conditions import Conditions
from verifier.ratios.logistic import fit_logistic
from verifier.strategies.batch import Batch
from verifier.support.arrays import Bools, Floats, Ints

# Below the lengths that were trained on, evidence fades to nothing.
_FEW_WORDS = 20
# The largest ratio for one author falls with novelty. From 1 on it is 2, which is no support.
_NOVELTY, _CEILINGS = (0.5, 0.75, 1), np.log((1e4, 8, 2))
_RANGE = (0.01, 0.99)
# The share of plain problems that are nearer than `far` in every distance.
_NEAR = 0.975
# On the learners' weights, the shifts, the gains, and the gains for one author.
_PENALTIES = (1e-3, 3e-3, 0.1, 0.1)


@dataclass(frozen=True, eq=False)
class ConditionCalibrator(Calibrator):
    """Each condition runs from -1 at `low` to 1 at `high`, and no further.

    `shifts` moves the log-odds by them, and `gains` is the log of their scale. `same_gains` is
    added to that where the evidence is for one author. Each starts with a constant.

    Of the conditions that are distances, `near` has the usual values, and `far` those from which
    a case is unlike the problems that were fitted on.
    """

    conditions: Conditions
    low: Floats
    high: Floats
    shifts: Floats
    gains: Floats
    same_gains: Floats
    near: Floats
    far: Floats

    @staticmethod
    def fit(
        kinds: Conditions,
        logits: Floats,
        words: Ints,
        conditions: Floats,
        plain: Floats,
        same: Bools,
        shares: Floats,
    ) -> tuple[Floats, "ConditionCalibrator"]:
        """Fit a weight for each column of `logits`, and the calibrator of their weighted sum.

        `plain` has the conditions of the problems without augmentation, which set `near` and `far`.
        """
        low, high = np.quantile(conditions, _RANGE, axis=0)
        distances = plain[:, len(low) - kinds.distances :]
        near, far = np.quantile(distances, (0.5, _NEAR), axis=0).reshape(2, -1)
        nothing = np.zeros(len(low) + 1)
        neutral = ConditionCalibrator(kinds, low, high, nothing, nothing, nothing, near, far)
        far = near + (far - near) * np.quantile(neutral.novelty(plain), _NEAR)
        fading = neutral.line(words, conditions)[1]
        weights, shifts, gains, same_gains = _likeliest(
            logits, neutral.terms(conditions), fading, same, shares / shares.sum()
        )
        return weights, replace(neutral, shifts=shifts, gains=gains, same_gains=same_gains, far=far)

    def measure(self, batch: Batch) -> Floats:
        return self.conditions.of(batch) if len(batch) else np.zeros((0, len(self.low)))

    def is_out_of_distribution(self, conditions: Floats) -> Bools:
        return self.novelty(conditions) >= 1

    def terms(self, conditions: Floats) -> Floats:
        spread = (2 * conditions - self.low - self.high) / np.maximum(self.high - self.low, 1e-6)
        return np.column_stack([np.ones(len(conditions)), spread.clip(-1, 1)])

    def novelty(self, conditions: Floats) -> Floats:
        """Give a typical case 0, and one with any distance beyond `far` 1 or more."""
        beyond = conditions[..., len(self.low) - len(self.far) :] - self.near
        return np.asarray((beyond / np.maximum(self.far - self.near, 1e-6)).max(-1, initial=0))

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        terms = self.terms(conditions)
        return terms @ self.shifts, np.exp(terms @ self.gains) * reliability(words, _FEW_WORDS)

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        shift, scale = self.line(words, conditions)
        scaled = (log_odds + shift) * scale
        ceilings = np.interp(self.novelty(conditions), _NOVELTY, _CEILINGS)
        # Texts that are strange in the same way look alike, so only likeness is doubted further.
        same = bend(scaled * np.exp(self.terms(conditions) @ self.same_gains), 0, ceilings)
        return np.where(scaled > 0, same, scaled)


def _likeliest(
    logits: Floats, terms: Floats, fading: Floats, same: Bools, shares: Floats
) -> list[Floats]:
    """Fit the learners' weights, of which none is negative, with the shifts and both gains."""
    sizes = [logits.shape[1], *[terms.shape[1]] * 3]
    borders, penalties = np.cumsum(sizes[:-1]), np.repeat(_PENALTIES, sizes)
    penalties[borders[0]] = 0

    def model(parameters: Floats) -> tuple[Floats, Floats]:
        weights, shifts, gains, same_gains = np.split(parameters, borders)
        shifted = logits @ weights + terms @ shifts
        is_for = shifted > 0
        scale = fading * np.exp(terms @ gains + is_for * (terms @ same_gains))
        log_odds = shifted * scale
        by_gains = terms * log_odds[:, None]
        by_line = np.hstack([logits, terms]) * scale[:, None]
        return log_odds, np.hstack([by_line, by_gains, by_gains * is_for[:, None]])

    start = np.repeat([1 / sizes[0], 0, 0, 0], sizes)
    lowest = np.where(start > 0, 0, -np.inf)
    return np.split(fit_logistic(model, start, same, shares, penalties, lowest), borders)
