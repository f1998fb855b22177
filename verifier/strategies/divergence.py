"""Divergence: chi-square over the commonest observations. It needs no cohort.

Kilgarriff, "Comparing corpora", 2001.
"""

from dataclasses import dataclass

import numpy as np

from verifier.strategies.batch import Batch
from verifier.strategies.protocol import Explanation, Strategy
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag, SparseVector

# One name or topic word can differ without limit; it may count as much as this and no more.
_LARGEST_TERM = 12


@dataclass(frozen=True)
class Divergence(Strategy):
    """Kilgarriff's measure, with a cap on each term.

    view: what is counted.
    size: how many of the two texts' commonest observations are compared.
    """

    name = "divergence"
    space = ({"view": ("char:2-3", "word:1", "shape:1-5", "length:1-3"), "size": (30, 100, 300)},)

    view: str = "char:2-3"
    size: int = 300

    def features(self, batch: Batch) -> Floats:
        bags = batch.bags(self.view)
        scores = [
            sum(self._terms(bags[row], bags[unknown])[1].sum() for row in known) / len(known)
            for known, unknown in zip(batch.known_rows, batch.unknown_rows, strict=True)
        ]
        return np.array(scores, float)[:, None]

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        bags, known = batch.bags(self.view), batch.known_rows[case]
        pairs = [self._terms(bags[row], bags[batch.unknown_rows[case]]) for row in known]
        keys, terms = SparseVector.sum(pairs)
        return [Explanation(self.view, keys, terms / len(known), 0.0)]

    def _terms(self, first: Bag, second: Bag) -> tuple[Ints, Floats]:
        """1 minus each observation's chi-square, over their number: about 0 by chance alone."""
        keys = np.sort(Bag.merge([first, second]).commonest(self.size))
        a, b = first.lookup(keys), second.lookup(keys)
        n, m = max(first.total, 1), max(second.total, 1)
        chi_squares = np.square(a / n - b / m) * n * m / (a + b)
        return keys, (1 - np.minimum(chi_squares, _LARGEST_TERM)) / max(len(keys), 1)
