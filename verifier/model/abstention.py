"""Rules that withdraw doubtful answers, because c@1 pays more for silence than for a mistake."""

from dataclasses import dataclass

import numpy as np

from verifier.model.regressors import Tree
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Band:
    """Abstain on scores from `low` to `high`, both included."""

    low: float
    high: float

    def apply(self, scores: Floats, features: Floats) -> Floats:
        return np.where((self.low <= scores) & (scores <= self.high), 0.5, scores)


@dataclass(frozen=True)
class Doubt:
    """Abstain where a tree over the features, then the score, finds a mistake as likely as not."""

    tree: Tree

    def apply(self, scores: Floats, features: Floats) -> Floats:
        chance_of_mistake = self.tree.predict(np.column_stack([features, scores]))
        return np.where(chance_of_mistake >= 0.5, 0.5, scores)


Abstention = Band | Doubt
