"""General Impostors: does each side pick the other out of a line-up, whatever features it sees?

Koppel and Winter, "Determining if two documents are written by the same author", 2014.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from verifier.reference import Reference, Table
from verifier.strategies.batch import Batch, Case
from verifier.strategies.measures import MIN_COUNTS, TINY, ratio
from verifier.strategies.protocol import CohortStrategy
from verifier.strategies.streams import GENERATOR, STABLE, draws
from verifier.support.arrays import Bools, Floats, Ints

_FEATURES = 2000
_SHORT_VECTOR = 8
_JACCARD_DEPTH = 500
# Against impostors who share nothing with a side, ratios would grow without limit.
_LARGEST_RATIO = 10
_SIDES = np.arange(2)[:, None, None]


@dataclass(frozen=True)
class Impostors(CohortStrategy):
    """The method in the general form of Seidman 2013, as Moreau et al. 2015 vary it.

    view: what is counted.
    min_count: a text's rarer observations are ignored.
    measure: the similarity of two texts.
    share: the share of the features that a round sees.
    rounds: how many rounds are played.
    impostors: how many stand in each line-up.
    pool: they are drawn from this many times as many cohort texts, the nearest.
    score: what a round gives; see `round_score`.
    stream: where its random numbers come from; see `streams`.
    """

    name = "impostors"
    cost = 4.0
    columns = _FEATURES
    space = (
        {
            "view": (
                "char:4",
                "char:2-3",
                "word:1",
                "masked200:1-3",
                "starred200:2-4",
                "shape:1-5",
            ),
            "min_count": MIN_COUNTS,
            "measure": ("min-max", "cosine", "kullback-leibler", "average-jaccard"),
            "share": (0.2, 0.35, 0.5),
            "rounds": (10, 25, 50),
            "impostors": (10, 20, 50),
            "pool": (1, 3, 5, 10),
            "score": ("wins", "product", "sum", "rank", "difference", "quotient"),
            "stream": (STABLE,),
        },
    )

    view: str = "starred200:2-4"
    min_count: int = 1
    measure: str = "min-max"
    share: float = 0.5
    rounds: int = 50
    impostors: int = 20
    pool: int = 3
    score: str = "rank"
    stream: str = GENERATOR

    def features(self, batch: Batch) -> Floats:
        if not batch.table(self.view).counts.size:
            return np.zeros((len(batch), 1))
        genes = self.view, self.min_count, self.measure, self.share, self.rounds, self.stream
        similarities = batch.get(_similarities, *genes)
        drawn = batch.get(_line_ups, self.impostors, self.pool, self.rounds, self.stream)
        return np.array(
            [[self._play(*row)] for row in zip(similarities, drawn, batch.allowed, strict=True)]
        )

    def _play(self, similarities: Floats, drawn: Ints, allowed: Bools) -> float:
        if not allowed.any():
            return 0.0
        rounds, cohort = np.arange(1, self.rounds + 1), 1 + allowed.nonzero()[0]
        # Impostors stand in for the other side, so they are drawn from the texts nearest to it.
        nearest = cohort[np.argsort(-similarities[::-1, cohort, 0], kind="stable")]
        line_ups = similarities[_SIDES, nearest[_SIDES, drawn], rounds]
        return round_score(
            self.score, similarities[0, 0, rounds].astype(float), line_ups.astype(float)
        )


def _line_ups(batch: Batch, impostors: int, pool: int, rounds: int, stream: str) -> list[Ints]:
    """For each case, [side, impostor, round]: ranks among the nearest texts, in any view."""

    def draw(case: Case, available: int) -> Ints:
        random = draws(stream, case)
        ranks = np.arange(min(impostors * pool, available))[:, None].repeat(rounds, axis=1)
        return np.array([random.permuted(ranks, axis=0)[:impostors] for _ in _SIDES], np.int16)

    return list(map(draw, batch.cases, batch.allowed.sum(axis=1).tolist()))


def _similarities(
    batch: Batch, view: str, min_count: int, kind: str, share: float, rounds: int, stream: str
) -> list[Floats]:
    """For each case: [side, the other side and then the cohort, all features and then rounds].

    Single precision is safe here: no sum runs across cases, so none depends on the batch.
    """
    measure = batch.reference.get(_Measure, view, kind, min_count)
    # Every case sees the same subsets, which turns all rounds into one matrix product.
    subsets = draws(stream).random((rounds + 1, measure.cohort.shape[1])) < share
    subsets[0] = True
    masks = subsets.T.astype(np.float32)
    texts, cohort_sizes = batch.table(view), measure.sizes(measure.cohort, masks)

    @cache
    def side(*rows: int) -> tuple[Floats, Floats, Floats]:
        counts, total = texts.counts[[*rows]].sum(axis=0), texts.totals[[*rows]].sum()
        vector = measure.vectors(Table(texts.keys, counts[None], total[None]))
        size = measure.sizes(vector, masks)
        return (
            vector,
            size,
            measure.between(vector[0], size[0], measure.cohort, cohort_sizes, masks),
        )

    results = []
    for rows, row in zip(batch.known_rows, batch.unknown_rows.tolist(), strict=True):
        (known, size, first), (unknown, other_size, second) = side(*rows.tolist()), side(row)
        direct = measure.between(known[0], size[0], unknown, other_size, masks)
        results.append(
            np.array([np.vstack([direct, each]) for each in (first, second)], np.float32)
        )
    return results


def round_score(kind: str, direct: Floats, impostors: Floats) -> float:
    """The mean over rounds, given `direct[round]` and `impostors[side, impostor, round]`."""
    a, b = impostors.max(axis=1)
    match kind:
        case "wins":
            scores = (direct**2 > a * b) * 1.0
        case "product":  # Khonji and Iraqi
            scores = direct**2 / (a * b + TINY)
        case "sum":
            scores = 2 * direct / (a + b + TINY)
        case "rank":
            scores = (direct > impostors).mean(axis=(0, 1))
        case "difference":
            scores = direct - impostors.mean()
        case _:
            scores = direct / (impostors.mean() + TINY)
    return float(np.minimum(scores, _LARGEST_RATIO).mean())


class _Measure:
    """A similarity from 0 to 1 that is a function of sums over features, so masks can apply."""

    def __init__(self, reference: Reference, view: str, kind: str, min_count: int) -> None:
        cohort = reference.table(view)
        self.kind, self.min_count = kind, min_count
        rates = cohort.frequencies(_FEATURES)
        self.mean, sd = rates.mean(axis=0), rates.std(axis=0)
        self.scale = sd + sd.mean() / 5 + TINY
        self.cohort = self.vectors(cohort)
        if kind != "kullback-leibler":
            self.cohort = np.asfortranarray(self.cohort)

    @cached_property
    def _logs(self) -> Floats:
        return np.log(self.cohort)

    def vectors(self, table: Table) -> Floats:
        rates = table.frequencies(_FEATURES) * (table.counts[:, :_FEATURES] >= self.min_count)
        if self.kind == "kullback-leibler":
            rates = (rates + self.mean) / 2
        elif self.kind == "average-jaccard":
            # The number of top-d lists, for d up to the depth, that hold each observation.
            ranks = np.argsort(np.argsort(-rates, axis=1, kind="stable"), axis=1)
            rates = np.maximum(_JACCARD_DEPTH - ranks, 0) * (rates > 0)
        else:
            rates = rates / self.scale
        # On short single-precision vectors, OpenBLAS can report false invalid values.
        return rates.astype(np.float32 if rates.shape[1] > _SHORT_VECTOR else np.float64)

    def sizes(self, vectors: Floats, masks: Floats) -> Floats:
        return np.sqrt(vectors**2 @ masks) if self.kind == "cosine" else vectors @ masks

    def between(
        self, one: Floats, size: Floats, others: Floats, sizes: Floats, masks: Floats
    ) -> Floats:
        if self.kind == "kullback-leibler":
            gaps = (self._logs if others is self.cohort else np.log(others)) - np.log(one)
            gaps *= others - one
            both_ways = gaps @ masks
            return np.asarray(np.exp(-both_ways / (size + sizes + TINY)))
        # What one text lacks adds nothing to these sums, and a short one lacks most.
        held = one.nonzero()[0]
        others, one, masks = others.T[held].T, one[held], masks[held]
        if self.kind == "cosine":
            return ratio(others @ (one[:, None] * masks), size * sizes)
        shared = np.minimum(others, one, out=others) @ masks
        return ratio(shared, size + sizes - shared)
