"""Contrast: are the two sides as like each other as each is like itself?

Texts from outside the Reference's domain all look alike to it, which lifts every similarity. It
lifts a side's similarity with itself as much, so the contrast keeps its threshold.
"""

from dataclasses import dataclass, replace

import numpy as np

from verifier.strategies.batch import Batch, Case, distinct_pairs
from verifier.strategies.protocol import CohortStrategy, Explanation
from verifier.strategies.similarity import Similarity
from verifier.support.arrays import Floats
from verifier.text.profile import Profile

# The halves of a text share its topic as well as its author, so not all of their score counts.
_DISCOUNT = 0.75


@dataclass(frozen=True)
class Contrast(CohortStrategy):
    """Our own, with no paper: `Similarity` between the sides, set against that within each.

    view, project, thin: as in `Similarity`.
    form: divide by the similarity within, or subtract it.
    """

    name = "contrast"
    cost = 4.0
    gathers = True
    space = (
        {
            "view": ("char:4", "masked200:1", "masked200:1-3", "starred200:2-4", "shape:1-5"),
            "project": (0, 3, 8),
            "form": ("ratio", "difference"),
        },
    )

    view: str = "masked200:1-3"
    project: int = 3
    form: str = "ratio"
    thin: float = 0.0

    def features(self, batch: Batch) -> Floats:
        slope, offset = self._line(batch)
        return self._similarity.features(batch) * slope[:, None] + offset[:, None]

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        slope, offset = (float(values[case]) for values in self._line(batch))
        (plain,) = self._similarity.explain(batch, case)
        return [replace(plain, shares=slope * plain.shares, rest=slope * plain.rest + offset)]

    @property
    def _similarity(self) -> Similarity:
        return Similarity(self.view, project=self.project, thin=self.thin)

    def _line(self, batch: Batch) -> tuple[Floats, Floats]:
        """The slope and offset that turn each case's similarity into its contrast."""
        own = batch.get(_own_similarity, self._similarity)
        if self.form == "ratio":
            return 1 / (1 + own), np.zeros(len(batch))
        return np.ones(len(batch)), -_DISCOUNT * own


class _Anchors:
    """An anchor is a same-author problem made within one side, under the cohort mask of its case.

    `owners` numbers the distinct (side, mask) of each anchor, and `known` and `unknown` give those
    numbers for each case.
    """

    def __init__(self, batch: Batch) -> None:
        side, side_mask, self.known = distinct_pairs(batch.side_rows, batch.masks.rows)
        text, text_mask, unknown = distinct_pairs(batch.unknown_rows, batch.masks.rows)
        self.unknown = unknown + len(side)
        sides = [*(batch.known_sides[row] for row in side), *text[:, None]]
        inside = [_inside([batch.documents[row] for row in rows]) for rows in sides]
        self.owners = np.repeat(np.arange(len(sides)), [len(cases) for cases in inside])
        barred = ~batch.masks.allowed[np.append(side_mask, text_mask)[self.owners]]
        self.batch = Batch([case for cases in inside for case in cases], batch.reference, barred)


def _own_similarity(batch: Batch, similarity: Similarity) -> Floats:
    """For each case, the mean score of the anchors of both its sides, or 0 if that is more."""
    anchors = batch.get(_Anchors)
    sums = np.bincount(anchors.owners, similarity.features(anchors.batch)[:, 0])
    total, count = (
        each[anchors.known] + each[anchors.unknown] for each in (sums, np.bincount(anchors.owners))
    )
    return np.asarray(np.maximum(total / count, 0))


def _inside(side: list[Profile]) -> list[Case]:
    if len(side) == 1:
        return [side[0].get(_halves)]
    return [Case((*side[:n], *side[n + 1 :]), text) for n, text in enumerate(side)]


def _halves(profile: Profile) -> Case:
    first, second = map(Profile, profile.halves)
    return Case((first,), second)
