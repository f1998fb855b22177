"""A calibration that heeds the conditions of a case: its lengths, and where its texts lie.

Rankings carry over to a new kind of text, and thresholds do not. So the threshold moves, and the
ratio shrinks, with what can be seen of the kind of text. After Ferrer, McLaren and Brümmer's
condition-aware calibration for speaker verification.
"""

from dataclasses import dataclass

import numpy as np

from verifier.model.calibration import reliability
from verifier.reference import Reference
from verifier.reference.atlas import Atlas
from verifier.reference.survey import PASSAGE_WORDS, surveys, usual_traits
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import STORED, atlas_of, side_shares, surveys_of
from verifier.support.arrays import Floats, Ints
from verifier.text.length import words_of

# Below the lengths that were trained on, evidence fades to nothing.
_FEW_WORDS = 20


@dataclass(frozen=True)
class Conditions:
    """Lengths, the size of the cohort, and the texts' traits in these `layers` of the atlas."""

    layers: tuple[str, ...] = ()
    source: str = STORED

    def of(self, batch: Batch) -> Floats:
        words = np.array(batch.each(words_of)) + 1.0
        # What is scored of a long text is its passages.
        each = np.log(words / np.ceil(words / PASSAGE_WORDS))
        sides = [
            (each[side].mean(), np.log(words[side].sum()), np.log(len(side)), len(side) > 1)
            for side in batch.known_sides
        ]
        cohort = np.log1p(batch.masks.allowed.sum(axis=1))[batch.masks.rows]
        columns = [each[batch.unknown_rows], np.array(sides)[batch.side_rows], cohort]
        for layer in self.layers:
            by_text = traits(batch, layer, self.source)
            shares = zip(side_shares(batch, self.source), batch.known_sides, strict=True)
            by_side = np.array([share @ by_text[side] for share, side in shares])
            columns.append((by_side[batch.side_rows] + by_text[batch.unknown_rows]) / 2)
        return np.column_stack(columns)


@dataclass(frozen=True, eq=False)
class Conditioning:
    """Each condition runs from -1 at `low` to 1 at `high`, and no further.

    `shifts` moves the log-odds by them, and `gains` is the log of their scale. `same_gains` is
    added to that where the evidence is for one author. Each starts with a constant.
    """

    conditions: Conditions
    low: Floats
    high: Floats
    shifts: Floats
    gains: Floats
    same_gains: Floats

    def terms(self, conditions: Floats) -> Floats:
        spread = (2 * conditions - self.low - self.high) / np.maximum(self.high - self.low, 1e-6)
        return np.column_stack([np.ones(len(conditions)), spread.clip(-1, 1)])

    def line(self, words: Ints, conditions: Floats) -> tuple[Floats, Floats]:
        terms = self.terms(conditions)
        return terms @ self.shifts, np.exp(terms @ self.gains) * reliability(words, _FEW_WORDS)

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        shift, scale = self.line(words, conditions)
        scaled = (log_odds + shift) * scale
        return np.asarray(
            scaled * np.exp((scaled > 0) * (self.terms(conditions) @ self.same_gains))
        )


def traits(batch: Batch, layer: str, source: str) -> Floats:
    """Each text's traits, in spreads from what is usual in the atlas for a text of its length."""
    atlas, texts = atlas_of(batch, source), surveys_of(batch, source)
    intercepts, slopes, spreads = (
        atlas.spaces[layer].usual if source == STORED else batch.reference.get(_usual, atlas, layer)
    )
    lengths = np.log1p([[each.words / each.passages] for each in texts])
    own = np.array([each.places[layer].traits for each in texts], float)
    return np.hstack(
        [own, own - intercepts - slopes * lengths, (own - intercepts - slopes * lengths) / spreads]
    )


def _usual(reference: Reference, atlas: Atlas, layer: str) -> Floats:
    return usual_traits(surveys(reference.documents, atlas), layer)
