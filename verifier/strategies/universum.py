"""Universum Inference: if one author wrote both sides, a mixture of them is like either.

Vogel, Lynch and Janssen, "Universum inference and corpus homogeneity", 2009.
"""

from dataclasses import dataclass

import numpy as np

from verifier.strategies.batch import Batch, Case
from verifier.strategies.measures import MEANS, MIN_COUNTS, average, cosine, min_max
from verifier.strategies.protocol import Strategy
from verifier.strategies.streams import GENERATOR, STABLE, draws
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag

_OBSERVATIONS = 300
_MEASURES = {"cosine": cosine, "min-max": min_max}

AA, BB, MM, AB, AM, BM = range(6)
_GROUPINGS = {
    "six": ([AA], [BB], [MM], [AB], [AM], [BM]),
    "four": ([AA, BB], [AM, BM], [AB], [MM]),
    "within-between": ([AA, BB, MM], [AB, AM, BM]),
    "pure-mixed": ([AA, BB, AB], [AM, BM, MM]),
}
_SHARED_GENES = {
    "view": ("char:2-3", "char:4", "word:1", "masked200:1-3", "starred200:2-4", "shape:1-5"),
    "min_count": MIN_COUNTS,
    "rounds": (10, 25, 50, 100),
    "mixing": (0.1, 0.2, 0.5),
    "replacement": (False, True),
    "measure": tuple(_MEASURES),
    "grouping": tuple(_GROUPINGS),
    "stream": (STABLE,),
}


@dataclass(frozen=True)
class Universum(Strategy):
    """The method as Moreau et al. 2015 adapt it to verification.

    view: what is counted.
    min_count: observations that are rarer in the whole problem are ignored.
    rounds: how often the sides are split and mixed.
    mixing: one side's share of the first mixture, and the other's of the second.
    replacement: draw the parts with replacement.
    measure: the similarity of two parts.
    grouping: which of the six similarities are averaged into one.
    output: each group's similarity, how often it is the highest, or both.
    aggregate: how similarities are averaged over rounds.
    stream: where its random numbers come from; see `streams`.
    """

    name = "universum"
    monotone = False
    space = (
        {**_SHARED_GENES, "output": ("similarities", "both"), "aggregate": ("median", *MEANS)},
        {**_SHARED_GENES, "output": ("wins",)},
    )

    view: str = "starred200:2-4"
    min_count: int = 2
    rounds: int = 25
    mixing: float = 0.5
    replacement: bool = False
    measure: str = "min-max"
    grouping: str = "four"
    output: str = "similarities"
    aggregate: str = "arithmetic"
    stream: str = GENERATOR

    @property
    def cost(self) -> float:
        return 1 + self.rounds / 8

    def features(self, batch: Batch) -> Floats:
        # The genes that only sum the rounds up are left out, so that configurations share them.
        played = Universum(
            self.view,
            self.min_count if self.min_count > batch.get(_rarest, self.view) else 1,
            self.rounds,
            self.mixing,
            self.replacement,
            stream=self.stream,
        )
        six = batch.get(_play, played)[:, list(_MEASURES).index(self.measure)]
        groups = np.stack([six[:, group].mean(axis=1) for group in _GROUPINGS[self.grouping]], 1)
        is_highest = groups == groups.max(axis=1, keepdims=True)
        wins = (is_highest / is_highest.sum(axis=1, keepdims=True)).mean(axis=2)
        similarities = average(self.aggregate, groups)
        outputs = {"similarities": [similarities], "wins": [wins]}
        return np.hstack(outputs.get(self.output, [similarities, wins]))

    def _rounds(self, case: Case, known: Bag, unknown: Bag, commonest: Bag) -> Floats:
        """[measure, which of the six similarities, round]."""
        random, keys = draws(self.stream, case), commonest.at_least(self.min_count).keys
        size = min(known.total, unknown.total)

        def split(side: Bag) -> Ints:
            # Two thirds, and the last third in two. The longer side is thinned to match the other.
            shares = np.array([1, 1, self.mixing, 1 - self.mixing]) / 3 * size / max(side.total, 1)
            counts, shape = side.lookup(keys), (self.rounds, len(keys))
            if self.replacement:
                return random.poisson(shares[:, None, None] * counts, (4, *shape))
            parts = random.multinomial(counts, [*shares * (1 - 1e-12), 0], shape)
            return np.moveaxis(parts, 2, 0)[:4]

        (a1, a2, a_little, a_much), (b1, b2, b_little, b_much) = split(known), split(unknown)
        m1, m2 = a_little + b_much, a_much + b_little
        first, second = (
            np.array([a1, b1, m1, a1, a2, b2], float),
            np.array([a2, b2, m2, b1, m1, m2], float),
        )
        return np.array([measure(first, second) for measure in _MEASURES.values()])


def _play(batch: Batch, strategy: Universum) -> Floats:
    pairs = zip(batch.cases, batch.get(_observations, strategy.view), strict=True)
    return np.array([strategy._rounds(case, *bags) for case, bags in pairs])


def _observations(batch: Batch, view: str) -> list[tuple[Bag, Bag, Bag]]:
    """For each case, its two sides, and the commonest observations of both together."""
    found = []
    for known, unknown in batch.sides(view):
        both = Bag.merge([known, unknown])
        keys = np.sort(both.commonest(_OBSERVATIONS))
        found.append((known, unknown, Bag(keys, both.lookup(keys))))
    return found


def _rarest(batch: Batch, view: str) -> int:
    """Up to this `min_count`, no case loses an observation."""
    counts = (commonest.counts for *_, commonest in batch.get(_observations, view))
    return int(min((each.min() for each in counts if len(each)), default=1))
