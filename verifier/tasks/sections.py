"""The evidence along one document, and where its author seems to change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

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
from verifier.tasks.candidates import Candidates
from verifier.tasks.changes import LEAST_BLOCKS, Curves, find_changes
from verifier.tasks.compare import verdict
from verifier.tasks.decision import MARGIN
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import WINDOW, Section, Segmentation
from verifier.text.length import word_count
from verifier.text.tokens import tokenise

# Of a long document, this many stretches stand for the rest.
_REST_STRETCHES = 20

# From one block up to another.
Span = tuple[int, int]


@dataclass(frozen=True)
class Stretches:
    """A document in blocks, any run of which can be weighed. A window has `width` blocks."""

    text: str
    borders: Sequence[int]
    width: int
    candidates: Candidates

    def __len__(self) -> int:
        return len(self.borders) - 1

    def of(self, span: Span) -> str:
        return self.text[self.borders[span[0]] : self.borders[span[1]]]

    def weigh(self, spans: Sequence[Span], stage: str = "") -> Floats:
        """log10 LR as [span, author] or, without authors, against the rest of the document."""
        unknowns = [self.of(span) for span in spans]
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

    def parts(self, changes: Sequence[int]) -> dict[Span, Floats]:
        """Each weighed as a whole. Neighbours that then prove to have one author are joined."""
        count, known = len(self), bool(self.candidates.authors)
        spans = list(pairwise([0, *changes, count]))
        # A document that is all of a piece has no rest, so its halves meet.
        wholes = self.weigh(spans if known or changes else [(0, count // 2)], "Weighing each part")
        sides = zip(changes, pairwise(map(_author, wholes)), strict=True)
        kept = [place for place, (one, other) in sides if one is None or one != other]
        if len(kept) < len(changes):
            return self.parts(kept)
        return dict(zip(spans, wholes, strict=True))

    def _rest(self, span: Span) -> list[str]:
        marks = {*span, len(self), *range(0, len(self), max(self.width // 2, 1))}
        tiles = [(a, b) for a, b in pairwise(sorted(marks)) if b <= span[0] or a >= span[1]]
        return [self.of(tile) for tile in tiles[:: math.ceil(len(tiles) / _REST_STRETCHES)]]


def sections(prepared: Prepared, progress: Progress, window: int) -> Findings[Segmentation]:
    (item,), known = prepared.selection.questioned, prepared.selection.known
    has_candidates = bool(prepared.documents.known.by_author)
    candidates = (several_candidates if has_candidates else Candidates)(prepared, progress)
    document, objection = item.text, item.objection
    candidates.warnings += [each.message for each in (objection, *item.cautions) if each]
    outline = Outline.of(document.prose)
    borders = blocks.cut(document.text, outline.divisions)
    width = max(round(window * (count := len(borders) - 1) / max(item.words, 1)), 1)
    unsought = objection.finding if objection else ""
    if count >= 2 * LEAST_BLOCKS:
        width = min(width, count // 2)
    else:
        least = 2 * LEAST_BLOCKS * blocks.BLOCK_WORDS
        short = f"{document.name} has {item.words} words. Finding a change takes about {least}."
        if not known:
            raise VerifierError(short)
        candidates.warnings.append(short)
        width, unsought = min(width, count), unsought or "the document is too short"

    stretches = Stretches(document.text, borders, width, candidates)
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

    authors = {s: _author(row) if names and not objection else None for s, row in parts.items()}
    is_shipped = prepared.settings.models is None and prepared.route.genre == GENERAL
    return candidates.conclude(
        Segmentation,
        ("Candidates" if has_candidates else "Known texts", "Document"),
        name=document.name,
        text=document.text,
        against="candidates" if has_candidates else "known" if known else "itself",
        sections=tuple(
            section((block, block + 1), plotted[block], author, outline.at(borders[block]))
            for span, author in authors.items()
            for block in range(*span)
        ),
        changes=tuple(borders[first] for first, _ in parts if first),
        parts=tuple(
            section(span, row, authors[span], outline.label(borders[span[0]], borders[span[1]]))
            for span, row in parts.items()
        ),
        window=round(document.words * width / count),
        unsought=unsought,
        is_as_tested=is_shipped and window == WINDOW,
    )


def _author(log10_lr: Floats) -> int | None:
    """The one whom the evidence supports, over someone else and over every rival."""
    first, *others = np.argsort(-log10_lr).tolist()
    is_clear = not others or log10_lr[first] - log10_lr[others[0]] >= math.log10(MARGIN)
    return int(first) if is_clear and level(log10_lr[first]) > 0 else None
