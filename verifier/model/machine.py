"""What a bundle stores to weigh "a language model wrote it" against "the known author did"."""

from dataclasses import dataclass

import numpy as np

from verifier.ratios.baseline import BaselineCalibrator
from verifier.ratios.bounds import LN_10, Bounds
from verifier.strategies.machine import MachineWeights, occurrences
from verifier.support.arrays import Floats, Ints
from verifier.support.results import MachineValidation
from verifier.text.document import Document

_OPENING = 150
# A new group of writers strays a little further than those that were measured.
_SLACK = 0.9


@dataclass(frozen=True, eq=False)
class MachineModel:
    """It answers for texts whose words lie between the two `lengths`.

    Their `prose_traits` must come near `least_traits`, as nearly all the validated texts' did.
    """

    weights: MachineWeights
    calibrator: BaselineCalibrator
    bounds: Bounds
    lengths: tuple[int, int]
    least_traits: Floats
    validation: MachineValidation

    def log10_lr(self, scores: Floats, words: Ints, conditions: Floats) -> Floats:
        return self.bounds.apply(self.calibrator.apply(scores, words, conditions) / LN_10)

    def is_prose(self, document: Document) -> bool:
        return bool((prose_traits(document, self.weights.keys) >= _SLACK * self.least_traits).all())


def prose_traits(document: Document, vocabulary: Ints) -> Floats:
    """The shares of a text's symbols that are in the vocabulary, and that differ."""
    keys = occurrences(document, "prose:1").keys
    places = vocabulary.searchsorted(keys)
    familiar = np.count_nonzero(vocabulary.take(places, mode="clip") == keys)
    # The longer a text, the more its words repeat, so only its opening is counted for that.
    opening = keys[:_OPENING].tolist()
    symbols = max(len(keys), document.length, 1)
    return np.array([familiar / symbols, len(set(opening)) / max(len(opening), 1)])
