"""A ratio as a balance of what counts for one author and what counts against.

A part may outweigh the ratio, since other parts count the other way. So each is set against the
total of its own side, and the figures are rounded so that they add up as printed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verifier.report.figures import hundredths


class Weight(NamedTuple):
    """`share` is in log10 units, and positive for one author."""

    name: str
    meaning: str
    share: float


class Balance:
    """`weights` are those that show in two decimals, and `pro` less `contra` is `net`."""

    def __init__(self, weights: Sequence[Weight], log10_lr: float) -> None:
        self.net = hundredths(log10_lr)
        exact = 100 * np.array([each.share for each in weights])
        rounded = exact.round()
        # What rounding lost goes to the parts that it moved furthest, and never to an empty one.
        lost = round(100 * self.net - rounded.sum())
        moved = np.where(exact == 0, -np.inf, np.sign(lost) * (exact - rounded))
        rounded[np.argsort(-moved, kind="stable")[: abs(lost)]] += np.sign(lost)
        shares = zip(weights, rounded.tolist(), strict=True)
        self.weights = [each._replace(share=share / 100) for each, share in shares if share]
        self.pro = sum(each.share for each in self.weights if each.share > 0)
        self.contra = -sum(each.share for each in self.weights if each.share < 0)

    def portion(self, name: str) -> float:
        """A part's share of its own side, from -1 for all that is against to 1 for all for."""
        share = sum(each.share for each in self.weights if each.name == name)
        return share and share / (self.pro if share > 0 else self.contra)
