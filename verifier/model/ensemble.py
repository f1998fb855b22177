"""Learners, their meta-combination and its calibration: everything between features and answer."""

from dataclasses import dataclass, field

import numpy as np

from verifier.model.abstention import Abstention
from verifier.model.calibration import Calibration
from verifier.model.combination import Combination
from verifier.model.learner import Learner
from verifier.model.regressors import sigmoid
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats, Ints

# For strategies that hold long rows for each case.
_CASES_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Several combinations are pooled by averaging their log-odds.

    `same_scores` and `different_scores` are the cross-validated probabilities of the training
    problems of each class, sorted: the scale against which a report places a new case. With
    `abstains_by_learners`, the rule for abstaining sees the learners' scores as well as the answer.
    """

    learners: tuple[Learner, ...]
    combinations: tuple[Combination, ...]
    calibration: Calibration | None = None
    abstention: Abstention | None = None
    same_scores: Floats = field(default_factory=lambda: np.empty(0))
    different_scores: Floats = field(default_factory=lambda: np.empty(0))
    abstains_by_learners: bool = False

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
        return np.asarray(np.mean([each.log_odds(scores) for each in self.combinations], axis=0))

    def log_odds(self, scores: Floats, words: Ints) -> Floats:
        """The natural log of the likelihood ratio, given the words on each case's shorter side."""
        pooled = self.pooled(scores)
        return self.calibration.apply(pooled, words) if self.calibration else pooled

    def answers(self, scores: Floats, words: Ints) -> Floats:
        """Probabilities at even odds, with exactly 0.5 where the ensemble abstains."""
        # Rounded so that the mean of learners that all abstain is exactly 0.5.
        answers = sigmoid(self.log_odds(scores, words)).round(12)
        heard = scores if self.abstains_by_learners else scores[:, :0]
        return self.abstention.apply(answers, heard) if self.abstention else answers
