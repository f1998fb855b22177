"""The evidence along one document, and where its author seems to change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from verifier.case.prepare import Prepared
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.tasks import blocks
from verifier.tasks.attribute import several_candidates
from verifier.tasks.candidates import Candidates
from verifier.tasks.changes import LEAST_BLOCKS, Span, find_changes, strength
from verifier.tasks.compare import verdict
from verifier.tasks.decision import MARGIN
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import Section, Segmentation
from verifier.text.length import word_count
from verifier.text.tokens import tokenise

# A block's evidence is that of this many words around it.
_WINDOW_WORDS = 500
# A change is judged on up to this many words on either side.
_JUDGED_WORDS = 3000
# Of a long document, this many stretches stand for the rest.
_REST_STRETCHES = 20


@dataclass(frozen=True)
class Stretches:
    """A document in blocks, any run of which can be weighed."""

    text: str
    words: int
    borders: Sequence[int]
    candidates: Candidates

    def __len__(self) -> int:
        return len(self.borders) - 1

    def of(self, span: Span) -> str:
        return self.text[self.borders[span[0]] : self.borders[span[1]]]

    def weigh(self, spans: Sequence[Span], stage: str) -> Floats:
        """log10 LR as [span, author] or, without authors, against the rest of the document."""
        unknowns = [self.of(span) for span in spans]
        if self.candidates.authors:
            return self.candidates.grid(unknowns, stage)
        problems = [(self._rest(span), own) for span, own in zip(spans, unknowns, strict=True)]
        return self.candidates.pairs(problems, stage)[:, None]

    def blocks_for(self, words: int) -> int:
        return max(round(words * len(self) / self.words), 1)

    def changes(self) -> list[int]:
        singles = [self.of((block, block + 1)) for block in range(len(self))]
        likeness = self.candidates.likeness(singles, "Comparing the sections")
        reach = self.blocks_for(_JUDGED_WORDS)
        return find_changes(self.candidates.grid(singles), likeness, self._strength, reach)

    def _strength(self, before: Span, after: Span) -> float:
        both = [self.of(before), self.of(after)]
        first, second = self.candidates.grid(both)
        between = self.candidates.pairs([(both[:1], both[1]), (both[1:], both[0])])
        return strength(first, second, float(between.mean()))

    def _rest(self, span: Span) -> list[str]:
        marks = {*span, len(self), *range(0, len(self), self.blocks_for(_WINDOW_WORDS))}
        tiles = [(a, b) for a, b in pairwise(sorted(marks)) if b <= span[0] or a >= span[1]]
        return [self.of(tile) for tile in tiles[:: math.ceil(len(tiles) / _REST_STRETCHES)]]


def sections(prepared: Prepared, progress: Progress) -> Findings[Segmentation]:
    (item,), known = prepared.selection.questioned, prepared.selection.known
    has_candidates = bool(prepared.documents.known.by_author)
    candidates = (several_candidates if has_candidates else Candidates)(prepared, progress)
    document, objection = item.text, item.objection
    candidates.warnings += [each.message for each in (objection, *item.cautions) if each]
    stretches = Stretches(document.text, item.words, blocks.cut(document.text), candidates)
    if (count := len(stretches)) < 2 * LEAST_BLOCKS:
        least = 2 * LEAST_BLOCKS * blocks.BLOCK_WORDS
        short = f"{document.name} has {item.words} words. Finding a change takes about {least}."
        if not known:
            raise VerifierError(short)
        candidates.warnings.append(short)

    width = min(stretches.blocks_for(_WINDOW_WORDS), count if known else count // 2)
    firsts = [min(max(block - width // 2, 0), count - width) for block in range(count)]
    curve = stretches.weigh([(first, first + width) for first in firsts], "Weighing each section")
    changes = [] if objection else stretches.changes()
    spans = list(pairwise([0, *changes, count]))
    # A document that is all of a piece has no rest, so its halves meet.
    wholes = stretches.weigh(spans if known or changes else [(0, count // 2)], "Weighing each part")
    side = candidates.known[candidates.authors[curve.sum(axis=0).argmax()]] if known else [document]
    candidates.validate([side], [stretches.of((0, width))])
    if objection:
        curve, wholes = np.zeros_like(curve), np.zeros_like(wholes)

    def section(span: Span, log10_lr: Floats) -> Section:
        start, end = stretches.borders[span[0]], stretches.borders[span[1]]
        words, best = word_count(tokenise(stretches.of(span))), float(log10_lr.max())
        if not has_candidates:
            return Section(start, end, best, verdict(best), words, None, {})
        author = candidates.authors[log10_lr.argmax()] if best >= math.log10(MARGIN) else None
        each = dict(zip(candidates.authors, log10_lr.tolist(), strict=True))
        return Section(start, end, best, verdict(best), words, author, each)

    return candidates.conclude(
        Segmentation,
        ("Candidates" if has_candidates else "Known texts", "Document"),
        name=document.name,
        text=document.text,
        against="candidates" if has_candidates else "known" if known else "itself",
        sections=tuple(section((block, block + 1), row) for block, row in enumerate(curve)),
        changes=tuple(stretches.borders[block] for block in changes),
        parts=tuple(section(span, row) for span, row in zip(spans, wholes, strict=True)),
        window=round(document.words * width / count),
    )
