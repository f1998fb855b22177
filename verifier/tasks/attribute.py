"""Which of the candidates wrote each questioned text, if any of them did."""

from collections.abc import Iterator, Mapping
from statistics import median_low

import numpy as np

from verifier.case.prepare import Prepared
from verifier.case.selection import SHORT_WORDS, Selected
from verifier.corpus.texts import Text
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.tasks.candidates import Candidates
from verifier.tasks.decision import RULE, Prior
from verifier.tasks.findings import Findings
from verifier.tasks.results.attribution import AttributedText, Attribution, Candidate, HeldOutWork
from verifier.tasks.text_map import map_texts


def attribute(
    prepared: Prepared, progress: Progress, weights: Mapping[str, float], outsider: float
) -> Findings[Attribution]:
    candidates, questioned = several_candidates(prepared, progress), prepared.selection.questioned
    prior = Prior.of(candidates.authors, weights, outsider)
    texts = [item.text.text for item in questioned]
    table = candidates.grid(texts, "Weighing the questioned texts")
    candidates.validate([candidates.known[candidates.authors[n]] for n in table.argmax(1)], texts)
    candidates.warnings += prior.out_of_reach(10**prepared.route.ensemble.bounds.high)
    words = max(median_low(item.words for item in questioned), SHORT_WORDS)
    return candidates.conclude(
        Attribution,
        ("Candidates", "Questioned"),
        texts=tuple(_attributed(q, row, prior) for q, row in zip(questioned, table, strict=True)),
        prior=prior.by_author,
        prior_outsider=outsider,
        rule=RULE,
        held_out=tuple(
            sorted(_check(candidates, words, outsider), key=lambda w: (w.author, w.work))
        ),
        points=map_texts(candidates, [item.text for item in questioned if not item.objection]),
    )


def several_candidates(prepared: Prepared, progress: Progress) -> Candidates:
    candidates = Candidates(prepared, progress)
    gone = (name for name in prepared.documents.known.by_author if name not in candidates.known)
    candidates.warnings += [f"{name} is no candidate: no text is left." for name in gone]
    if len(candidates.authors) < 2:
        fault = "There must be two or more candidates. Give one author's texts with -k instead"
        raise VerifierError(
            "\n".join([f"{fault}, to `compare` or `sections`.", *candidates.warnings])
        )
    return candidates


def _attributed(item: Selected, log10_lr: Floats, prior: Prior) -> AttributedText:
    if item.objection:
        log10_lr = np.zeros_like(log10_lr)
    decision = prior.decide(log10_lr)
    candidates = tuple(
        Candidate(prior.authors[n], float(log10_lr[n]), float(decision.probabilities[n]))
        for n in decision.order
    )
    return AttributedText(
        text=item.text.name,
        best=decision.named,
        candidates=candidates,
        someone_else=decision.someone_else,
        verdict=f"inconclusive: {item.objection.finding}" if item.objection else decision.verdict,
        words=item.words,
        warnings=tuple(caution.message for caution in item.cautions),
    )


def _check(candidates: Candidates, words: int, outsider: float) -> Iterator[HeldOutWork]:
    """The candidates' own works as questioned texts, under models that never saw them."""
    # The user's weights are about the questioned texts, and say nothing of these.
    prior = Prior.of(candidates.authors, {}, outsider)
    for blind, works in candidates.folds(candidates.held_out()):
        unknowns = [_shortened(held.text, words, blind) for held in works]
        own = blind.pairs([(held.others, u) for held, u in zip(works, unknowns, strict=True)])
        for held, row, value in zip(works, blind.grid(unknowns), own, strict=True):
            row[held.author] = value
            inside = prior.decide(row)
            yield HeldOutWork(
                author=prior.authors[held.author],
                work=held.text.work or held.text.name,
                first=prior.authors[inside.order[0]],
                named=inside.named,
                named_as_outsider=prior.without(held.author)
                .decide(np.delete(row, held.author))
                .named,
            )


def _shortened(text: Text, words: int, candidates: Candidates) -> str:
    """A novel is easier to attribute than a page, so a far longer work is cut to `words`."""
    if text.words <= 2 * words:
        return text.text
    whole = candidates.profile(text.text)
    length = whole.length * words // text.words
    return whole.excerpt((whole.length - length) // 2, length).text
