"""Likeness in the spaces of an atlas."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from verifier.reference.atlas import STYLE, WORDING, Space
from verifier.reference.survey import Place, Survey, survey
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import (
    SHARED_GENES,
    STORED,
    Kernel,
    KernelStrategy,
    atlas_of,
    side_shares,
    surveys_of,
)
from verifier.strategies.protocol import Explanation, SearchSpace
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Metric(KernelStrategy):
    """Our own, after the within- and between-speaker models of speaker verification.

    Genes, besides those of `KernelStrategy`:
        layer: The `style` space, which sees no content word, or the `wording` space.
        part: What is compared of each text: see `Place`. An atlas that is drawn from the cohort
            has the `residual` alone.
    """

    name: ClassVar[str] = "metric"
    space: ClassVar[SearchSpace] = (
        {**SHARED_GENES, "layer": (STYLE, WORDING), "part": ("residual",)},
        {
            **SHARED_GENES,
            "source": (STORED,),
            "layer": (STYLE, WORDING),
            "part": ("broad", "learned", "local", "kind"),
        },
    )

    layer: str = STYLE
    part: str = "residual"

    def kernel(self) -> "_Part":
        return _Part(self.source, self.layer, self.part)

    def explain_views(self, batch: Batch, case: int) -> list[Explanation]:
        atlas, side = atlas_of(batch, self.source), batch.side_rows[case]
        space, surveys = atlas.spaces[self.layer], surveys_of(batch, self.source)
        rows = [*batch.known_sides[side], batch.unknown_rows[case]]
        if self.part == "kind" or (self.contrast and len(rows) == 2):
            return []
        places = [surveys[row].places[self.layer] for row in rows]
        middle = 0.0
        if self.against_cohort and batch.allowed[case].any():
            cohort = (batch.reference.documents[row] for row in np.flatnonzero(batch.allowed[case]))
            ends = (self._ends(survey(text, atlas).places[self.layer], space) for text in cohort)
            middle = sum(map(np.array, ends)) / batch.allowed[case].sum()
        sides = np.array([self._ends(place, space) for place in places]) - middle
        known = np.tensordot(side_shares(batch, self.source)[side], sides[:-1], 1)
        slope = self.standards(batch)[3, case]
        shares = slope * (known[0] * sides[-1][1] + known[1] * sides[-1][0]) / 2
        rest = float(self.features(batch)[case, 0] - shares.sum()) / len(space.charts)
        return [
            Explanation(chart.view, chart.keys, shares[start:end], rest, atlas.lexicon)
            for chart, (start, end) in zip(space.charts, pairwise(space.borders), strict=True)
        ]

    def _ends(self, place: Place, space: Space) -> tuple[Floats, Floats]:
        """Two vectors over observations. One text's first times another's second is the product."""
        if self.part == "residual":
            return place.residual, place.residual
        point = place.residual * np.sqrt(max(1 - place.traits[0], 0)) + place.broad @ space.basis
        if self.part == "broad":
            return point, place.broad @ space.basis
        if self.part == "learned":
            return point, space.metric @ place.learned @ space.basis
        reach = np.linalg.norm(place.learned - place.kind @ space.metric) + 1e-12
        return (point - place.kind @ space.basis) / reach, space.metric @ place.local @ space.basis


@dataclass(frozen=True)
class _Part(Kernel):
    layer: str
    part: str

    def vector(self, survey: Survey) -> Any:
        return getattr(survey.places[self.layer], self.part)
