"""The meta-combination: from the learners' scores to one."""

from dataclasses import dataclass

import numpy as np

from verifier.support.arrays import Floats

COMBINERS = ("mean", "geometric", "median", "logistic")

# Trees answer 0 and 1, which no log-odds can express.
_MARGIN = 1e-4


def logit(scores: Floats) -> Floats:
    clipped = np.clip(scores, _MARGIN, 1 - _MARGIN)
    log_odds: Floats = np.log(clipped / (1 - clipped))
    return log_odds


@dataclass(frozen=True)
class Combination:
    """One of `COMBINERS` over the learners whose weight is not 0.

    Only "logistic", a weighted sum of log-odds, heeds the size of the weights and the bias.
    """

    combiner: str
    weights: tuple[float, ...]
    bias: float = 0.0

    def log_odds(self, scores: Floats) -> Floats:
        if self.combiner == "logistic":
            return np.asarray((logit(scores) * self.weights).sum(axis=1) + self.bias)
        used = scores[:, np.flatnonzero(self.weights)]
        if self.combiner == "geometric":
            return logit(np.exp(np.log(np.maximum(used, _MARGIN)).mean(axis=1)))
        return logit(np.median(used, axis=1) if self.combiner == "median" else used.mean(axis=1))
