"""A calibration that heeds the conditions of a case.

Rankings carry over to a new kind of text, and thresholds do not. So the threshold moves, and the
ratio shrinks, with what can be seen of the kind of text. After Ferrer, McLaren and Brümmer's
condition-aware calibration for speaker verification.
"""

from dataclasses import dataclass

import numpy as np

from verifier.model.calibration import reliability, within
from verifier.model.conditions import Conditions
from verifier.support.arrays import Floats, Ints

# Below the lengths that were trained on, evidence fades to nothing.
_FEW_WORDS = 20
# The largest ratio for one author falls with remoteness. From 1 on it is 2, which is no support.
_REMOTENESS, _CEILINGS = (0.5, 0.75, 1), np.log((1e4, 8, 2))


@dataclass(frozen=True, eq=False)
class Conditioning:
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

    def terms(self, conditions: Floats) -> Floats:
        spread = (2 * conditions - self.low - self.high) / np.maximum(self.high - self.low, 1e-6)
        return np.column_stack([np.ones(len(conditions)), spread.clip(-1, 1)])

    def remoteness(self, conditions: Floats) -> Floats:
        """0 for a case like most, and 1 or more for one that is far in any way."""
        beyond = conditions[..., len(self.low) - len(self.far) :] - self.near
        return np.asarray((beyond / np.maximum(self.far - self.near, 1e-6)).max(-1, initial=0))

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        terms = self.terms(conditions)
        return terms @ self.shifts, np.exp(terms @ self.gains) * reliability(words, _FEW_WORDS)

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        shift, scale = self.line(words, conditions)
        scaled = (log_odds + shift) * scale
        ceilings = np.interp(self.remoteness(conditions), _REMOTENESS, _CEILINGS)
        # Texts that are strange in the same way look alike, so only likeness is doubted further.
        same = within(scaled * np.exp(self.terms(conditions) @ self.same_gains), 0, ceilings)
        return np.where(scaled > 0, same, scaled)
