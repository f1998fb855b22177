"""A calibrator that takes the conditions of a case into account.

Ferrer, McLaren and Brümmer, "A speaker verification backend with robust performance across
conditions", 2022. Rankings carry over to a new kind of text, but thresholds do not. So the
threshold moves, and the ratio shrinks, with what can be measured of the kind of text.
"""

from dataclasses import dataclass, replace

import numpy as np

from verifier.ratios.bounds import bend
from verifier.ratios.calibration import Calibrator, reliability
from verifier.ratios.conditions import APART, Conditions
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
# On the learners' weights, the shifts and the gains. Freer shifts carry worse to new collections.
_PENALTIES = (1e-3, 0.02, 0.05)
# A kind is assumed if it has this much of a case.
_ASSUMED = 0.35


@dataclass(frozen=True, eq=False)
class ConditionCalibrator(Calibrator):
    """Each condition runs from -1 at `low` to 1 at `high`, and no further.

    `shifts` moves the log-odds by them, and `gains` is the log of their scale. `same_gains` is
    added to that where the evidence is for one author. Each starts with a constant.

    Of the conditions that are distances, `near` has the usual values, and `far` those from which
    a case is unlike the problems that were fitted on. `apart` has the same two for how far the
    sides differ in kind, if that is measured.
    """

    conditions: Conditions
    low: Floats
    high: Floats
    shifts: Floats
    gains: Floats
    same_gains: Floats
    near: Floats
    far: Floats
    apart: tuple[float, float] | None = None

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
        low[kinds.kind_columns], high[kinds.kind_columns] = -1, 1
        distances = plain[:, len(low) - kinds.distances :]
        near, far = np.quantile(distances, (0.5, _NEAR), axis=0).reshape(2, -1)
        nothing = np.zeros(len(low) + 1)
        neutral = ConditionCalibrator(kinds, low, high, nothing, nothing, nothing, near, far)
        far = near + (far - near) * np.quantile(neutral.novelty(plain), _NEAR)
        fading = neutral.line(words, conditions)[1]
        weights, shifts, gains = _likeliest(
            logits, neutral.terms(conditions), fading, same, shares / shares.sum()
        )
        return weights, replace(neutral, shifts=shifts, gains=gains, far=far).used_to(plain)

    def used_to(self, plain: Floats) -> "ConditionCalibrator":
        """For which sides may also differ in kind as much as those of these problems do."""
        if not self.conditions.near:
            return self
        own = np.quantile(plain[:, APART], (0.5, _NEAR))
        usual, unusual = np.maximum(own, self.apart or 0).tolist()
        return replace(self, apart=(usual, unusual) if unusual > usual else None)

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

    def disparity(self, conditions: Floats) -> Floats:
        """Give the sides of a typical case 0, and those of different kinds 1 or more."""
        if self.apart is None:
            return np.zeros(conditions.shape[:-1])
        return (conditions[..., APART] - self.apart[0]) / (self.apart[1] - self.apart[0])

    def are_apart(self, conditions: Floats) -> Bools:
        return self.disparity(conditions) >= 1

    def assumed_kinds(self, conditions: Floats) -> list[str]:
        shares = conditions[:, self.conditions.kind_columns]
        names = ["", *self.conditions.kinds]
        return [names[n] for n in np.insert(shares, 0, _ASSUMED, axis=1).argmax(axis=1).tolist()]

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        terms = self.terms(conditions)
        return terms @ self.shifts, np.exp(terms @ self.gains) * reliability(words, _FEW_WORDS)

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        shift, scale = self.line(words, conditions)
        scaled = (log_odds + shift) * scale
        ceilings = np.interp(self.novelty(conditions), _NOVELTY, _CEILINGS)
        # Texts that are strange in the same way look alike, so only likeness is doubted further.
        same = bend(scaled * np.exp(self.terms(conditions) @ self.same_gains), 0, ceilings)
        # One author's habits change with the kind of text, so there it is difference that is.
        floors = np.interp(self.disparity(conditions), _NOVELTY, _CEILINGS)
        return np.where(scaled > 0, same, -bend(-scaled, 0, floors) if self.apart else scaled)


def _likeliest(
    logits: Floats, terms: Floats, fading: Floats, same: Bools, shares: Floats
) -> list[Floats]:
    """Fit the learners' weights, of which none is negative, with the shifts and the gains."""
    sizes = [logits.shape[1], *[terms.shape[1]] * 2]
    borders, penalties = np.cumsum(sizes[:-1]), np.repeat(_PENALTIES, sizes)
    penalties[borders[0]] = 0

    def model(parameters: Floats) -> tuple[Floats, Floats]:
        weights, shifts, gains = np.split(parameters, borders)
        scale = fading * np.exp(terms @ gains)
        shifted = logits @ weights + terms @ shifts
        slopes = np.hstack([logits, terms, terms * shifted[:, None]])
        return shifted * scale, slopes * scale[:, None]

    start = np.repeat([1 / sizes[0], 0, 0], sizes)
    lowest = np.where(start > 0, 0, -np.inf)
    return np.split(fit_logistic(model, start, same, shares, penalties, lowest), borders)
