"""Numbers as the pages write them. Rounding never turns doubt into certainty."""

import math
from collections.abc import Callable
from typing import Any

from verifier.documents.prose import counted
from verifier.support.verdicts import VERBAL_SCALE, level, ratio


def percent(share: float) -> str:
    """For a probability, or a share of things counted."""
    if share in (0, 1) or 0.01 <= share <= 0.99:
        return f"{share:.0%}"
    if 0.001 <= share <= 0.999:
        return f"{share:.1%}"
    return "under 0.1%" if share < 0.5 else "over 99.9%"


def signed(value: float, digits: int = 2) -> str:
    text = f"{value:+.{digits}f}".replace("-", "−")
    return text if round(value, digits) else text[1:]


def hundredths(log10_lr: float) -> float:
    """Rounded, unless that would reach the figure at which a stronger verdict is said to start."""
    rounded = round(log10_lr, 2)
    borders = (math.log10(least) for least, _ in VERBAL_SCALE)
    is_stronger = any(abs(log10_lr) < each and abs(rounded) >= round(each, 2) for each in borders)
    return round(rounded - math.copysign(0.01, rounded), 2) if is_stronger else rounded


def rate(value: float) -> str:
    return f"{value:.{2 if 0 < value < 1 else 1}f}" if not 0 < value < 0.005 else "<0.01"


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
