"""Taking a likelihood ratio apart, by the model's own arithmetic. Shares are in log10 units."""

import math
from typing import NamedTuple

import numpy as np

from verifier.answering.compare import Examination
from verifier.model.regressors import Logistic
from verifier.strategies.protocol import Explainable, sum_by_key
from verifier.support.arrays import Floats, Ints
from verifier.text.lexicon import Lexicon


class Observations(NamedTuple):
    """What one view saw: distinct keys, and the share of each."""

    view: str
    lexicon: Lexicon
    keys: Ints
    shares: Floats


class Breakdown:
    """`learner_shares` and `baseline` add up to the log10 likelihood ratio.

    `observations` have that part of the learners' shares which single observations account for.
    """

    def __init__(self, examination: Examination) -> None:
        self._batch, self._ensemble = examination.batch, examination.route.ensemble
        self.learner_shares = self._learner_shares(examination)
        self.baseline = examination.comparison.log10_lr - float(self.learner_shares.sum())
        self.observations = self._observations()

    def _learner_shares(self, examination: Examination) -> Floats:
        """What each learner adds over an answer of 0.5, on the calibrated scale."""
        ensemble, scores = self._ensemble, examination.scores
        pooled = float(ensemble.pooled(scores)[0])
        without_each = np.where(np.eye(scores.shape[1], dtype=bool), 0.5, scores)
        slope, bias = 1.0, 0.0
        if ensemble.calibration:
            slope, bias = ensemble.calibration.slope, ensemble.calibration.bias
        # Shortness and the bound shrink the whole, and so each part alike.
        line = slope * pooled + bias
        shrink = examination.comparison.log10_lr / line if line else 1 / math.log(10)
        return shrink * slope * (pooled - ensemble.pooled(without_each))

    def _observations(self) -> list[Observations]:
        parts: dict[tuple[str, Lexicon], list[tuple[Ints, Floats]]] = {}
        for learner, share in zip(self._ensemble.learners, self.learner_shares, strict=True):
            strategy, line = learner.strategy, learner.regressor
            if not (share and isinstance(strategy, Explainable) and isinstance(line, Logistic)):
                continue
            told = strategy.explain(self._batch, 0)
            log_odds = line.weights[0] * (told.shares.sum() + told.rest) + line.bias
            if log_odds and len(told.keys):
                scaled = told.shares * line.weights[0] * share / log_odds
                name = told.view, self._batch.reference.lexicon
                parts.setdefault(name, []).append((told.keys, scaled))
        return [Observations(*name, *sum_by_key(pairs)) for name, pairs in parts.items()]
