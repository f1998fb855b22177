"""What comes of flagging a class's submissions at each threshold."""

from collections.abc import Sequence

import numpy as np

from verifier.support.arrays import Floats
from verifier.support.machine_summary import MACHINE_RATIO, points_to_machine
from verifier.support.results import MachineValidation
from verifier.tasks.candidates import Candidates, HeldOut
from verifier.tasks.results.screening import Submission, Threshold

RATIOS = (2, 3, 5, 10, 30)
# With fewer, a counted share of honest flags is mostly chance.
_LEAST_HELD_OUT = 30


def thresholds_of(
    students: Candidates,
    submissions: Sequence[Submission],
    different: Floats,
    machine: MachineValidation | None,
    chosen: float,
) -> tuple[tuple[Threshold, ...], str, bool]:
    """Also a sentence on how their shares were found, and whether by counting.

    `different` has the submissions' ratios for their classmates.
    """
    ratios = sorted({*RATIOS, chosen})
    works = students.held_out()
    shares, basis = _honest_shares(students, works, different, ratios)
    # The class's earlier work may be a model's, so this kind of false flag is not counted on it.
    weighed = sum(each.machine_log10_lr is not None for each in submissions) / len(submissions)
    by_machine = max(machine.false_flags.values()) * weighed if machine else 0.0
    if machine:
        basis += (
            f" To that is added {by_machine:.1%} for a language model, as in the tested group of "
            f"people with most such flags. That flag always takes at least {MACHINE_RATIO:g} to 1."
        )
    own, found = np.array([each.log10_lr for each in submissions]), []
    for ratio, share in zip(ratios, shares, strict=True):
        limit, honest = -np.log10(ratio), min(share + by_machine, 1)
        for_machine = np.array([points_to_machine(s.machine_log10_lr, ratio) for s in submissions])
        found.append(
            Threshold(
                ratio=ratio,
                flagged=int(((own <= limit) | for_machine).sum()),
                honest_share=honest,
                honest=honest * len(own),
                caught_share=float(np.mean(different <= limit)) if len(different) else None,
                flagged_for_person=int((own <= limit).sum()),
                flagged_for_machine=int(for_machine.sum()),
            )
        )
    return tuple(found), basis, len(works) >= _LEAST_HELD_OUT


def _honest_shares(
    students: Candidates, works: Sequence[HeldOut], different: Floats, ratios: Sequence[float]
) -> tuple[list[float], str]:
    """The share of honest work that each ratio would flag as another person's."""
    limits = -np.log10(ratios)
    if len(works) >= _LEAST_HELD_OUT:
        honest = np.concatenate(
            [
                blind.pairs([(held.others, held.text.text) for held in fold])
                for blind, fold in students.folds(works)
            ]
        )
        return [counted_share(honest, limit) for limit in limits], (
            f"The share of honest work flagged is counted on {len(honest)} earlier texts, each set "
            "against its student's other earlier work. A new kind of assignment can raise it."
        )
    if len(different) >= _LEAST_HELD_OUT:
        return [implied_share(different, limit) for limit in limits], (
            "Too few students have two earlier texts for a count, so the share of honest work "
            "flagged is an estimate, which takes the ratios at their word."
        )
    return [1 / each for each in ratios], (
        "The class is too small for a count, so the share of honest work flagged is the most "
        "that it can be if the ratios are taken at their word."
    )


def counted_share(same: Floats, limit: float) -> float:
    """Half a flag is added (Jeffreys), since none in a small class does not mean never."""
    return (int((same <= limit).sum()) + 0.5) / (len(same) + 1)


def implied_share(different: Floats, limit: float) -> float:
    """A ratio says how much more often its score comes from one author than from two."""
    return float(np.mean(10.0**different * (different <= limit)))
