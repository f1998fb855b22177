"""Weighing the windows and the parts of one document."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verifier.model.model import ADAPTED
from verifier.support.arrays import Floats
from verifier.support.verdicts import level
from verifier.tasks.attributor import Attributor
from verifier.tasks.candidates import Candidates
from verifier.tasks.changes import LEAST_BLOCKS, Curves
from verifier.tasks.decision import Prior

# Of a long document, this many stretches stand for the rest.
_REST_STRETCHES = 20

# From one block up to another.
Span = tuple[int, int]


class Part(NamedTuple):
    """`author` is the column of `log10_lr` that the part is given to, if any."""

    span: Span
    log10_lr: Floats
    author: int | None


@dataclass(frozen=True)
class Stretches:
    """A document in blocks, any run of which can be weighed. A window has `width` blocks.

    Several candidates have an `attributor`, and `outsider` is then the prior of someone else.
    """

    text: str
    borders: Sequence[int]
    width: int
    candidates: Candidates
    attributor: Attributor | None
    outsider: float

    def __len__(self) -> int:
        return len(self.borders) - 1

    def of(self, span: Span) -> str:
        return self.text[self.borders[span[0]] : self.borders[span[1]]]

    def weigh(self, spans: Sequence[Span], stage: str = "") -> Floats:
        """log10 LR as [span, author] or, without authors, against the rest of the document."""
        unknowns = [self.of(span) for span in spans]
        if self.attributor:
            return self.attributor.weigh(unknowns, stage).log10_lr
        if self.candidates.authors:
            return self.candidates.grid(unknowns, stage)
        problems = [(self._rest(span), own) for span, own in zip(spans, unknowns, strict=True)]
        return self.candidates.pairs(problems, stage)[:, None]

    def curves(self) -> tuple[Floats, Curves]:
        """The evidence around each block, and all that the changes are decided from."""
        count, width, authors = len(self), self.width, len(self.candidates.authors)
        firsts = (min(max(block - width // 2, 0), count - width) for block in range(count))
        around = [(first, first + width) for first in firsts]
        places = range(LEAST_BLOCKS, count - LEAST_BLOCKS + 1)
        before = [(max(place - width, 0), place) for place in places]
        after = [(place, min(place + width, count)) for place in places]
        # Most windows serve three times, and are weighed once.
        spans = sorted({*around, *before, *after} if authors else {*around})
        weighed = dict(zip(spans, self.weigh(spans, "Weighing each section"), strict=True))
        sides, across = np.zeros((2, count, authors)), np.full(count, np.nan)
        for place, *both in zip(places, before, after, strict=True) if authors else ():
            sides[:, place] = [weighed[span] for span in both]
        across[places] = self._across(before, after, "Comparing neighbouring sections")
        plotted = np.array([weighed[span] for span in around])
        is_adapted = self.candidates.route.mode == ADAPTED
        return plotted, Curves(plotted[:, :authors], sides[0], sides[1], across, width, is_adapted)

    def sharpened(self, changes: Sequence[int], headings: frozenset[int]) -> list[int]:
        """A part between two changes looks as long as the window, even if it is shorter. So its
        ends may move inwards, with windows that stop at its other end.
        """
        places, width = list(changes), self.width
        for first in range(len(places) - 1):
            if places[first + 1] - places[first] > width:
                continue
            for own, other, inwards in ((first, first + 1, 1), (first + 1, first, -1)):
                if places[own] in headings:
                    continue
                start, stop = places[own], places[other]
                room = min(abs(stop - start) - LEAST_BLOCKS, width // 2)
                tried = [start + inwards * step for step in range(room + 1)]
                inner = [(min(place, stop), max(place, stop)) for place in tried]
                reach = (min(max(place - inwards * width, 0), len(self)) for place in tried)
                outer = [(min(a, b), max(a, b)) for a, b in zip(tried, reach, strict=True)]
                apart = -self._across(inner, outer)
                if self.candidates.authors:
                    apart += np.abs(self.weigh(inner) - self.weigh(outer)).max(axis=1)
                places[own] = tried[apart.argmax()]
        return places

    def parts(self, changes: Sequence[int]) -> list[Part]:
        """Each weighed as a whole. Neighbours that then prove to have one author are joined."""
        parts = list(self._named(list(pairwise([0, *changes, len(self)]))))
        kept = [b.span[0] for a, b in pairwise(parts) if a.author is None or a.author != b.author]
        return self.parts(kept) if len(kept) < len(changes) else parts

    def _named(self, spans: Sequence[Span]) -> Iterator[Part]:
        stage, authors = "Weighing each part", self.candidates.authors
        if self.attributor:
            ratios = self.attributor.weigh([self.of(span) for span in spans], stage)
            prior = Prior.of(authors, {}, self.outsider)
            for span, row, untyped in zip(spans, ratios.log10_lr, ratios.untyped, strict=True):
                decision = prior.decide(row, untyped)
                yield Part(span, row, None if decision.named is None else decision.order[0])
            return
        # A document that is all of a piece has no rest, so its halves meet.
        wholes = self.weigh(spans if authors or spans[1:] else [(0, len(self) // 2)], stage)
        for span, row in zip(spans, wholes, strict=True):
            yield Part(span, row, 0 if level(row[0]) > 0 else None)

    def _across(self, ones: Sequence[Span], others: Sequence[Span], stage: str = "") -> Floats:
        """The log10 LR of each pair, as the mean of both ways round."""
        pairs = [*zip(ones, others, strict=True), *zip(others, ones, strict=True)]
        problems = [([self.of(one)], self.of(other)) for one, other in pairs]
        return np.asarray(self.candidates.pairs(problems, stage).reshape(2, -1).mean(axis=0))

    def _rest(self, span: Span) -> list[str]:
        marks = {*span, len(self), *range(0, len(self), max(self.width // 2, 1))}
        tiles = [(a, b) for a, b in pairwise(sorted(marks)) if b <= span[0] or a >= span[1]]
        return [self.of(tile) for tile in tiles[:: math.ceil(len(tiles) / _REST_STRETCHES)]]
