"""The one way from texts to evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from verifier.model.model import ADAPTED, FROZEN, Model
from verifier.ratios.bounds import LN_10
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch, Case
from verifier.support.arrays import Floats, Ints
from verifier.text.document import Document
from verifier.text.profile import Profile

Text = str | Document

UNANSWERED = 0.5
# A batch holds dense rows for its texts, and at times a row of cohort scores for each case.
_BATCH_TEXTS = 1000
_BATCH_CASES = 50_000


@dataclass(frozen=True, eq=False)
class Evidence:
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

    def profile(self, text: Text) -> Profile:
        """Read a text as the model does. A cohort text has a profile already, which is shared."""
        document = self.model.document(text)
        if isinstance(document, Profile):
            return document
        return self._cohort.get(document) or Profile(document)

    def cases(self, problems: Iterable[tuple[Iterable[Text], Text]]) -> list[Case]:
        """Turn pairs of known texts and an unknown into cases. Equal texts share one profile."""
        profile = cache(self.profile)
        return [Case.of(map(profile, known), profile(unknown)) for known, unknown in problems]

    def batch(self, cases: Iterable[Case]) -> Batch:
        profiled = self.cases((case.known, case.unknown) for case in cases)
        return Batch(profiled, self.reference, resources=self.model.resources)

    def score(self, cases: Iterable[Case]) -> Evidence:
        return self.evidence(self.batch(cases))

    def evidence(self, whole: Batch) -> Evidence:
        """Do what `score` does, for a caller that keeps the batch to explain its scores."""
        is_small = len(whole.documents) <= _BATCH_TEXTS
        size = _BATCH_CASES if is_small else len(whole) * _BATCH_TEXTS // len(whole.documents)
        measured = zip(*map(self._measure, whole.pieces(max(size, 1))), strict=True)
        scores, conditions = map(np.concatenate, measured)
        return self.weigh(scores, whole.words, conditions)

    def grid(self, known_sides: Sequence[Iterable[Text]], unknowns: Sequence[Text]) -> Evidence:
        """Score every side against every unknown. The arrays have a row for each side."""
        profile = cache(self.profile)
        sides = [[profile(text) for text in side] for side in known_sides]
        questioned = [profile(text) for text in unknowns]
        scores = np.zeros((len(sides), len(questioned), len(self.ensemble.learners)))
        words = np.zeros(scores.shape[:2], int)
        conditions = np.zeros(
            (*words.shape, self.ensemble.calibrator.measure(self.batch([])).shape[1])
        )
        height = max(len(sides) * _BATCH_TEXTS // max(sum(map(len, sides)), _BATCH_TEXTS), 1)
        width = min(_BATCH_TEXTS, _BATCH_CASES // height)
        for top in range(0, len(sides), height):
            for left in range(0, len(questioned), width):
                rows, columns = block = np.s_[top : top + height, left : left + width]
                batch = Batch.grid(
                    sides[rows], questioned[columns], self.reference, self.model.resources
                )
                measured = (*self._measure(batch), batch.words)
                for whole, part in zip((scores, conditions, words), measured, strict=True):
                    whole[block] = part.reshape(whole[block].shape)
        return self.weigh(scores, words, conditions)

    def weigh(self, scores: Floats, words: Ints, conditions: Floats) -> Evidence:
        """Combine and calibrate scores and conditions that have been measured already."""
        rows = [each.reshape(words.size, each.shape[-1]) for each in (scores, conditions)]
        flat, ensemble = (rows[0], words.ravel(), rows[1]), self.ensemble
        shift, scale = ensemble.calibrator.line(*flat[1:])
        shifted, ratios = ensemble.pooled(flat[0]) + shift, ensemble.log10_lr(*flat)
        worth = np.divide(ratios, shifted, scale / LN_10, where=shifted != 0)
        log10_lr = np.where(words > 0, ratios.reshape(words.shape), 0.0)
        answers = np.where(words > 0, ensemble.answers(*flat).reshape(words.shape), UNANSWERED)
        return Evidence(scores, log10_lr, answers, words, conditions, worth.reshape(words.shape))

    def _measure(self, batch: Batch) -> tuple[Floats, Floats]:
        return self.ensemble.scores(batch), self.ensemble.calibrator.measure(batch)
