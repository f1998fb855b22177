"""Which of the candidates wrote each questioned text, if any of them did."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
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
from verifier.tasks.findings import Findings
from verifier.tasks.markers import MarkerFinder
from verifier.tasks.results.attribution import (
    AttributedText,
    Attribution,
    Candidate,
    HeldOutWork,
    MapPoint,
)
from verifier.tasks.second_core import on_second_core
from verifier.tasks.text_map import map_texts

# The left-out works are dealt into this many groups, each calibrated on the others.
_GROUPS = 10
# The measurements of this many texts take about 150 MB.
_STEP = 96
_STAGE = "Weighing the questioned texts"


def attribute(
    prepared: Prepared, progress: Progress, weights: Mapping[str, float], outsider: float
) -> Findings[Attribution]:
    candidates = several_candidates(prepared, progress)
    prior = Prior.of(candidates.authors, weights, outsider)
    attributor, answers, points = _answer(candidates, prior)
    sides = [candidates.known[each.candidates[0].author] for each in answers]
    candidates.validate(sides, [item.text.text for item in prepared.selection.questioned])
    highest = attributor.weighting.highest(len(prior.authors))
    candidates.warnings += prior.out_of_reach(10**highest)
    return candidates.conclude(
        Attribution,
        ("Candidates", "Questioned"),
        texts=tuple(answers),
        prior=prior.by_author,
        prior_outsider=outsider,
        rule=RULE,
        held_out=tuple(sorted(_check(attributor, outsider), key=lambda w: (w.author, w.work))),
        points=points,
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


def _answer(
    candidates: Candidates, prior: Prior
) -> tuple[Attributor, list[AttributedText], tuple[MapPoint, ...]]:
    """Weigh the questioned texts a step at a time, and share a large case between two cores."""
    known, questioned = (
        candidates.prepared.selection.known,
        candidates.prepared.selection.questioned,
    )
    steps = [questioned[start : start + _STEP] for start in range(0, len(questioned), _STEP)]

    @cache
    def general(step: int) -> Floats:
        return candidates.grid([item.text.text for item in steps[step]], once=len(steps) > 1)

    # Leaving works out takes about as long as so many steps, which are done beside it.
    early = min(len(known) // _STEP + 1, len(steps))
    words = max(median_low(item.words for item in questioned), SHORT_WORDS)
    candidates.progress(_STAGE, 0, len(questioned))
    attributor = Attributor(candidates, words, lambda: list(map(general, range(early))))
    markers = MarkerFinder(attributor.discriminant, prior.authors)

    def answer(numbers: range, shown: Candidates) -> Iterator[AttributedText]:
        for step in numbers:
            shown.progress(_STAGE, step * _STEP, len(questioned))
            yield from _attributed(attributor, markers, steps[step], general(step), prior)

    def finish(shown: Candidates) -> tuple[list[AttributedText], tuple[MapPoint, ...]]:
        last = list(answer(range(half, len(steps)), shown))
        return last, map_texts(shown, [item.text for item in questioned if not item.objection])

    # The map is about one step's work, and an early step is more than half done.
    half = min((len(steps) + early // 2 + 1) // 2, len(steps))
    with on_second_core(finish, candidates, len(questioned) - half * _STEP) as wait:
        first, (last, points) = list(answer(range(half), candidates)), wait()
    candidates.progress(_STAGE, len(questioned), len(questioned))
    return attributor, first + last, points


def _attributed(
    attributor: Attributor,
    markers: MarkerFinder,
    items: Sequence[Selected],
    general: Floats,
    prior: Prior,
) -> Iterator[AttributedText]:
    measured = attributor.discriminant.measure([item.text.text for item in items])
    ratios = np.stack(attributor.ratios(general, measured), axis=1)
    for item, row, *text in zip(items, ratios, *measured, strict=True):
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
