"""Learners, their meta-combination and its calibration: everything between features and answer."""

from dataclasses import dataclass, field

import numpy as np

from verifier.model.abstention import Abstention
from verifier.model.combination import Combination
from verifier.model.learner import Learner
from verifier.ratios.bounds import LN_10, Bounds
from verifier.ratios.calibration import Calibrator
from verifier.ratios.logistic import sigmoid
from verifier.ratios.trust import Trust
from verifier.ratios.validation_scores import ValidationSample, ValidationScores
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats, Ints

# For strategies that hold long rows for each case.
_CASES_AT_ONCE = 500
_NONE = np.empty((0, 0))


@dataclass(frozen=True, eq=False)
class Ensemble:
    """The combinations' log-odds are averaged, calibrated and bounded, in that order.

    With `abstains_by_learners`, the rule for abstaining sees the learners' scores as well as the
    answer. `validation` is what the ensemble said of problems that it was not fitted on.
    `corrections` are added to the average, once it is recalibrated on a population. `trust`
    says how much of a case's ratio it gives, where the model can also answer without a cohort.
    """

    learners: tuple[Learner, ...]
    combinations: tuple[Combination, ...]
    calibrator: Calibrator = field(default_factory=Calibrator)
    bounds: Bounds = field(default_factory=Bounds)
    abstention: Abstention | None = None
    abstains_by_learners: bool = False
    validation: ValidationScores | ValidationSample | None = None
    trust: Trust | None = None
    corrections: tuple[Combination, ...] = field(default=(), metadata={"stored": False})

    @property
    def tables(self) -> set[str]:
        return {view for learner in self.learners for view in learner.strategy.tables}

    @property
    def columns(self) -> dict[str, int]:
        """How many columns of each of `tables` are read."""
        strategies = sorted((each.strategy for each in self.learners), key=lambda s: s.columns)
        return {view: strategy.columns for strategy in strategies for view in strategy.tables}

    @property
    def resources(self) -> set[str]:
        return {name for learner in self.learners for name in learner.strategy.resources}

    def scores(self, batch: Batch) -> Floats:
        """Return the learners' scores, with a row for each case and a column for each learner."""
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

    def trust_in(self, conditions: Floats) -> Floats:
        return self.trust.apply(conditions) if self.trust else np.ones(len(conditions))

    def pooled(self, scores: Floats) -> Floats:
        mean = np.mean([each.log_odds(scores) for each in self.combinations], axis=0)
        return np.asarray(mean + sum(each.log_odds(scores) for each in self.corrections))

    def log10_lr(self, scores: Floats, words: Ints, conditions: Floats = _NONE) -> Floats:
        """`words` counts each case's shorter side. `conditions` is what the calibrator measured."""
        calibrated = self.calibrator.apply(self.pooled(scores), words, conditions)
        return self.bounds.apply(calibrated / LN_10)

    def answers(self, scores: Floats, words: Ints, conditions: Floats = _NONE) -> Floats:
        """PAN's probabilities, with exactly 0.5 where the ensemble abstains."""
        log_odds = self.calibrator.apply(self.pooled(scores), words, conditions)
        # Hard bounds would tie the strongest answers, which costs AUC.
        if self.bounds.soft:
            log_odds = self.bounds.apply(log_odds / LN_10) * LN_10
        # Rounded so that the mean of learners that all abstain is exactly 0.5.
        answers = sigmoid(log_odds).round(12)
        heard = scores if self.abstains_by_learners else scores[:, :0]
        return self.abstention.apply(answers, heard) if self.abstention else answers
