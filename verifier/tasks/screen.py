"""Which of a class's new submissions are least like their students' earlier work."""

import math
from collections.abc import Iterator

import numpy as np

from verifier.case.cautions import Kind
from verifier.case.prepare import Prepared
from verifier.case.selection import LEAST_WORDS, Selected, Selection
from verifier.documents.prose import counted
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.machine_summary import points_to_machine
from verifier.support.progress import Progress
from verifier.tasks.candidates import Candidates
from verifier.tasks.compare import verdict
from verifier.tasks.findings import Findings
from verifier.tasks.machine import MachineEvidence
from verifier.tasks.results.screening import (
    LANGUAGE_MODEL,
    PERSON,
    Screening,
    Submission,
    Unscreened,
)
from verifier.tasks.thresholds import thresholds_of
from verifier.text.passages import Wording, words_in

# More add nothing to the calibration, and each pair of them needs a cohort of its own.
POPULATION_STUDENTS = 60
# A classmate who is named is this many times as likely as the next.
_LEAD = 3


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
    machine = MachineEvidence(prepared, students.profile)
    answers = machine.weigh([(students.known[_student(item)], item) for item in fit])
    submissions = []
    for item, log10_lr, row, answer in zip(fit, ratios.tolist(), others, answers, strict=True):
        raised = {
            PERSON: log10_lr <= -math.log10(ratio),
            LANGUAGE_MODEL: points_to_machine(answer.log10_lr, ratio),
        }
        # Two texts by one model are alike, whoever handed them in.
        place = None if raised[LANGUAGE_MODEL] else likeliest_classmate(log10_lr, row)
        short = (each.message for each in item.cautions if each.kind == Kind.SHORT)
        submissions.append(
            Submission(
                author=_student(item),
                text=item.text.name,
                log10_lr=log10_lr,
                flagged=any(raised.values()),
                verdict=verdict(log10_lr),
                most_like=None if place is None else students.authors[place],
                most_like_log10_lr=None if place is None else float(row[place]),
                words=item.words,
                earlier_words=amounts[_student(item)],
                warnings=(*remarks[item], *short),
                machine_log10_lr=answer.log10_lr,
                machine_reason=answer.reason,
                flagged_for=tuple(alternative for alternative, is_so in raised.items() if is_so),
            )
        )
    validation, different = machine.validation_for(answers), others[np.isfinite(others)]
    thresholds, basis, is_counted = thresholds_of(
        students, submissions, different, validation, ratio
    )
    students.validate([students.known[_student(i)] for i in fit], [i.text.text for i in fit])
    if ratio >= (most := 10**-prepared.route.ensemble.bounds.low):
        students.warnings.append(
            f"Nothing can be flagged{' for another person' * bool(validation)} at {ratio:g} to 1: "
            f"no such ratio can pass {most:.3g} to 1 here. Go by the order, or lower the threshold "
            "(--threshold)."
        )
    return students.conclude(
        Screening,
        ("Earlier work", "Submissions"),
        submissions=tuple(sorted(submissions, key=lambda each: (each.log10_lr, each.text))),
        apart=tuple(apart),
        threshold=next(each for each in thresholds if each.ratio == ratio),
        thresholds=thresholds,
        basis=basis,
        is_counted=is_counted,
        machine_validation=validation,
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


def likeliest_classmate(own: float, classmates: Floats) -> int | None:
    """The place of the classmate who stands out, if one does. Those not weighed are at -inf.

    In any large class someone scores well by chance. So the student, an outsider and all the
    classmates together are taken as equally likely beforehand, and one classmate must then be
    likelier than everyone else. On 362 submissions, 78 of them by classmates, this named 8 rightly
    and 1 wrongly. The highest ratio alone named 30 rightly and 332 wrongly.
    """
    if own >= 0 or not (count := int(np.isfinite(classmates).sum())):
        return None
    chances = 10.0**classmates / count
    *others, highest = np.sort(chances).tolist()
    stands_out = highest >= max(10**own + 1 + sum(others), _LEAD * max(others, default=0))
    return int(chances.argmax()) if stands_out else None
