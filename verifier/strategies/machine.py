"""How much a text is worded as language models word theirs, beside its author's known texts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verifier.strategies.batch import Batch
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import SparseVector
from verifier.text.document import Document
from verifier.text.layers import running_prose
from verifier.text.lexicon import Lexicon
from verifier.text.views import Occurrences, view

MACHINE = "machine"
# About the shortest text that is weighed. Every text is scored as the mean of stretches this long,
# so its length does not move its score, and a subject's words count once in each.
_STRETCH = 170
NO_LEXICON = Lexicon(np.empty(0, np.uint32))


class StretchKeys(NamedTuple):
    """The distinct n-grams of each stretch of a text, by key, and each stretch's length."""

    keys: Ints
    stretch: Ints
    sizes: Ints

    @property
    def values(self) -> Floats:
        """What each key counts for: 1 in a stretch of the usual length."""
        return np.asarray(_STRETCH / self.sizes[self.stretch])


def occurrences(document: Document, name: str) -> Occurrences:
    return view(name).locate(document, NO_LEXICON)


def stretches(document: Document, name: str) -> StretchKeys:
    places = running_prose(document.tokens).spans()[0]
    count = max(round(len(places) / _STRETCH), 1)
    numbers = np.arange(len(places)) * count // max(len(places), 1)
    keys, starts, _ = occurrences(document, name)
    owners = numbers[places.searchsorted(starts)].astype(np.uint64)
    packed = np.sort(keys.astype(np.uint64) << 32 | owners)
    packed = np.concatenate([packed[:1], packed[1:][packed[1:] != packed[:-1]]])
    sizes = np.bincount(numbers, minlength=1).clip(1)
    return StretchKeys((packed >> 32).astype(np.uint32), packed.astype(np.uint32), sizes)


@dataclass(frozen=True, eq=False)
class MachineWeights:
    """A logistic regression on the n-grams of a view. `keys` are in rising order."""

    view: str
    keys: Ints
    weights: Floats
    bias: float

    def at(self, keys: Ints) -> Floats:
        return SparseVector(self.keys, self.weights).at(keys)

    def __call__(self, document: Document) -> float:
        found = stretches(document, self.view)
        return self.bias + float(self.at(found.keys) @ found.values) / len(found.sizes)


@dataclass(frozen=True)
class Machine(Strategy):
    """Its features are the unknown's score, the known texts' mean score, and their words.

    It weighs another alternative than the rest do, so it is not among those that a genre's recipe
    can name.
    """

    name = MACHINE
    space = ({},)
    gathers = True

    @property
    def resources(self) -> tuple[str, ...]:
        return (MACHINE,)

    @property
    def monotone(self) -> bool:
        return False

    def features(self, batch: Batch) -> Floats:
        scores = np.array(batch.each(batch.resource(MACHINE)))
        words = np.array([document.length for document in batch.documents])
        known = np.array([pooled_score(scores[side], words[side]) for side in batch.known_sides])
        return np.column_stack([scores[batch.unknown_rows], known.reshape(-1, 2)[batch.side_rows]])


def pooled_score(scores: Floats, words: Ints) -> tuple[float, int]:
    """Several texts' score and words, as if they were one."""
    return float(scores @ words / max(words.sum(), 1)), int(words.sum())
