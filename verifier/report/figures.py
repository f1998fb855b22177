"""Numbers as the pages write them. Rounding never turns doubt into certainty."""

import math
from collections.abc import Callable
from typing import Any

from verifier.documents.prose import counted
from verifier.tasks.compare import VERBAL_SCALE


def percent(share: float) -> str:
    """For a probability, or a share of things counted."""
    if share in (0, 1) or 0.01 <= share <= 0.99:
        return f"{share:.0%}"
    if 0.001 <= share <= 0.999:
        return f"{share:.1%}"
    return "under 0.1%" if share < 0.5 else "over 99.9%"


def ratio(log10_lr: float) -> str:
    """The ratio or its inverse, cut to two digits so that it never reaches a stronger verdict."""
    value = 10 ** abs(log10_lr)
    step = 10.0 ** (math.floor(abs(log10_lr)) - 1)
    return f"{math.floor(value / step + 1e-9) * step:,.{int(value < 10)}f}".removesuffix(".0")


def signed(value: float, digits: int = 2) -> str:
    text = f"{value:+.{digits}f}".replace("-", "−")
    return text if round(value, digits) else text[1:]


def hundredths(log10_lr: float) -> float:
    """Rounded, unless that would reach a stronger verdict."""
    rounded = round(log10_lr, 2)
    is_stronger = abs(level(rounded)) > abs(level(log10_lr))
    return math.trunc(100 * log10_lr) / 100 if is_stronger else rounded


def rate(value: float) -> str:
    return f"{value:.{2 if 0 < value < 1 else 1}f}" if not 0 < value < 0.005 else "<0.01"


def level(log10_lr: float) -> int:
    """The step of the verbal scale: 0 if inconclusive, and negative for different authors."""
    steps = sum(abs(log10_lr) >= math.log10(least) for least, _ in VERBAL_SCALE)
    return steps if log10_lr > 0 else -steps


def sentence(text: str) -> str:
    """With a capital first, and every other letter as it was."""
    return text[:1].upper() + text[1:]


FILTERS: dict[str, Callable[..., Any]] = {
    "fixed": "{:.2f}".format,
    "log10": math.log10,
    "hundredths": hundredths,
    "number": "{:,}".format,
    "plain": lambda value: f"{round(value, 1):g}",
    **{each.__name__: each for each in (counted, level, percent, rate, ratio, sentence, signed)},
}
