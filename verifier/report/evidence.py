"""Taking a likelihood ratio apart, by the model's own arithmetic. Shares are in log10 units."""

import math
from dataclasses import dataclass

import numpy as np

from verifier.answering.compare import Examination
from verifier.model.regressors import Logistic
from verifier.strategies.protocol import Explainable, sum_by_key
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.views import view


@dataclass(frozen=True)
class Habit:
    """Rates are per thousand observations of the view. The Reference may not have one."""

    view: str
    spelling: str
    share: float
    known: float
    unknown: float
    reference: float | None


class Breakdown:
    """`learner_shares` and `baseline` add up to the log10 likelihood ratio."""

    def __init__(self, examination: Examination) -> None:
        self._batch, self._ensemble = examination.batch, examination.route.ensemble
        self.learner_shares = self._learner_shares(examination)
        self.baseline = examination.comparison.log10_lr - float(self.learner_shares.sum())
        self.observations = self._observations()

    def habits(self, most: int, sign: int) -> list[Habit]:
        """The observations that speak most for (+1) or against (-1), among those in the texts.

        Views overlap, so a habit that several of them spell alike is listed once.
        """
        ranked: list[tuple[float, str, int]] = []
        for name, (keys, shares) in self.observations.items():
            present = Bag.merge(self._batch.bags(name)).lookup(keys) > 0
            top = np.argsort(-sign * shares * present)[:most]
            ranked += [(sign * shares[i], name, int(keys[i])) for i in top if present[i]]
        habits: dict[str, Habit] = {}
        for strength, name, key in sorted(ranked, reverse=True):
            if strength > 0 and len(habits) < most:
                habit = self._habit(name, key, sign * float(strength))
                habits.setdefault(habit.spelling.replace(" ", "") or habit.spelling, habit)
        return list(habits.values())

    def token_shares(self, document: Document) -> Floats:
        """Each observation's share, spread over its uses in this text and over their characters."""
        steps = np.zeros(len(document.text) + 1)
        for name, (keys, shares) in self.observations.items():
            found = view(name).locate(document, self._batch.reference.lexicon)
            places = np.searchsorted(keys, found.keys).clip(max=len(keys) - 1)
            uses = Bag.of(found.keys).lookup(found.keys)
            each = (
                shares[places] * (keys[places] == found.keys) / uses / (found.ends - found.starts)
            )
            np.add.at(steps, found.starts, each)
            np.add.at(steps, found.ends, -each)
        return np.add.reduceat(np.cumsum(steps), document.tokens.starts)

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

    def _observations(self) -> dict[str, tuple[Ints, Floats]]:
        """For each view, keys in rising order and their shares, from learners that can explain."""
        parts: dict[str, list[tuple[Ints, Floats]]] = {}
        for learner, share in zip(self._ensemble.learners, self.learner_shares, strict=True):
            strategy, line = learner.strategy, learner.regressor
            if not (isinstance(strategy, Explainable) and isinstance(line, Logistic)):
                continue
            told = strategy.explain(self._batch, 0)
            log_odds = line.weights[0] * (told.shares.sum() + told.rest) + line.bias
            if log_odds and len(told.keys):
                scaled = told.shares * line.weights[0] * share / log_odds
                parts.setdefault(told.view, []).append((told.keys, scaled))
        return {name: sum_by_key(pairs) for name, pairs in parts.items()}

    def _habit(self, name: str, key: int, share: float) -> Habit:
        reference, keys = self._batch.reference, np.array([key], np.uint32)
        known, unknown = (
            1000 * float(bag.lookup(keys)[0]) / max(bag.total, 1)
            for bag in self._batch.sides(name)[0]
        )
        ordinary = None
        if (table := reference.tables.get(name)) and key in table.keys:
            ordinary = 1000 * float(
                (table.counts[:, table.keys == key][:, 0] / table.totals.clip(1)).mean()
            )
        bags = zip(self._batch.documents, self._batch.bags(name), strict=True)
        document = next(document for document, bag in bags if bag.lookup(keys)[0])
        found = view(name).locate(document, reference.lexicon)
        first = int(np.argmax(found.keys == key))
        spelling = view(name).spell(
            document, reference.lexicon, found.starts[first], found.ends[first]
        )
        return Habit(name, spelling, share, known, unknown, ordinary)
