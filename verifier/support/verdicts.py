"""The verbal scale, and a comparison in plain words."""

import math
from typing import TYPE_CHECKING

from verifier.support.summary import Summary, ratio_errors

if TYPE_CHECKING:
    from verifier.support.results import Comparison

# The least likelihood ratio, or its inverse, for each strength of support.
VERBAL_SCALE = ((100, "strong"), (10, "moderate"), (2, "weak"))

# What an inconclusive answer, a weak one and a stronger one each allow.
_CAUTIONS = (
    "Count this neither for nor against anyone.",
    "Do not act on weak support alone.",
    "Weigh this with the other evidence, and hear the person before you decide.",
)
_UNTESTED = "Do not act on an untested answer alone."
# How the warning opens that says why a case got no ratio.
_SET_ASIDE = "Inconclusive, because "


def level(log10_lr: float) -> int:
    """The step of the verbal scale: 0 if inconclusive, and negative for different authors."""
    steps = sum(abs(log10_lr) >= math.log10(least) for least, _ in VERBAL_SCALE)
    return steps if log10_lr > 0 else -steps


def ratio(log10_lr: float) -> str:
    """The ratio or its inverse, cut to two digits so that it never reaches a stronger verdict."""
    value = 10 ** abs(log10_lr)
    step = 10.0 ** (math.floor(abs(log10_lr)) - 1)
    return f"{math.floor(value / step + 1e-9) * step:,.{int(value < 10)}f}".removesuffix(".0")


def summary_of(comparison: "Comparison") -> Summary:
    step = level(comparison.log10_lr)
    is_untested = step and comparison.validation is None
    caution = _UNTESTED if is_untested else _CAUTIONS[min(abs(step), 2)]
    next_step = f"{caution} {comparison.advice}"
    return Summary(
        comparison.verdict.capitalize(), _found(comparison), _errors(comparison), next_step
    )


def _found(comparison: "Comparison") -> str:
    step = level(comparison.log10_lr)
    if not comparison.log10_lr:
        reasons = (each for each in comparison.warnings if each.startswith(_SET_ASIDE))
        if reason := next(reasons, None):
            return f"The texts were not weighed, because {reason.removeprefix(_SET_ASIDE)}"
    if not step:
        return (
            "The questioned text's wording and style do not show whether the known author wrote it."
        )
    likelier, other = ("the known author", "someone else")[:: 1 if step > 0 else -1]
    return (
        f"The questioned text's wording and style are about {ratio(comparison.log10_lr)} times "
        f"likelier if {likelier} wrote it than if {other} did."
    )


def _errors(comparison: "Comparison") -> str:
    step, validation = level(comparison.log10_lr), comparison.validation
    if not step:
        none = "It points neither way here."
        unknown = "How often it errs on texts like these is not known."
        return f"{none} {ratio_errors(validation, 'both') if validation else unknown}"
    if validation is None and comparison.cllr is not None:
        return (
            "Not known for texts of this length. The model was tested only on the collections that "
            "it was made from, and may do worse on others."
        )
    return ratio_errors(validation, "same" if step > 0 else "different")
