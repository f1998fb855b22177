"""The robust strategy of Moreau et al. 2015: four numbers, and next to nothing to overfit."""

from dataclasses import dataclass

import numpy as np

from verifier.strategies.batch import Batch
from verifier.strategies.measures import MIN_COUNTS
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats
from verifier.text.bag import Bag


@dataclass(frozen=True)
class Robust(Strategy):
    """Moreau et al. 2015, the robust strategy.

    view: what is counted; the paper has character 4-grams.
    min_count: a side's rarer observations are ignored.
    """

    name = "robust"
    monotone = False
    space = ({"view": ("char:4", "char:2-3", "word:1", "starred200:2-4"), "min_count": MIN_COUNTS},)

    view: str = "char:4"
    min_count: int = 1

    def features(self, batch: Batch) -> Floats:
        rows = []
        for known, unknown in batch.sides(self.view, self.min_count):
            from_unknown, from_known = _seen_from(unknown, known), _seen_from(known, unknown)
            rows.append([from_unknown[0], from_known[0], from_unknown[1], from_known[1]])
        return np.array(rows)


def _seen_from(own: Bag, other: Bag) -> tuple[float, float]:
    """Two means over one side's observations: of what the other lacks, and of the difference."""
    if not len(own.keys):
        return 0.0, 0.0
    rates, other_rates = own.counts / own.total, other.lookup(own.keys) / max(other.total, 1)
    lacking = other_rates == 0
    jaccard = len(other.keys) / (len(other.keys) + lacking.sum())
    return float(jaccard * (rates * lacking).mean()), float((rates - other_rates).mean())
