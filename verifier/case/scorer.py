"""The one way from texts to evidence."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from verifier.model.model import ADAPTED, FROZEN, Model
from verifier.ratios.bounds import LN_10
from verifier.ratios.logistic import sigmoid
from verifier.ratios.trust import averaged
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch, Case, side_of
from verifier.support.arrays import Floats, Ints
from verifier.text.document import Document
from verifier.text.profile import Profile, pooled

Text = str | Document

UNANSWERED = 0.5
# A batch holds dense rows for its texts, and at times a row of cohort scores for each case.
_BATCH_TEXTS = 1000
_BATCH_CASES = 50_000


class Evidence(NamedTuple):
    """Arrays with an entry for each case, or for each side and unknown of a grid.

    `scores` has one more axis, for the learners. `answers` are PAN's: probabilities at even odds,
    exactly 0.5 where the model abstains. `words` counts the shorter side; with none, nothing is
    evidence.
    """

    scores: Floats
    log10_lr: Floats
    answers: Floats
    words: Ints
    conditions: Floats
    # The log10 ratio that one unit of the ensemble's pooled log-odds is worth.
    scale: Floats
    # The share of the ratio that is this ensemble's. The rest is what the model gives alone.
    trust: Floats

    def beside(self, alone: Floats) -> "Evidence":
        """With those log10 ratios making up for what the cohort is not trusted."""
        mixed = averaged(self.trust, self.log10_lr * LN_10, alone * LN_10)
        doubted, gain = self.trust < 1, self.log10_lr - alone
        log10_lr = np.where(doubted, mixed / LN_10, self.log10_lr)
        answers = np.where(doubted, sigmoid(mixed).round(12), self.answers)
        shares = np.divide(log10_lr - alone, gain, self.trust.copy(), where=doubted & (gain != 0))
        own = np.where(self.trust > 0, shares.clip(0, 1), 0)
        return self._replace(log10_lr=log10_lr, answers=answers, scale=self.scale * own, trust=own)


class Scorer:
    """A model's ensemble for one mode, with the Reference that it measures against.

    Profiling a text is the costly step, and scoring a pair the cheap one. One call profiles each
    distinct text once. To save that work between calls, keep the profiles and pass those.
    """

    def __init__(
        self, model: Model, reference: Reference | None = None, mode: str = FROZEN
    ) -> None:
        self.model, self.mode, self.ensemble = model, mode, model.ensemble(mode)
        self.reference = model.reference if reference is None else reference
        self._cohort: dict[Document, Profile] = {text: text for text in self.reference.documents}

    @staticmethod
    def from_texts(model: Model, texts: Iterable[Text], mode: str = ADAPTED) -> "Scorer":
        """Make a scorer whose cohort is drawn from these texts, which may be a stream."""
        documents = map(model.document, texts)
        reference = Reference.of(documents, ADAPTED_COHORT_SIZE, model.reference.lexicon.tagger)
        return Scorer(model, reference.tabulate(model.ensemble(mode).tables), mode)

    @property
    def is_recalibrated(self) -> bool:
        """Was it weighed and calibrated on a population?"""
        return bool(self.ensemble.corrections)

    @cached_property
    def alone(self) -> "Scorer":
        """The same model without the user's cohort."""
        return Scorer(self.model, None, self.model.mode_alone)

    def profile(self, text: Text) -> Profile:
        """Read a text as the model does. A cohort text has a profile already, which is shared."""
        document = self.model.document(text)
        if isinstance(document, Profile):
            return document
        return self._cohort.get(document) or Profile(document)

    def side(self, texts: Iterable[Document]) -> tuple[Document, ...]:
        """Known texts as the model takes them: each by itself, or all as one."""
        distinct = side_of(texts)
        return (pooled(distinct),) if self.model.pools_known and len(distinct) > 1 else distinct

    def cases(self, problems: Iterable[tuple[Iterable[Text], Text]]) -> list[Case]:
        """Turn pairs of known texts and an unknown into cases. Equal texts share one profile."""
        profile, side = cache(self.profile), cache(self.side)
        return [Case(side(tuple(map(profile, known))), profile(text)) for known, text in problems]

    def batch(self, cases: Iterable[Case]) -> Batch:
        profiled = self.cases((case.known, case.unknown) for case in cases)
        return Batch(profiled, self.reference, resources=self.model.resources)

    def score(self, cases: Iterable[Case]) -> Evidence:
        return self.evidence(self.batch(cases))

    def evidence(self, whole: Batch) -> Evidence:
        """Do what `score` does, for a caller that keeps the batch to explain its scores."""
        is_small = len(whole.documents) <= _BATCH_TEXTS
        size = _BATCH_CASES if is_small else len(whole) * _BATCH_TEXTS // len(whole.documents)
        return _joined([self._evidence(piece) for piece in whole.pieces(max(size, 1))], axis=0)

    def grid(self, known_sides: Sequence[Iterable[Text]], unknowns: Sequence[Text]) -> Evidence:
        """Score every side against every unknown. The arrays have a row for each side."""
        profile = cache(self.profile)
        sides = [self.side(map(profile, side)) for side in known_sides]
        questioned = [profile(text) for text in unknowns]
        height = max(len(sides) * _BATCH_TEXTS // max(sum(map(len, sides)), _BATCH_TEXTS), 1)
        width = min(_BATCH_TEXTS, _BATCH_CASES // height)

        def block(top: int, left: int) -> Evidence:
            rows, columns = sides[top : top + height], questioned[left : left + width]
            flat = self._evidence(Batch.grid(rows, columns, self.reference, self.model.resources))
            return Evidence._make(a.reshape(len(rows), len(columns), *a.shape[1:]) for a in flat)

        tops, lefts = range(0, len(sides) or 1, height), range(0, len(questioned) or 1, width)
        return _joined([_joined([block(top, left) for left in lefts], 1) for top in tops], 0)

    def weigh(self, scores: Floats, words: Ints, conditions: Floats) -> Evidence:
        """Combine and calibrate what has been measured already, with full trust in the cohort."""
        ensemble = self.ensemble
        shift, scale = ensemble.calibrator.line(words, conditions)
        shifted, ratios = (
            ensemble.pooled(scores) + shift,
            ensemble.log10_lr(scores, words, conditions),
        )
        worth = np.divide(ratios, shifted, scale / LN_10, where=shifted != 0)
        answers = np.where(words > 0, ensemble.answers(scores, words, conditions), UNANSWERED)
        trust = ensemble.trust_in(conditions)
        return Evidence(scores, ratios * (words > 0), answers, words, conditions, worth, trust)

    def measure(self, batch: Batch) -> Evidence:
        """The evidence of this ensemble alone, however little the cohort is to be trusted."""
        conditions = self.ensemble.calibrator.measure(batch)
        return self.weigh(self.ensemble.scores(batch), batch.words, conditions)

    def _evidence(self, batch: Batch) -> Evidence:
        own = self.measure(batch)
        if not (doubtful := own.trust < 1).any():
            return own
        alone = own.log10_lr.copy()
        alone[doubtful] = self.alone.measure(batch.only(doubtful)).log10_lr
        return own.beside(alone)


def _joined(parts: Sequence[Evidence], axis: int) -> Evidence:
    return Evidence(*(np.concatenate(arrays, axis) for arrays in zip(*parts, strict=True)))
