"""Taking a likelihood ratio apart, by the model's own arithmetic. Shares are in log10 units."""

from typing import NamedTuple

import numpy as np

from verifier.case.scorer import Evidence, Scorer
from verifier.model.regressors import Logistic
from verifier.support.arrays import Floats, Ints
from verifier.tasks.compare import Examination
from verifier.text.bag import SparseVector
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
    After the first `with_population`, the learners are those of the model without a population.
    """

    def __init__(self, examination: Examination) -> None:
        scorer, evidence = examination.route.scorer, examination.evidence
        self._batch, log10_lr = examination.batch, examination.findings.result.log10_lr
        parts = [(scorer, evidence)]
        if (trust := evidence.trust[0]) < 1:
            alone = scorer.alone.measure(self._batch)
            parts.append((scorer.alone, alone._replace(scale=alone.scale * (1 - trust))))
        self.learners = [learner for each, _ in parts for learner in each.ensemble.learners]
        self.with_population = len(scorer.ensemble.learners)
        self.votes = np.concatenate([each.scores[0] for _, each in parts])
        # A score that was set aside has no shares.
        self.learner_shares = np.concatenate([_shares(*part) for part in parts]) * bool(log10_lr)
        self.baseline = log10_lr - float(self.learner_shares.sum())
        self.observations = self._observations()

    def _observations(self) -> list[Observations]:
        parts: dict[tuple[str, Lexicon], list[tuple[Ints, Floats]]] = {}
        for learner, share in zip(self.learners, self.learner_shares, strict=True):
            line = learner.regressor
            if not (share and isinstance(line, Logistic)):
                continue
            views = learner.strategy.explain(self._batch, 0)
            log_odds = line.weights[0] * sum(v.shares.sum() + v.rest for v in views) + line.bias
            for told in views:
                if log_odds and len(told.keys):
                    name = told.view, told.lexicon or self._batch.reference.lexicon
                    scaled = told.shares * line.weights[0] * share / log_odds
                    parts.setdefault(name, []).append((told.keys, scaled))
        return [Observations(*name, *SparseVector.sum(pairs)) for name, pairs in parts.items()]


def _shares(scorer: Scorer, evidence: Evidence) -> Floats:
    """What each learner adds over an answer of 0.5."""
    pooled, scores = scorer.ensemble.pooled, evidence.scores
    without_each = np.where(np.eye(scores.shape[1], dtype=bool), 0.5, scores)
    return float(evidence.scale[0]) * (pooled(scores) - pooled(without_each))
