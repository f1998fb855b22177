"""Where, in a row of blocks, the author seems to change.

Blocks are too short to tell a new author from a new subject, but they place a border well. So they
propose too many borders, and the long stretches on either side of each then confirm it or not.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from verifier.support.arrays import Floats

LEAST_BLOCKS = 3
# A stretch of this many blocks gets a border proposed in it.
_SPLIT_BLOCKS = 14
# What a step in the evidence counts in placing a border, beside the blocks' likeness.
_STEP_WEIGHT = 0.4
# What a split takes of the weight of those beside it.
_NEARBY = (0.5, 0.8, 1, 0.8, 0.5)
# The strength that a change needs in a document of up to `_USUAL_BLOCKS`. A longer one has more
# places for a false alarm, so it needs `_RISE` more for each doubling.
_LEAST_STRENGTH, _USUAL_BLOCKS, _RISE = 0.6, 20, 0.3
# What the blocks' scatter adds to that strength, and what a stretch that is short takes from it.
_SCATTER_WEIGHT, _SHORTNESS_WEIGHT = 0.04, 1.5
# It stands in for the step where no author is known, and gives as many false alarms.
_USUAL_STEP = 0.5
# The log10 LR from which a stretch is firmly one author's. Others on its subject often get less.
_FIRM = 0.65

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
    count = len(likeness)
    if count < 2 * LEAST_BLOCKS:
        return []

    @cache
    def placed(first: int, end: int) -> int:
        return first + best_border(tracks[first:end], likeness[first:end, first:end])

    def proposed(first: int, end: int) -> list[int]:
        if end - first < min(_SPLIT_BLOCKS, count):
            return []
        place = placed(first, end)
        return [*proposed(first, place), place, *proposed(place, end)]

    @cache
    def judged(first: int, place: int, end: int) -> float:
        size, own = end - first, np.s_[first:end]
        apart = scatter(tracks[own], likeness[own, own])[place - first - 1]
        # Of many short stretches, some are odd by chance. Two even halves have a balance of 1.
        balance = 4 * (place - first) * (end - place) / size / min(count, _USUAL_BLOCKS)
        return (
            judge((first, place), (place, end))
            + _SCATTER_WEIGHT * float(apart) * min(_USUAL_BLOCKS / size, 1)
            + _SHORTNESS_WEIGHT * math.log(min(balance, 1))
        )

    borders = [0, *proposed(0, count), count]
    least = _LEAST_STRENGTH + _RISE * max(math.log2(count / _USUAL_BLOCKS), 0)
    while len(borders) > 2:
        # A border that was placed with a second change in view moves once that one is marked.
        for number in range(1, len(borders) - 1):
            borders[number] = placed(borders[number - 1], borders[number + 1])
        strengths = [
            judged(max(first, place - reach), place, min(end, place + reach))
            for first, place, end in zip(borders, borders[1:], borders[2:], strict=False)
        ]
        if min(strengths) >= least:
            break
        del borders[1 + int(np.argmin(strengths))]
    return borders[1:-1]


def strength(before: Floats, after: Floats, between: float) -> float:
    """The evidence against one author for two stretches, plus its step for a known author.

    `before` and `after` have a log10 LR for each author. The step is the mean of those for the
    first stretch's best author and for the second's. No change lies between two stretches that
    are both firmly one author's.
    """
    if not len(before):
        return _USUAL_STEP - between
    if before.argmax() == after.argmax() and min(before.max(), after.max()) >= _FIRM:
        return -math.inf
    leaders = [before.argmax(), after.argmax()]
    return float(np.abs(before - after)[leaders].mean() - between)


def best_border(tracks: Floats, likeness: Floats) -> int:
    """The split with most weight on and around it, if each is weighed by its `scatter`."""
    count = len(likeness)
    places = np.arange(LEAST_BLOCKS, count - LEAST_BLOCKS + 1)
    # A few odd blocks at either end would otherwise draw the border to themselves.
    balance = 4 * places * (count - places) / count**2
    values = scatter(tracks, likeness)[places - 1] * balance**0.25
    weights = np.exp((values - values.max()) / 2)
    return int(places[np.convolve(weights, _NEARBY)[2:-2].argmax()])


def scatter(tracks: Floats, likeness: Floats) -> Floats:
    """How far the two sides differ, for a split after each block but the last.

    It is in units of the blocks' own spread, which a narrow kind of text makes small. The likeness
    is U-centred (Székely and Rizzo), since a block's likeness to itself says nothing.
    """
    count = len(likeness)
    others = ~np.eye(count, dtype=bool)
    kernel = (likeness + likeness.T) * others
    sums = kernel.sum(axis=0)
    kernel = (kernel - (sums + sums[:, None] - sums.sum() / (count - 1)) / (count - 2)) * others
    within = kernel.cumsum(axis=0).cumsum(axis=1).diagonal() / (kernel[others].std() + 1e-9)
    steps = np.square((tracks - tracks.mean(axis=0)).cumsum(axis=0)).max(axis=1, initial=0)
    steps /= tracks.var(axis=0).max(initial=0) + 1e-9
    places = np.arange(1, count)
    return np.asarray((within + _STEP_WEIGHT * steps)[:-1] * count / (places * (count - places)))
