"""The likeliest sequence of authors along a row of blocks, given a cost for each change.

This is optimal partitioning with an author for each part: Viterbi's
algorithm, where a part's length counts too. All figures are in log10 LR.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from verifier.support.arrays import Floats

LEAST_BLOCKS = 3

# The figures below were set on joined works of thirteen kinds, for false alarms in about 1 in 10
# documents of 2,000 words by one author. `make bench-casework` measures them on other kinds.
# The cost of a change with no author to follow, with one, and with several.
_COSTS = (0.3, 0.78, 2.0)
# A longer document has more places for a false alarm, so each doubling adds this to the cost.
_RISES = (0.2, 0.25, 0.4)
# The most that a part pays for being shorter than the window. Short stretches stray by chance.
_SHORTNESS = 0.8
# What someone else has for each window. A true author's ratio is often a little below 0.
_SOMEONE_ELSE = -0.2
# How far an author is ruled out says little of who the writer is, so evidence counts down to this.
_FLOOR = -1.0
# Authors' ratios level off, and `across` does not. A change pays this many times its height above
# the lowest `across` nearby, which placed 55% of changes within 60 words, against 51%.
_OFF_DIP = 2.0
# What it costs to change beside a heading, and not at it.
_OFF_HEADING = 0.3


class Curves(NamedTuple):
    """The evidence of windows of `width` blocks. There is a row for each block.

    `around`, `before` and `after` have a column for each known author, if there are any. They are
    for the window around the block, the one that ends before it and the one that starts with it.
    `across` is for those last two having one author, and NaN where either would be too short.
    """

    around: Floats
    before: Floats
    after: Floats
    across: Floats
    width: int


def find_changes(curves: Curves, headings: frozenset[int] = frozenset()) -> list[int]:
    """The first block after each change. `headings` has the blocks that open with one.

    A part earns its author's evidence, once for each window that fits into it. A change earns the
    fall of the last author's evidence, the rise of the next one's, and the evidence that the text
    on its two sides has two authors.
    """
    count, authors = curves.around.shape
    around, before, after = (each.clip(_FLOOR) for each in curves[:3])
    # The last column is someone else, who alone may follow themselves, as another someone else.
    levels = np.column_stack([around, np.full(count, _SOMEONE_ELSE)])
    earned = np.vstack([np.zeros(authors + 1), levels.cumsum(axis=0)]) / curves.width
    falls = np.column_stack([before - after, np.zeros(count)])
    # Collaborators share a subject, so likeness across a place does not count against a change.
    dips = np.fmax(-np.append(curves.across, 0), 0)
    gains = dips[:-1] - _costs(curves, headings)
    barred = np.diag([*[-np.inf] * authors, 0])

    # As [block, author]: the best total with which a part can open there, the author before that
    # part, and the first block of the best part that ends there.
    opening = np.full(earned.shape, -np.inf)
    previous, firsts = np.zeros((2, *earned.shape), int)
    opening[0] = closing = np.zeros(authors + 1)
    for end in range(LEAST_BLOCKS, count + 1):
        starts = np.arange(end - LEAST_BLOCKS + 1)
        shortness = _SHORTNESS * (1 - (end - starts) / curves.width).clip(0)
        # A dip that lasts from one end of a part to the other is one dip, and counts once.
        shared = np.minimum.accumulate(dips[end::-1])[::-1][starts] * (starts > 0)
        totals = opening[starts] - earned[starts] - (shortness + shared)[:, None]
        firsts[end], closing = totals.argmax(axis=0), totals.max(axis=0) + earned[end]
        if end < count and not np.isnan(curves.across[end]):
            moves = (closing + falls[end])[:, None] + barred
            previous[end] = moves.argmax(axis=0)
            opening[end] = moves.max(axis=0) - falls[end] + gains[end]

    changes, end, author = [], count, closing.argmax()
    while end := int(firsts[end, author]):
        changes.append(end)
        author = previous[end, author]
    return changes[::-1]


def _costs(curves: Curves, headings: frozenset[int]) -> Floats:
    """A heading draws a change to itself, but makes none likelier: subjects change there too."""
    (count, authors), width = curves.around.shape, curves.width
    kind, doublings = min(authors, 2), max(math.log2(count / (2 * width)), 0)
    offsets = np.abs(np.arange(count)[:, None] - np.array([*headings], int))
    nearest = offsets.min(axis=1, initial=count + width)
    reach = max(width // 3, 1)
    nearby = sliding_window_view(np.pad(curves.across, reach, "edge"), 2 * reach + 1)
    off_dip = _OFF_DIP * (curves.across - np.fmin.reduce(nearby, axis=1))
    off_heading = _OFF_HEADING * (nearest <= width / 2)
    misplaced = np.where(nearest > 0, off_dip + off_heading, 0)
    return np.asarray(_COSTS[kind] + _RISES[kind] * doublings + misplaced)
