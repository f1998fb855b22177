"""Thinning: scoring a long text as the average of its samples of the cohort's length.

The longer two texts are, the less of the vocabulary they lack and the less noise hides what any
two of their kind share. Measured whole, they look alike whoever wrote them. A sample keeps each
observation with a chance p, so a count c becomes Binomial(c, p). Scores take the expectation over
all samples, which has the threshold of short texts and the precision of long ones.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verifier.reference.table import SparseTable, Table
from verifier.support.arrays import Floats, Ints


class Sampled(NamedTuple):
    """Cells of a table: the `chance` that a sample has each, and its mean `frequency` if it does.

    `unevenness` is that frequency's mean square over its squared mean. The mean root and log
    follow from it, as they would if the frequency were log-normal.
    """

    rows: Ints
    columns: Ints
    chance: Floats
    frequency: Floats
    unevenness: Floats

    def roots(self) -> tuple[Floats, Floats]:
        """The mean and the variance of the frequency's square root."""
        mean = self.chance * np.sqrt(self.frequency / np.sqrt(np.sqrt(self.unevenness)))
        return mean, self.chance * self.frequency - mean * mean

    @property
    def typical(self) -> Floats:
        """The geometric mean of the frequency, in the samples that have the observation."""
        return self.frequency / np.sqrt(self.unevenness)


def sample_size(cohort: Table, quantile: float) -> float:
    """The number of observations that this share of the cohort stays within. 0 sets no limit."""
    if not quantile or not len(cohort.totals):
        return math.inf
    return max(float(np.sort(cohort.totals)[round(quantile * (len(cohort.totals) - 1))]), 1)


def sampled(table: Table | SparseTable, most: float, size: int) -> Iterator[Sampled]:
    """The cells, among the first `size` columns, of the texts with over `most` observations."""
    is_long = table.totals > most
    if not is_long.any():
        return
    for cells in table.cells(is_long) if isinstance(table, Table) else table.blocks:
        kept = (is_long.take(cells.rows) & (cells.columns < size)).nonzero()[0]
        rows, columns, counts = (each.take(kept) for each in cells)
        share = most / table.totals.take(rows)
        mean, chance = counts * share, 1 - np.exp(counts * np.log(1 - share))
        unevenness = chance * (1 + (1 - share) / mean)
        yield Sampled(rows, columns, chance, mean / (chance * most), unevenness)


def sampled_logs(counts: Ints, share: float) -> tuple[Floats, Floats | None]:
    """The mean of log(1 + count) in samples that keep this share, and its variance if any."""
    if share >= 1:
        # numpy's log1p is many times slower than its log.
        return np.log(counts + 1, dtype=np.float32), None
    # Few counts are distinct, so each is worked out once.
    distinct = np.arange(1, counts.max(initial=1) + 1)
    chance = 1 - (1 - share) ** distinct
    mean = distinct * share / chance
    # To second order, in the samples that have the observation.
    spread = ((1 - share + distinct * share) * mean - mean**2).clip(0) / (1 + mean) ** 2
    logs = np.log1p(mean) - spread / 2
    moments = np.array([chance * logs, chance * (spread + (1 - chance) * logs**2)], np.float32)
    return moments[0].take(counts - 1), moments[1].take(counts - 1)
