"""The geometry of the pages' drawings. The templates turn it into SVG."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Bools, Floats, Ints

# Every drawing is made at both widths, and the one that suits the page is scaled to it.
WIDTH, NARROW = 800, 340
_CURVE_POINTS = 401


@dataclass(frozen=True)
class Axis:
    """Values from `low` to `high`, drawn from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    @staticmethod
    def around_zero(values: Iterable[float], start: float, end: float, least: float = 1) -> "Axis":
        reach = math.ceil(2 * max([least, *map(abs, values)])) / 2
        return Axis(-reach, reach, start, end)

    def within(self, width: float) -> "Axis":
        """This horizontal axis, with its margins, in a drawing that is not `WIDTH` wide."""
        return replace(self, end=self.end - WIDTH + width)

    def __call__(self, value: float) -> float:
        share = (value - self.low) / ((self.high - self.low) or 1)
        return round(self.start + (self.end - self.start) * min(max(share, 0), 1), 1)

    def ticks(self, most: int = 8, finest: float = 1) -> list[float]:
        """Round values, no closer than `finest`."""
        rough = max((self.high - self.low) / most, finest)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        numbers = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [step * number for number in numbers]


def line(x: Axis, y: Axis, points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x(across)},{y(up)}" for across, up in points)


class Tally(NamedTuple):
    """Of some `problems`, those whose ratio went as far as this case's, or further."""

    as_far: int
    problems: int


class Tippett:
    """For each ratio, the same-author problems at or below it, and the others at or above it.

    `lengths` has the fewest and the most words of the problems' questioned texts, if known.
    """

    def __init__(
        self, log10_lr: Floats, same: Bools, case: float = 0, sizes: Ints | None = None
    ) -> None:
        self.lengths = () if sizes is None else (int(sizes[:, 1].min()), int(sizes[:, 1].max()))
        self.x = Axis.around_zero([case, float(np.abs(log10_lr).max())], 56, WIDTH - 24)
        self.y = Axis(0, 1, 236, 26)
        self.grid = np.linspace(self.x.low, self.x.high, _CURVE_POINTS)
        self._classes = ones, twos = np.sort(log10_lr[same]), np.sort(log10_lr[~same])
        self.shares = {
            "same": np.searchsorted(ones, self.grid, "right") / len(ones),
            "different": 1 - np.searchsorted(twos, self.grid) / len(twos),
        }

    def tallies(self, case: float) -> list[Tally]:
        """Among the problems with one author, and among those with two."""
        return [
            Tally(int((each >= case if case > 0 else each <= case).sum()), len(each))
            for each in self._classes
        ]

    def bears_out(self, case: float) -> bool:
        """Did right answers as strong as this one outnumber wrong ones by about as much as it says?

        One wrong answer is added, since none may have been seen by luck. For a calibrated method
        the proportion is at least the ratio, so half of that allows for chance.
        """
        right, wrong = self.tallies(case)[:: 1 if case > 0 else -1]
        proportion = (right.as_far / right.problems) / ((wrong.as_far + 1) / (wrong.problems + 1))
        return proportion >= 10 ** abs(case) / 2

    def curve(self, name: str) -> Iterable[tuple[float, float]]:
        return zip(self.grid, self.shares[name], strict=True)
