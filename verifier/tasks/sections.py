"""The evidence along one document, and where its author seems to change."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from verifier.case.cautions import SHORT_TEXT_WORDS
from verifier.case.population import Population
from verifier.case.vetting import Worded
from verifier.corpus.collection import Collection
from verifier.corpus.texts import Text
from verifier.ratios.validation_scores import validation_of
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.tasks import blocks
from verifier.tasks.attribute import CANDIDATES, POPULATION, candidates_among
from verifier.tasks.candidates import Candidates, Desk
from verifier.tasks.changes import LEAST_BLOCKS, Span, find_changes, strength
from verifier.tasks.compare import verdict
from verifier.tasks.decision import MARGIN
from verifier.tasks.results import Section, Segmentation
from verifier.tasks.sifting import Sieve, extent, without
from verifier.tasks.workings import Workings
from verifier.text.length import word_count
from verifier.text.tokens import tokenise

DOCUMENT, KNOWN = "Document", "Known texts"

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
    panel: Candidates

    def __len__(self) -> int:
        return len(self.borders) - 1

    def of(self, span: Span) -> str:
        return self.text[self.borders[span[0]] : self.borders[span[1]]]

    def weigh(self, spans: Sequence[Span], stage: str) -> Floats:
        """log10 LR as [span, author] or, without authors, against the rest of the document."""
        unknowns = [self.of(span) for span in spans]
        if self.panel.authors:
            return self.panel.grid(unknowns, stage)
        problems = [(self._rest(span), own) for span, own in zip(spans, unknowns, strict=True)]
        return self.panel.pairs(problems, stage)[:, None]

    def blocks_for(self, words: int) -> int:
        return max(round(words * len(self) / self.words), 1)

    def changes(self) -> list[int]:
        singles = [self.of((block, block + 1)) for block in range(len(self))]
        likeness = self.panel.likeness(singles, "Comparing the sections")
        reach = self.blocks_for(_JUDGED_WORDS)
        return find_changes(self.panel.grid(singles), likeness, self._strength, reach)

    def _strength(self, before: Span, after: Span) -> float:
        both = [self.of(before), self.of(after)]
        first, second = self.panel.grid(both)
        between = self.panel.pairs([(both[:1], both[1]), (both[1:], both[0])])
        return strength(first, second, float(between.mean()))

    def _rest(self, span: Span) -> list[str]:
        marks = {*span, len(self), *range(0, len(self), self.blocks_for(_WINDOW_WORDS))}
        tiles = [(a, b) for a, b in pairwise(sorted(marks)) if b <= span[0] or a >= span[1]]
        return [self.of(tile) for tile in tiles[:: math.ceil(len(tiles) / _REST_STRETCHES)]]


def sections(read: Mapping[str, Collection], desk: Desk) -> Workings[Segmentation]:
    document, stretches, sieve = _prepare(read, desk)
    panel, count = stretches.panel, len(stretches)
    known = [text for texts in panel.known.values() for text in texts]
    objection = sieve.flaw(Worded.of(document)) or panel.foreign(document)
    if objection:
        sieve.notes.append(f"Inconclusive, because {objection}.")

    width = min(stretches.blocks_for(_WINDOW_WORDS), count if known else count // 2)
    firsts = [min(max(block - width // 2, 0), count - width) for block in range(count)]
    curve = stretches.weigh([(first, first + width) for first in firsts], "Weighing each section")
    changes = [] if objection else stretches.changes()
    spans = list(pairwise([0, *changes, count]))
    # A document that is all of a piece has no rest, so its halves meet.
    wholes = stretches.weigh(spans if known or changes else [(0, count // 2)], "Weighing each part")
    side = panel.known[panel.authors[curve.sum(axis=0).argmax()]] if known else [document]
    record = panel.record([side], [stretches.of((0, width))])
    if objection:
        curve, wholes = np.zeros_like(curve), np.zeros_like(wholes)

    def section(span: Span, log10_lr: Floats) -> Section:
        start, end = stretches.borders[span[0]], stretches.borders[span[1]]
        words, best = word_count(tokenise(stretches.of(span))), float(log10_lr.max())
        if CANDIDATES not in read:
            return Section(start, end, best, verdict(best), words, None, {})
        author = panel.authors[log10_lr.argmax()] if best >= math.log10(MARGIN) else None
        each = dict(zip(panel.authors, log10_lr.tolist(), strict=True))
        return Section(start, end, best, verdict(best), words, author, each)

    result = Segmentation(
        name=document.name,
        text=document.text,
        against="candidates" if CANDIDATES in read else "known" if known else "itself",
        sections=tuple(section((block, block + 1), row) for block, row in enumerate(curve)),
        changes=tuple(stretches.borders[block] for block in changes),
        parts=tuple(section(span, row) for span, row in zip(spans, wholes, strict=True)),
        window=round(document.words * width / count),
        validation=None if record is None else validation_of(record),
        language=panel.route.language,
        genre=panel.route.genre,
        warnings=(*sieve.notes, *panel.warnings),
    )
    return Workings(result, panel.route, read, panel.population, record)


def _prepare(read: Mapping[str, Collection], desk: Desk) -> tuple[Text, Stretches, Sieve]:
    document, *more = read[DOCUMENT].texts
    if more:
        raise VerifierError(f"The document must be one text, and {len(more) + 1} were given.")
    sieve = Sieve(desk.options.keep_all, [note for each in read.values() for note in each.notes])
    borders = blocks.cut(document.text)
    if len(borders) - 1 < 2 * LEAST_BLOCKS:
        least = 2 * LEAST_BLOCKS * blocks.BLOCK_WORDS
        short = f"{document.name} has {document.words} words. Finding a change takes about {least}."
        if len(read) == 1:
            raise VerifierError(short)
        sieve.notes.append(short)

    given = read.get(CANDIDATES) or read.get(KNOWN)
    items = _known(given.texts, document, sieve) if given else []
    own = None
    if CANDIDATES in read:
        known = candidates_among(items, read[CANDIDATES], sieve.notes)
        own = Population(POPULATION, tuple(item.text for item in items))
    else:
        known = {"the known author": [item.text for item in items]} if items else {}
        if given and not items:
            raise VerifierError("\n".join(["No known text is left.", *sieve.notes]))
        if 0 < (words := sum(item.wording.words for item in items)) < SHORT_TEXT_WORDS:
            sieve.notes.append(f"The known texts have only {words} words: style shows faintly.")
    panel = Candidates(desk, known, [document], own)
    return document, Stretches(document.text, document.words, borders, panel), sieve


def _known(texts: Sequence[Text], document: Text, sieve: Sieve) -> list[Worded]:
    """Shared passages go from this side, so that the document's places stay as they are."""
    whole, kept = Worded.of(document), []
    for item in sieve.known([Worded.of(text) for text in texts], [whole]):
        if passages := item.wording.shared_with([whole.wording]):
            outcome = "kept, and make any two authors look alike" if sieve.keep_all else "left out"
            sieve.notes.append(
                f"{item.text.name} shares passages with the document: {extent(item, passages)}. "
                f"They were {outcome}."
            )
        kept.append(item if sieve.keep_all else without(item, passages))
    return kept
