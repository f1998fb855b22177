"""Which of a class's new submissions are least like their students' earlier work."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from verifier.case.population import Population
from verifier.corpus.collection import Collection
from verifier.corpus.texts import Text
from verifier.ratios.validation_scores import validation_of
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.tasks.admission import admit, student
from verifier.tasks.candidates import Candidates, Desk
from verifier.tasks.compare import verdict
from verifier.tasks.results import Screening, Submission, Threshold, Unscreened
from verifier.tasks.sifting import Sieve
from verifier.tasks.workings import Workings
from verifier.text.hashing import digest

EARLIER, NEW = "Earlier work", "Submissions"

RATIOS = (2, 3, 5, 10, 30)
# More add nothing to the calibration, and each pair of them needs a cohort of its own.
_POPULATION_STUDENTS = 60
# With fewer, a counted share of honest flags is mostly chance.
_LEAST_HELD_OUT = 30


def screen(read: Mapping[str, Collection], desk: Desk, ratio: float) -> Workings[Screening]:
    if not 1 < ratio < math.inf:
        raise VerifierError(f"The threshold is a ratio above 1, such as 10, not {ratio:g}.")
    sieve = Sieve(desk.options.keep_all, [note for each in read.values() for note in each.notes])
    known, fit, remarks, apart = admit(read[EARLIER].texts, read[NEW].texts, sieve)
    if not fit:
        raise _nothing_left(apart, sieve)

    panel = Candidates(desk, known, fit, _population(known, fit))
    foreign = {text.name: panel.foreign(text, student(text)) for text in fit}
    apart += [Unscreened(student(t), t.name, why) for t in fit if (why := foreign[t.name])]
    fit = [text for text in fit if not foreign[text.name]]
    if not fit:
        raise _nothing_left(apart, sieve)
    others = panel.grid([text.text for text in fit], "Weighing the submissions")
    places = np.arange(len(fit)), [panel.authors.index(student(text)) for text in fit]
    own, others[places] = others[places], -np.inf

    submissions = [
        _submission(text, value, row, panel, ratio, remarks[text.name])
        for text, value, row in zip(fit, own.tolist(), others, strict=True)
    ]
    thresholds, basis = _thresholds(panel, own, others[np.isfinite(others)], ratio)
    record = panel.record([known[student(text)] for text in fit], [text.text for text in fit])
    if ratio * panel.limits[0] >= 1:
        panel.warnings.append(
            f"Nothing can be flagged at {ratio:g} to 1: no ratio against a student can pass "
            f"{1 / panel.limits[0]:.3g} to 1 here. Go by the order, or lower --threshold."
        )
    result = Screening(
        submissions=tuple(sorted(submissions, key=lambda each: (each.log10_lr, each.text))),
        apart=tuple(sorted(apart, key=lambda each: (each.text is None, each.author))),
        threshold=next(each for each in thresholds if each.ratio == ratio),
        thresholds=thresholds,
        basis=basis,
        validation=None if record is None else validation_of(record),
        language=panel.route.language,
        genre=panel.route.genre,
        warnings=(*sieve.notes, *panel.warnings),
    )
    return Workings(result, panel.route, read, panel.population, record)


def _nothing_left(apart: Sequence[Unscreened], sieve: Sieve) -> VerifierError:
    reasons = sorted(f"{each.author}: {each.reason}." for each in apart)
    return VerifierError("\n".join(["No submission can be screened.", *reasons, *sieve.notes]))


def _population(known: Mapping[str, Sequence[Text]], new: Sequence[Text]) -> Population:
    """Most students are honest, so their submissions count as theirs, each as a further work."""
    handed_in = {student(text) for text in new}
    order = sorted(known, key=lambda s: (s not in handed_in, min(digest(t.text) for t in known[s])))
    chosen = set(order[:_POPULATION_STUDENTS])
    later = [replace(text, work=f"new: {text.work}") for text in new]
    members = tuple(text for text in chain(*known.values(), later) if text.author in chosen)
    return Population("the class", members)


def _submission(
    text: Text,
    log10_lr: float,
    classmates: Floats,
    panel: Candidates,
    ratio: float,
    remarks: list[str],
) -> Submission:
    nearest, has_class = int(classmates.argmax()), len(classmates) > 1
    return Submission(
        author=student(text),
        text=text.name,
        log10_lr=log10_lr,
        flagged=log10_lr <= -math.log10(ratio),
        verdict=verdict(log10_lr),
        most_like=panel.authors[nearest] if has_class else None,
        most_like_log10_lr=float(classmates[nearest]) if has_class else None,
        words=text.words,
        earlier_words=sum(each.words for each in panel.known[student(text)]),
        warnings=tuple(remarks),
    )


def _thresholds(
    panel: Candidates, own: Floats, different: Floats, ratio: float
) -> tuple[tuple[Threshold, ...], str]:
    held = panel.held_out()
    honest = None
    if len(held.texts) >= _LEAST_HELD_OUT:
        unknowns = [text.text for text in held.texts]
        honest = panel.against_other_works(held, unknowns, "Trying the earlier work")
        basis = (
            f"The share of honest work flagged is counted on {len(honest)} earlier texts, each set "
            "against its student's other earlier work. A new kind of assignment can raise it."
        )
    elif len(different) >= _LEAST_HELD_OUT:
        basis = (
            "Too few students have two earlier texts for a count, so the share of honest work "
            "flagged is an estimate, which takes the ratios at their word."
        )
    else:
        basis = (
            "The class is too small for a count, so the share of honest work flagged is the most "
            "that it can be if the ratios are taken at their word."
        )

    def threshold(ratio: float) -> Threshold:
        limit = -math.log10(ratio)
        if honest is not None:
            share = counted_share(honest, limit)
        else:
            share = (
                implied_share(different, limit) if len(different) >= _LEAST_HELD_OUT else 1 / ratio
            )
        caught = float(np.mean(different <= limit)) if len(different) else None
        return Threshold(ratio, int((own <= limit).sum()), share, share * len(own), caught)

    return tuple(map(threshold, sorted({*RATIOS, ratio}))), basis


def counted_share(same: Floats, limit: float) -> float:
    """Half a flag is added (Jeffreys), since none in a small class does not mean never."""
    return (int((same <= limit).sum()) + 0.5) / (len(same) + 1)


def implied_share(different: Floats, limit: float) -> float:
    """A ratio says how much more often its score comes from one author than from two."""
    return float(np.mean(10.0**different * (different <= limit)))
