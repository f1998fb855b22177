"""Where, in a row of blocks, the author seems to change.

Blocks are too short to tell a new author from a new subject, but they place a border well. So they
propose too many borders, and the long stretches on either side of each then confirm it or not.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from verifier.evaluation.ratios import SUPPORT
from verifier.support.arrays import Floats

LEAST_BLOCKS = 3
# A stretch of this many blocks gets a border proposed in it.
_SPLIT_BLOCKS = 14
# What a step in the evidence counts in placing a border, beside the blocks' likeness.
_STEP_WEIGHT = 3
# The strength that a change needs in a document of up to `_USUAL_BLOCKS`. A longer one has more
# places for a false alarm, so it needs `_RISE` more for each doubling.
_LEAST_STRENGTH, _USUAL_BLOCKS, _RISE = 0.55, 20, 0.15
# The step between two stretches by one author. It stands in where no author is known.
_USUAL_STEP = 0.3

# From one block up to another.
Span = tuple[int, int]


def find_changes(
    tracks: Floats, likeness: Floats, judge: Callable[[Span, Span], float], reach: int
) -> list[int]:
    """The first block after each change.

    `tracks` has each block's log10 LR for each author, if there are any, and `likeness` that for
    each other block. `judge` gives the `strength` of a change between two neighbouring stretches,
    which are at most `reach` blocks long.
    """
    count, judged = len(likeness), cache(judge)
    if count < 2 * LEAST_BLOCKS:
        return []

    def proposed(first: int, end: int) -> list[int]:
        if end - first < min(_SPLIT_BLOCKS, count):
            return []
        place = first + best_border(tracks[first:end], likeness[first:end, first:end])
        return [*proposed(first, place), place, *proposed(place, end)]

    borders = [0, *proposed(0, count), count]
    least = _LEAST_STRENGTH + _RISE * max(math.log2(count / _USUAL_BLOCKS), 0)
    while len(borders) > 2:
        strengths = [
            judged((max(first, place - reach), place), (place, min(end, place + reach)))
            for first, place, end in zip(borders, borders[1:], borders[2:], strict=False)
        ]
        if min(strengths) >= least:
            break
        del borders[1 + int(np.argmin(strengths))]
    return borders[1:-1]


def strength(before: Floats, after: Floats, between: float) -> float:
    """The evidence against one author for two stretches, plus half its step for a known author.

    `before` and `after` have a log10 LR for each author. The step is the mean of those for the
    first stretch's best author and for the second's. No change lies between two stretches that
    both support one author.
    """
    if not len(before):
        return _USUAL_STEP / 2 - between
    if before.argmax() == after.argmax() and min(before.max(), after.max()) >= SUPPORT:
        return 0.0
    leaders = [before.argmax(), after.argmax()]
    return float(np.abs(before - after)[leaders].mean() / 2 - between)


def best_border(tracks: Floats, likeness: Floats) -> int:
    """The split that leaves most scatter between its two sides, with likeness as the kernel."""
    count = len(likeness)
    kernel = (likeness + likeness.T) / 2
    # A block's likeness to itself says nothing.
    np.fill_diagonal(kernel, kernel[~np.eye(count, dtype=bool)].mean())
    kernel += kernel.mean() - kernel.mean(axis=0) - kernel.mean(axis=1)[:, None]
    within = kernel.cumsum(axis=0).cumsum(axis=1).diagonal()
    steps = np.square((tracks - tracks.mean(axis=0)).cumsum(axis=0)).max(axis=1, initial=0)
    places = np.arange(LEAST_BLOCKS, count - LEAST_BLOCKS + 1)
    scatter = (within + _STEP_WEIGHT * steps)[places - 1] / (places * (count - places))
    return int(places[scatter.argmax()])
