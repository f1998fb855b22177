"""The evidence along one document, and where its author seems to change."""

import math

import numpy as np

from verifier.case.prepare import Prepared
from verifier.documents.outline import Outline
from verifier.model.model import GENERAL
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.tasks import blocks
from verifier.tasks.attribute import several_candidates
from verifier.tasks.attributor import Attributor
from verifier.tasks.candidates import Candidates
from verifier.tasks.changes import LEAST_BLOCKS, find_changes
from verifier.tasks.compare import verdict
from verifier.tasks.decision import Prior
from verifier.tasks.findings import Findings
from verifier.tasks.results.segmentation import WINDOW, Section, Segmentation
from verifier.tasks.stretches import Span, Stretches
from verifier.text.length import word_count
from verifier.text.tokens import tokenise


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
    changes = [] if unsought else find_changes(curves, headings)
    parts = stretches.parts(stretches.sharpened(changes, headings))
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
        is_as_tested=is_shipped and window == WINDOW and not curves.has_population,
    )
