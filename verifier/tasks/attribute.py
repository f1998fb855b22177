"""Which of the candidates wrote each questioned text, if any of them did."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

import numpy as np

from verifier.case.prepare import Prepared
from verifier.case.selection import SHORT_WORDS, Selected
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.tasks.attributor import Attributor
from verifier.tasks.candidates import Candidates
from verifier.tasks.decision import RULE, Prior
from verifier.tasks.discriminant import AT_ONCE
from verifier.tasks.findings import Findings
from verifier.tasks.markers import Markers
from verifier.tasks.results.attribution import AttributedText, Attribution, Candidate, HeldOutWork
from verifier.tasks.text_map import map_texts

# The left-out works are dealt into this many groups, each calibrated on the others.
_GROUPS = 10


def attribute(
    prepared: Prepared, progress: Progress, weights: Mapping[str, float], outsider: float
) -> Findings[Attribution]:
    candidates, questioned = several_candidates(prepared, progress), prepared.selection.questioned
    prior = Prior.of(candidates.authors, weights, outsider)
    texts = [item.text.text for item in questioned]
    attributor = Attributor(candidates, max(median_low(q.words for q in questioned), SHORT_WORDS))
    general = candidates.grid(texts, "Weighing the questioned texts")
    candidates.validate([candidates.known[candidates.authors[n]] for n in general.argmax(1)], texts)
    candidates.warnings += prior.out_of_reach(
        10 ** attributor.weighting.highest(len(prior.authors))
    )
    return candidates.conclude(
        Attribution,
        ("Candidates", "Questioned"),
        texts=tuple(_attributed(attributor, questioned, general, prior)),
        prior=prior.by_author,
        prior_outsider=outsider,
        rule=RULE,
        held_out=tuple(sorted(_check(attributor, outsider), key=lambda w: (w.author, w.work))),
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


def _attributed(
    attributor: Attributor, questioned: Sequence[Selected], general: Floats, prior: Prior
) -> Iterator[AttributedText]:
    markers = Markers(attributor.discriminant, prior.authors)
    for start in range(0, len(questioned), AT_ONCE):
        attributor.candidates.progress("Telling the candidates apart", start, len(questioned))
        step = np.s_[start : start + AT_ONCE]
        measured = attributor.discriminant.measure([item.text.text for item in questioned[step]])
        ratios = np.stack(attributor.ratios(general[step], measured), axis=1)
        for item, row, *text in zip(questioned[step], ratios, *measured, strict=True):
            objection = item.objection
            log10_lr, untyped, alone = np.zeros_like(row) if objection else row
            decision = prior.decide(log10_lr, untyped)
            columns = np.column_stack([log10_lr, decision.probabilities, alone]).tolist()
            yield AttributedText(
                text=item.text.name,
                best=decision.named,
                candidates=tuple(Candidate(prior.authors[n], *columns[n]) for n in decision.order),
                someone_else=decision.someone_else,
                verdict=f"inconclusive: {objection.finding}" if objection else decision.verdict,
                words=item.words,
                warnings=tuple(caution.message for caution in item.cautions),
                markers=() if objection else tuple(markers.between(decision.order[:2], *text)),
            )
    attributor.candidates.progress("Telling the candidates apart", len(questioned), len(questioned))


def _check(attributor: Attributor, outsider: float) -> Iterator[HeldOutWork]:
    """The candidates' own works as questioned texts, each left out of the calibration too."""
    if (left_out := attributor.left_out) is None:
        return
    # The user's weights are about the questioned texts, and say nothing of these.
    prior = Prior.of(attributor.candidates.authors, {}, outsider)
    groups = np.arange(len(attributor.works)) % _GROUPS
    for group in np.unique(groups):
        rows = np.flatnonzero(groups == group)
        weighting = attributor.prior.fit(left_out.only(np.flatnonzero(groups != group)))
        inside, outside = (
            weighting.apply(s.only(rows)) for s in (left_out.inside, left_out.outside)
        )
        for place, held in enumerate(attributor.works[row] for row in rows):
            decision = prior.decide(inside.log10_lr[place], inside.untyped[place])
            absent = prior.without(held.author).decide(
                outside.log10_lr[place], outside.untyped[place]
            )
            yield HeldOutWork(
                author=prior.authors[held.author],
                work=held.text.work or held.text.name,
                first=prior.authors[decision.order[0]],
                named=decision.named,
                named_as_outsider=absent.named,
            )
