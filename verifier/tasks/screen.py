"""Which of a class's new submissions are least like their students' earlier work."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from verifier.case.cautions import Kind
from verifier.case.prepare import Prepared
from verifier.case.selection import LEAST_WORDS, Selected, Selection
from verifier.documents.prose import counted
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.tasks.candidates import Candidates
from verifier.tasks.compare import verdict
from verifier.tasks.findings import Findings
from verifier.tasks.results.screening import Screening, Submission, Threshold, Unscreened
from verifier.text.passages import Wording, words_in

RATIOS = (2, 3, 5, 10, 30)
# More add nothing to the calibration, and each pair of them needs a cohort of its own.
POPULATION_STUDENTS = 60
# With fewer, a counted share of honest flags is mostly chance.
_LEAST_HELD_OUT = 30


def screen(prepared: Prepared, progress: Progress, ratio: float) -> Findings[Screening]:
    students, selection = Candidates(prepared, progress), prepared.selection
    enrolled = prepared.documents.known.by_author
    amounts = {name: sum(t.words for t in students.known.get(name, ())) for name in enrolled}
    remarks = dict(zip(selection.questioned, _remarks(selection), strict=True))
    fit, apart = [], []
    for item, own in remarks.items():
        if obstacle := _obstacle(item, amounts.get(_student(item))):
            reason = ". ".join([obstacle, *(remark.removesuffix(".") for remark in own)])
            apart.append(Unscreened(_student(item), item.text.name, reason))
        else:
            fit.append(item)
    absent = enrolled.keys() - set(map(_student, remarks))
    apart += [Unscreened(name, None, "no submission was read") for name in absent]
    apart.sort(key=lambda each: (each.text is None, each.author))
    if not fit:
        reasons = [f"{each.author}: {each.reason}." for each in apart]
        raise VerifierError(
            "\n".join(["No submission can be screened.", *reasons, *students.warnings])
        )

    others = students.grid([item.text.text for item in fit], "Weighing the submissions")
    places = np.arange(len(fit)), [students.authors.index(_student(item)) for item in fit]
    ratios, others[places] = others[places], -np.inf
    others[:, [amounts[name] < LEAST_WORDS for name in students.authors]] = -np.inf
    submissions = [
        Submission(
            author=_student(item),
            text=item.text.name,
            log10_lr=log10_lr,
            flagged=log10_lr <= -math.log10(ratio),
            verdict=verdict(log10_lr),
            most_like=students.authors[row.argmax()] if np.isfinite(row.max()) else None,
            most_like_log10_lr=float(row.max()) if np.isfinite(row.max()) else None,
            words=item.words,
            earlier_words=amounts[_student(item)],
            warnings=(*remarks[item], *(c.message for c in item.cautions if c.kind == Kind.SHORT)),
        )
        for item, log10_lr, row in zip(fit, ratios.tolist(), others, strict=True)
    ]
    thresholds, basis = _thresholds(students, ratios, others[np.isfinite(others)], ratio)
    students.validate([students.known[_student(i)] for i in fit], [i.text.text for i in fit])
    if ratio >= (most := 10**-prepared.route.ensemble.bounds.low):
        students.warnings.append(
            f"Nothing can be flagged at {ratio:g} to 1: no ratio against a student can pass "
            f"{most:.3g} to 1 here. Go by the order, or lower --threshold."
        )
    return students.conclude(
        Screening,
        ("Earlier work", "Submissions"),
        submissions=tuple(sorted(submissions, key=lambda each: (each.log10_lr, each.text))),
        apart=tuple(apart),
        threshold=next(each for each in thresholds if each.ratio == ratio),
        thresholds=thresholds,
        basis=basis,
    )


def _student(item: Selected) -> str:
    return item.text.author or ""


def _obstacle(item: Selected, earlier_words: int | None) -> str | None:
    """Why a submission cannot be screened, if it cannot."""
    if earlier_words is None:
        return "there is no earlier work under this name"
    if item.objection:
        is_repeat = item.objection.kind == Kind.SHARED
        return "it repeats its student's earlier work: " * is_repeat + item.objection.finding
    for side, words in (("the earlier work", earlier_words), ("it", item.words)):
        if words < LEAST_WORDS:
            return f"{side} has only {counted(words, 'word')} to go by, of the {LEAST_WORDS} needed"
    return None


def _remarks(selection: Selection) -> Iterator[list[str]]:
    """For each submission, what it shares with its student's earlier work and with a classmate."""
    both = [*selection.questioned, *selection.known]
    found = Wording.recurring([item.wording for item in both], [*map(_student, both)], 2)
    sharing = [item for item, passages in zip(both, found, strict=True) if passages]
    for item in selection.questioned:
        repeats = (each.message for each in item.cautions if each.kind == Kind.SHARED)
        remarks = [f"It repeats its student's earlier work. {message}" for message in repeats]
        others = [o for o in sharing if _student(o) != _student(item)] if item in sharing else []
        shared = {other.text.name: item.wording.shared_with([other.wording]) for other in others}
        if any(shared.values()):
            name = max(shared, key=lambda name: words_in(shared[name]))
            remarks.append(f"It shares passages with {name}: {item.extent(shared[name])}.")
        yield remarks


def _thresholds(
    students: Candidates, own: Floats, different: Floats, ratio: float
) -> tuple[Sequence[Threshold], str]:
    ratios = sorted({*RATIOS, ratio})
    limits = -np.log10(ratios)
    if len(works := students.held_out()) >= _LEAST_HELD_OUT:
        honest = np.concatenate(
            [
                blind.pairs([(held.others, held.text.text) for held in fold])
                for blind, fold in students.folds(works)
            ]
        )
        shares = [counted_share(honest, limit) for limit in limits]
        basis = (
            f"The share of honest work flagged is counted on {len(honest)} earlier texts, each set "
            "against its student's other earlier work. A new kind of assignment can raise it."
        )
    elif len(different) >= _LEAST_HELD_OUT:
        shares = [implied_share(different, limit) for limit in limits]
        basis = (
            "Too few students have two earlier texts for a count, so the share of honest work "
            "flagged is an estimate, which takes the ratios at their word."
        )
    else:
        shares = [1 / each for each in ratios]
        basis = (
            "The class is too small for a count, so the share of honest work flagged is the most "
            "that it can be if the ratios are taken at their word."
        )
    caught = [float(np.mean(different <= limit)) if len(different) else None for limit in limits]
    return tuple(
        Threshold(each, int((own <= limit).sum()), share, share * len(own), of_others)
        for each, limit, share, of_others in zip(ratios, limits, shares, caught, strict=True)
    ), basis


def counted_share(same: Floats, limit: float) -> float:
    """Half a flag is added (Jeffreys), since none in a small class does not mean never."""
    return (int((same <= limit).sum()) + 0.5) / (len(same) + 1)


def implied_share(different: Floats, limit: float) -> float:
    """A ratio says how much more often its score comes from one author than from two."""
    return float(np.mean(10.0**different * (different <= limit)))
