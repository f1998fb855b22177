"""The evidence along one document, and where its author seems to change."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verifier.case.prepare import Prepared
from verifier.documents.outline import Outline
from verifier.model.model import GENERAL
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.support.verdicts import level
from verifier.tasks import blocks
from verifier.tasks.attribute import several_candidates
from verifier.tasks.attributor import Attributor
from verifier.tasks.candidates import Candidates
from verifier.tasks.changes import LEAST_BLOCKS, Curves, find_changes
from verifier.tasks.compare import verdict
from verifier.tasks.decision import Prior
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import WINDOW, Section, Segmentation
from verifier.text.length import word_count
from verifier.text.tokens import tokenise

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
        pairs = [*zip(before, after, strict=True), *zip(after, before, strict=True)]
        problems = [([self.of(one)], self.of(other)) for one, other in pairs]
        both_ways = self.candidates.pairs(problems, "Comparing neighbouring sections")
        across[places] = both_ways.reshape(2, -1).mean(axis=0)
        plotted = np.array([weighed[span] for span in around])
        return plotted, Curves(plotted[:, :authors], sides[0], sides[1], across, width)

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

    def _rest(self, span: Span) -> list[str]:
        marks = {*span, len(self), *range(0, len(self), max(self.width // 2, 1))}
        tiles = [(a, b) for a, b in pairwise(sorted(marks)) if b <= span[0] or a >= span[1]]
        return [self.of(tile) for tile in tiles[:: math.ceil(len(tiles) / _REST_STRETCHES)]]


def sections(
    prepared: Prepared, progress: Progress, window: int, outsider: float
) -> Findings[Segmentation]:
    (item,), known = prepared.selection.questioned, prepared.selection.known
    has_candidates = bool(prepared.documents.known.by_author)
    candidates = (several_candidates if has_candidates else Candidates)(prepared, progress)
    # A bad prior is refused before the work.
    Prior.of(candidates.authors or [""], {}, outsider)
    document, objection = item.text, item.objection
    candidates.warnings += [each.message for each in (objection, *item.cautions) if each]
    outline = Outline.of(document.prose)
    borders = blocks.cut(document.text, outline.divisions)
    width = max(round(window * (count := len(borders) - 1) / max(item.words, 1)), 1)
    unsought = objection.finding if objection else ""
    if count >= 2 * LEAST_BLOCKS:
        width = min(width, math.ceil(count / 2))
    else:
        least = 2 * LEAST_BLOCKS * blocks.BLOCK_WORDS
        short = f"{document.name} has {item.words} words. Finding a change takes about {least}."
        if not known:
            raise VerifierError(short)
        candidates.warnings.append(short)
        width, unsought = min(width, count), unsought or "the document is too short"

    words = round(document.words * width / count)
    attributor = Attributor(candidates, words) if has_candidates else None
    stretches = Stretches(document.text, borders, width, candidates, attributor, outsider)
    plotted, curves = stretches.curves()
    starts = {division.start for division in outline.divisions}
    headings = frozenset(block for block in range(1, count) if borders[block] in starts)
    parts = stretches.parts([] if unsought else find_changes(curves, headings))
    leader = candidates.authors[plotted.sum(axis=0).argmax()] if known else None
    side = [document] if leader is None else candidates.known[leader]
    candidates.validate([side], [stretches.of((0, width))])
    names = candidates.authors if has_candidates else []

    def section(span: Span, evidence: Floats, author: int | None, label: str | None) -> Section:
        evidence = np.zeros_like(evidence) if objection else evidence
        author = author if names and not objection else None
        own = float(evidence.max() if author is None else evidence[author])
        across = curves.across[span[0]]
        return Section(
            start=borders[span[0]],
            end=borders[span[1]],
            log10_lr=own,
            verdict=verdict(own),
            words=word_count(tokenise(stretches.of(span))),
            author=None if author is None else names[author],
            candidates=dict(zip(names, evidence.tolist(), strict=False)),
            label=label,
            across_log10_lr=None if objection or np.isnan(across) else float(across),
        )

    is_shipped = prepared.settings.models is None and prepared.route.genre == GENERAL
    return candidates.conclude(
        Segmentation,
        ("Candidates" if has_candidates else "Known texts", "Document"),
        name=document.name,
        text=document.text,
        against="candidates" if has_candidates else "known" if known else "itself",
        sections=tuple(
            section((block, block + 1), plotted[block], author, outline.at(borders[block]))
            for span, _, author in parts
            for block in range(*span)
        ),
        changes=tuple(borders[part.span[0]] for part in parts[1:]),
        parts=tuple(
            section(span, row, author, outline.label(borders[span[0]], borders[span[1]]))
            for span, row, author in parts
        ),
        window=words,
        unsought=unsought,
        is_as_tested=is_shipped and window == WINDOW,
    )
