"""Learners, their meta-combination and its calibration: everything between features and answer."""

from dataclasses import dataclass, field

import numpy as np

from verifier.model.abstention import Abstention
from verifier.model.calibration import Calibration, reliability, within
from verifier.model.combination import Combination
from verifier.model.conditioning import Conditioning
from verifier.model.learner import Learner
from verifier.model.record import Record
from verifier.model.regressors import sigmoid
from verifier.strategies.batch import Batch
from verifier.support.arrays import Bools, Floats, Ints

# For strategies that hold long rows for each case.
_CASES_AT_ONCE = 500
_NONE = np.empty((0, 0))


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Several combinations are pooled by averaging their log-odds.

    `same_scores` and `different_scores` are the cross-validated probabilities of the training
    problems of each class, sorted: the scale against which a report places a new case. With
    `abstains_by_learners`, the rule for abstaining sees the learners' scores as well as the answer.

    A general model has a `conditioning` in place of a `calibration`. A user's population adds a
    `correction` to the pooled log-odds. `limits` are the lowest and highest log-odds it may give,
    and `record` is what it said of problems that it was not fitted on.
    """

    learners: tuple[Learner, ...]
    combinations: tuple[Combination, ...]
    calibration: Calibration | None = None
    abstention: Abstention | None = None
    same_scores: Floats = field(default_factory=lambda: np.empty(0))
    different_scores: Floats = field(default_factory=lambda: np.empty(0))
    abstains_by_learners: bool = False
    conditioning: Conditioning | None = None
    correction: Combination | None = None
    limits: tuple[float, float] | None = None
    record: Record | None = None

    @property
    def tables(self) -> set[str]:
        return {view for learner in self.learners for view in learner.strategy.tables}

    @property
    def resources(self) -> set[str]:
        return {name for learner in self.learners for name in learner.strategy.resources}

    def scores(self, batch: Batch) -> Floats:
        """A row for each case and a column for each learner."""
        if not len(batch):
            return np.zeros((0, len(self.learners)))
        strategies = dict.fromkeys(learner.strategy for learner in self.learners)
        parts = {each: [each.features(batch)] if each.gathers else [] for each in strategies}
        if by_case := [each for each in strategies if not each.gathers]:
            for piece in batch.pieces(_CASES_AT_ONCE):
                for strategy in by_case:
                    parts[strategy].append(strategy.features(piece))
        columns = [learner.score(np.vstack(parts[learner.strategy])) for learner in self.learners]
        return np.array(columns).reshape(len(columns), len(batch)).T

    def pooled(self, scores: Floats) -> Floats:
        pooled = np.mean([each.log_odds(scores) for each in self.combinations], axis=0)
        return np.asarray(pooled + (self.correction.log_odds(scores) if self.correction else 0))

    def conditions(self, batch: Batch) -> Floats:
        """A row for each case: what, besides its scores, says how far they can be trusted."""
        if self.conditioning and len(batch):
            return self.conditioning.conditions.of(batch)
        return np.zeros((len(batch), len(self.conditioning.low) if self.conditioning else 0))

    def is_remote(self, conditions: Floats) -> Bools:
        """For each case: is it unlike the problems that were fitted on, or unlike its cohort?"""
        if self.conditioning:
            return self.conditioning.remoteness(conditions) >= 1
        return np.zeros(conditions.shape[:-1], bool)

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        """A shift and a scale: before any bound, the log-odds are (pooled + shift) x scale."""
        if self.conditioning:
            return self.conditioning.line(words, conditions)
        if line := self.calibration:
            shift = np.full(len(words), line.bias / line.slope)
            return shift, line.slope * reliability(words, line.half_length)
        return np.zeros(len(words)), np.ones(len(words))

    def log_odds(self, scores: Floats, words: Ints, conditions: Floats = _NONE) -> Floats:
        """The natural log of the likelihood ratio, given the words on each case's shorter side."""
        pooled = self.pooled(scores)
        if self.conditioning:
            pooled = self.conditioning.apply(pooled, words, conditions)
        elif self.calibration:
            pooled = self.calibration.apply(pooled, words)
        return self.bounded(pooled)

    def bounded(self, log_odds: Floats) -> Floats:
        return within(log_odds, *self.limits) if self.limits else log_odds

    def answers(self, scores: Floats, words: Ints, conditions: Floats = _NONE) -> Floats:
        """Probabilities at even odds, with exactly 0.5 where the ensemble abstains."""
        # Rounded so that the mean of learners that all abstain is exactly 0.5.
        answers = sigmoid(self.log_odds(scores, words, conditions)).round(12)
        heard = scores if self.abstains_by_learners else scores[:, :0]
        return self.abstention.apply(answers, heard) if self.abstention else answers
