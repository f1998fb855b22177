"""Between probabilities and log-odds."""

import numpy as np

from verifier.support.arrays import Floats

# Trees answer 0 and 1, which no log-odds can express.
MARGIN = 1e-4


def sigmoid(log_odds: Floats) -> Floats:
    """1 / (1 + exp(-x)), in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def logit(scores: Floats) -> Floats:
    clipped = np.clip(scores, MARGIN, 1 - MARGIN)
    return np.asarray(np.log(clipped / (1 - clipped)))
