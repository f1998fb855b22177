"""Contrast: are the two sides as like each other as each is like itself?

Texts from outside the Reference's domain all look alike to it, which lifts every similarity. It
lifts a side's similarity with itself as much, so the contrast keeps its threshold.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from verifier.strategies.batch import Batch, Case
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.strategies.similarity import Similarity
from verifier.support.arrays import Floats, Ints
from verifier.text.document import Document

# The halves of a text share its topic as well as its author, so not all of their score counts.
_DISCOUNT = 0.75


@dataclass(frozen=True)
class Contrast:
    name: ClassVar[str] = "contrast"
    space: ClassVar[SearchSpace] = (
        {
            "view": ("char:4", "masked200:1", "masked200:1-3", "starred200:2-4", "shape:1-5"),
            "project": (0, 3, 8),
            "form": ("ratio", "difference"),
        },
    )

    view: str = "masked200:1-3"
    project: int = 3
    form: str = "ratio"

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.view,)

    @property
    def monotone(self) -> bool:
        return True

    @property
    def cost(self) -> float:
        return 4.0

    def features(self, batch: Batch) -> Floats:
        slope, offset = self._line(batch)
        return self._similarity.features(batch) * slope[:, None] + offset[:, None]

    def explain(self, batch: Batch, case: int) -> Explanation:
        slope, offset = (float(values[case]) for values in self._line(batch))
        plain = self._similarity.explain(batch, case)
        return Explanation(self.view, plain.keys, slope * plain.shares, slope * plain.rest + offset)

    @property
    def _similarity(self) -> Similarity:
        return Similarity(self.view, project=self.project)

    def _line(self, batch: Batch) -> tuple[Floats, Floats]:
        """The slope and offset that turn each case's similarity into its contrast."""
        anchors, owners = batch.memo("anchors", lambda: _anchors(batch))
        scores = self._similarity.features(anchors)[:, 0]
        own = np.maximum(np.bincount(owners, scores) / np.bincount(owners), 0)
        if self.form == "ratio":
            return 1 / (1 + own), np.zeros(len(batch))
        return np.ones(len(batch)), -_DISCOUNT * own


def _anchors(batch: Batch) -> tuple[Batch, Ints]:
    """Problems inside one side of each case, which have one author, and the case of each."""
    anchors, owners = [], []
    for index, case in enumerate(batch.cases):
        inside = [_halves(case.unknown)]
        if len(case.known) == 1:
            inside.append(_halves(case.known[0]))
        else:
            inside += [Case.of(set(case.known) - {text}, text) for text in case.known]
        anchors += inside
        owners += [index] * len(inside)
    return Batch(anchors, batch.reference, barred=~batch.allowed[owners]), np.array(owners)


def _halves(document: Document) -> Case:
    first, second = document.halves
    return Case((first,), second)
