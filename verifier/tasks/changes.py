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


class Rule(NamedTuple):
    """The `cost` of a change, and the weights of an author's `level` in a part and `fall` after it.

    A longer document has more places for a false alarm, so each doubling adds `rise` to the cost.
    Ratios are larger with a population, which adds `bolder`.
    """

    cost: float
    rise: float
    level: float
    fall: float
    bolder: float


# With no author to follow, with one, and with several. These and the figures below were set on
# joined works of 15 kinds, for false alarms in about 1 in 10 one-author texts of 2,000 words.
# A lone author's evidence varies with the subject more than a choice between candidates does.
_RULES = (Rule(0.58, 0.25, 0, 0, 0.2), Rule(0.92, 0.35, 0.5, 0.6, 0.4), Rule(2.15, 0.4, 1, 1, 0.2))
# The most that a part pays for being shorter than the window. Short stretches stray by chance.
_SHORTNESS = 0.8
# On a new kind of text all ratios may lean one way, by 0.5 in English fan fiction. So a dip is
# measured from this share of the likeness that a fifth of the document's places exceed.
_USUAL_SHARE = 0.5
# What someone else has beside candidates. A true author's ratio is often a little below 0.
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
    has_population: bool = False


def find_changes(curves: Curves, headings: frozenset[int] = frozenset()) -> list[int]:
    """The first block after each change. `headings` has the blocks that open with one.

    A part earns its author's evidence, once for each window that fits into it. A change earns the
    fall of the last author's evidence, the rise of the next one's, and the dip in likeness
    between its two sides.
    """
    count, authors = curves.around.shape
    around, before, after = (each.clip(_FLOOR) for each in curves[:3])
    rule = _RULES[min(authors, 2)]
    # A lone author's ratios may all lean one way, so they count from their own mean.
    someone_else = around.mean() if authors == 1 else _SOMEONE_ELSE
    # The last column is someone else, who alone may follow themselves, as another someone else.
    levels = rule.level * np.column_stack([around, np.full(count, someone_else)])
    earned = np.vstack([np.zeros(authors + 1), levels.cumsum(axis=0)]) / curves.width
    falls = np.column_stack([rule.fall * (before - after), np.zeros(count)])
    # Collaborators share a subject, so likeness across a place does not count against a change.
    usual = _USUAL_SHARE * np.nanquantile(curves.across, 0.8)
    dips = np.fmax(usual - np.append(curves.across, np.nan), 0)
    gains = dips[:-1] - _costs(curves, rule, headings)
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
        shared = np.minimum.accumulate(dips[end::-1])[::-1][starts]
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


def _costs(curves: Curves, rule: Rule, headings: frozenset[int]) -> Floats:
    """A heading draws a change to itself, but makes none likelier: subjects change there too."""
    count, width = len(curves.across), curves.width
    doublings = max(math.log2(count / (2 * width)), 0)
    offsets = np.abs(np.arange(count)[:, None] - np.array([*headings], int))
    nearest = offsets.min(axis=1, initial=count + width)
    reach = max(width // 3, 1)
    nearby = sliding_window_view(np.pad(curves.across, reach, "edge"), 2 * reach + 1)
    off_dip = _OFF_DIP * (curves.across - np.fmin.reduce(nearby, axis=1))
    off_heading = _OFF_HEADING * (nearest <= width / 2)
    cost = rule.cost + rule.bolder * curves.has_population
    misplaced = np.where(nearest > 0, off_dip + off_heading, 0)
    return np.asarray(cost + rule.rise * doublings + misplaced)
