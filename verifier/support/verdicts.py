"""The verbal scale, and a comparison in plain words."""

import math
from typing import TYPE_CHECKING

from verifier.support.summary import Summary, ratio_errors

if TYPE_CHECKING:
    from verifier.support.results import Comparison

# The least likelihood ratio, or its inverse, for each strength of support.
VERBAL_SCALE = ((100, "strong"), (10, "moderate"), (2, "weak"))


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
    step, headline = level(comparison.log10_lr), comparison.verdict.capitalize()
    if not step:
        found = "The style does not show whether the known author wrote the questioned text."
        errors = ratio_errors(comparison.validation, "both")
        return Summary(headline, found, errors, comparison.advice)
    likelier, other = ("the known author", "someone else")[:: 1 if step > 0 else -1]
    found = (
        f"The style of the questioned text is about {ratio(comparison.log10_lr)} times likelier if "
        f"{likelier} wrote it than if {other} did."
    )
    errors = ratio_errors(comparison.validation, "same" if step > 0 else "different")
    return Summary(headline, found, errors, comparison.advice)
