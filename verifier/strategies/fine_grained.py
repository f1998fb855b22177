"""The fine-grained strategy of Moreau et al. 2015: find the known author's habits, and seek them.

Every array here has a row for each case and a column for each observation.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.measures import MEANS, MIN_COUNTS, TINY, average, cosine, min_max, ratio
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats

# Rarer observations than a view's commonest are seldom held by enough texts to qualify.
_CANDIDATES = 1000

_SHARED_GENES = {
    "views": (
        ("char:2-3",),
        ("char:4",),
        ("word:1",),
        ("masked200:1-3",),
        ("word:2", "skip:w_w"),
        ("char:2-3", "masked200:1"),
        ("starred200:2-4", "shape:1-5"),
        ("masked200:1", "case:1-3", "length:1-3", "ttr:1"),
    ),
    "min_count": MIN_COUNTS,
    "reference_share": (0.1, 0.25, 0.5),
    "known_share": (0.3, 0.51),
    "consistency": ("sd", "relative-sd", "range", "quartile-range", "quartile-ratio"),
    "divergence": ("means", "medians", "area", "bhattacharyya"),
    "confidence": ("divergence", "product", "arithmetic", "geometric"),
    "on_ranks": (False, True),
    "keep": (5, 10, 25, 50, 100, 0.05, 0.2, 0.5),
    "weighted": (False, True),
    "per_view": (False, True),
    "output": ("distances", "consistency", "both"),
}


class _Distribution(NamedTuple):
    """How relative frequencies are distributed over some texts."""

    mean: Floats
    sd: Floats
    low: Floats
    lower_quartile: Floats
    median: Floats
    upper_quartile: Floats
    high: Floats

    @staticmethod
    def of(rates: Floats) -> "_Distribution":
        # As np.quantile gives them, to the last bit, but from one sort in place of five partitions.
        ordered, quantiles = np.sort(rates, axis=0), []
        for quarter in range(5):
            below, part = divmod((len(rates) - 1) * quarter, 4)
            low, high = ordered[below], ordered[below + bool(part)]
            step = part / 4
            quantiles.append(
                low + (high - low) * step if part < 2 else high - (high - low) * (1 - step)
            )
        return _Distribution(rates.mean(axis=0), rates.std(axis=0), *quantiles)


class _Markers(NamedTuple):
    known: Floats
    unknown: Floats
    scale: Floats
    consistency: Floats
    divergence: Floats
    qualifies: Floats


@dataclass(frozen=True)
class FineGrained(Strategy):
    """Moreau et al. 2015, the fine-grained strategy.

    views: where habits are looked for.
    min_count: the uses that it takes for a text to hold an observation.
    reference_share, known_share: the share of cohort and of known texts that must hold it.
    consistency: how its unsteadiness across the known texts is measured.
    divergence: how its distance from the cohort is measured.
    confidence: how those two are combined to rank the observations.
    on_ranks: combine their ranks, not their values.
    keep: how many of the best are kept, or, below 1, what share.
    distance: how the unknown is compared with the known texts on those.
    mean: how a distance is averaged over observations.
    weighted: weigh each by its confidence.
    per_view: give features for each view, not for all together.
    output: the distance, the consistency, or both.
    """

    name = "fine-grained"
    columns = _CANDIDATES
    space = (
        {**_SHARED_GENES, "distance": ("cosine", "jaccard")},
        {**_SHARED_GENES, "distance": ("euclidean", "cdf", "pdf"), "mean": MEANS},
    )

    views: tuple[str, ...] = ("masked200:1-3",)
    min_count: int = 1
    reference_share: float = 0.25
    known_share: float = 0.51
    consistency: str = "relative-sd"
    divergence: str = "bhattacharyya"
    confidence: str = "product"
    on_ranks: bool = False
    keep: float = 0.5
    distance: str = "pdf"
    mean: str = "arithmetic"
    weighted: bool = True
    per_view: bool = False
    output: str = "distances"

    @property
    def tables(self) -> tuple[str, ...]:
        return self.views

    @property
    def monotone(self) -> bool:
        return self.output == "distances"

    @property
    def cost(self) -> float:
        return 1.5 * len(self.views)

    def features(self, batch: Batch) -> Floats:
        sets = [self._observe(batch, view) for view in self.views]
        if not self.per_view:
            sets = [_Markers(*map(np.hstack, zip(*sets, strict=True)))]
        return np.column_stack([column for each in sets for column in self._compare(each)])

    def _observe(self, batch: Batch, view: str) -> _Markers:
        if not batch.table(view).counts.size:
            nothing = np.zeros((len(batch), 1))
            return _Markers(nothing, nothing, nothing + 1, nothing, nothing, nothing)
        known, unknown, scale = batch.get(_rates, view)
        qualifies = batch.get(_known_holders, view, self.min_count) >= self.known_share
        qualifies &= batch.reference.get(_cohort_holders, view) >= self.reference_share
        unsteadiness = self._unsteadiness(known)
        typical = average("arithmetic", unsteadiness, qualifies * 1.0)[:, None]
        return _Markers(
            known.mean,
            unknown,
            scale,
            1 / (1 + ratio(unsteadiness, typical)),
            batch.get(_divergence, view, self.divergence),
            qualifies * 1.0,
        )

    def _unsteadiness(self, known: _Distribution) -> Floats:
        quartile_range = known.upper_quartile - known.lower_quartile
        match self.consistency:
            case "sd":
                return known.sd
            case "relative-sd":
                return ratio(known.sd, known.mean)
            case "range":
                return known.high - known.low
            case "quartile-range":
                return quartile_range
        return ratio(quartile_range, known.upper_quartile + known.lower_quartile)

    def _confidence(self, seen: _Markers) -> Floats:
        def scaled(values: Floats) -> Floats:
            values = values * seen.qualifies
            if self.on_ranks:
                ordered = np.sort(values, axis=1)
                ranks = np.array(list(map(np.searchsorted, ordered, values)))
                values = (ranks + 1 - (1 - seen.qualifies).sum(axis=1, keepdims=True)).clip(0)
            return ratio(values, values.max(axis=1, keepdims=True))

        divergence = scaled(seen.divergence)
        if self.confidence == "divergence":
            return divergence
        consistency = scaled(seen.consistency)
        if self.confidence == "arithmetic":
            return (consistency + divergence) / 2
        return (consistency * divergence) ** (0.5 if self.confidence == "geometric" else 1)

    def _compare(self, seen: _Markers) -> list[Floats]:
        confidence = self._confidence(seen)
        available = seen.qualifies.sum(axis=1, keepdims=True)
        wanted = np.minimum(np.ceil(self.keep * (available if self.keep < 1 else 1)), available)
        order = np.argsort(-(confidence + seen.qualifies), axis=1, kind="stable")
        top = order[:, : max(int(wanted.max()), 1)]
        kept = (np.arange(top.shape[1]) < wanted) * 1.0
        known, unknown, scale, consistency, confidence = (
            np.take_along_axis(values, top, axis=1) for values in (*seen[:4], confidence)
        )
        weights = kept * confidence if self.weighted else kept
        closeness = self._closeness(known / scale, unknown / scale, weights) * (weights.sum(1) > 0)
        steadiness = average("arithmetic", consistency, kept)
        outputs = {"distances": [closeness], "consistency": [steadiness]}
        return outputs.get(self.output, [closeness, steadiness])

    def _closeness(self, known: Floats, unknown: Floats, weights: Floats) -> Floats:
        """Each distance, turned so that higher is closer. Rates are in the known texts' SDs."""
        gap = np.abs(known - unknown)
        match self.distance:
            case "cosine":
                return cosine(known * np.sqrt(weights), unknown * np.sqrt(weights))
            case "jaccard":
                return min_max(known * weights, unknown * weights)
            case "euclidean":
                return np.asarray(1 / (1 + np.sqrt(average(self.mean, gap**2, weights))))
            case "cdf":
                return average(self.mean, _both_tails(gap), weights)
        return average(self.mean, np.exp(-(gap**2) / 2), weights)


def _rates(batch: Batch, view: str) -> tuple[_Distribution, Floats, Floats]:
    """The known texts' rates, the unknown's, and the scale on which they are compared."""
    rates = batch.table(view).frequencies(_CANDIDATES)
    known, ordinary = _known_spread(batch, rates), batch.reference.get(_cohort_spread, view)
    # Few texts say little of their spread, so the Reference's counts as one more text.
    count = np.array([[len(rows)] for rows in batch.known_rows])
    scale = np.sqrt(((count - 1) * known.sd**2 + ordinary.sd**2) / count) + TINY
    return known, rates[batch.unknown_rows], scale


def _divergence(batch: Batch, view: str, kind: str) -> Floats:
    """The last two treat both distributions as normal."""
    (known, _, scale), ordinary = batch.get(_rates, view), batch.reference.get(_cohort_spread, view)
    gap, sd = np.abs(known.mean - ordinary.mean), ordinary.sd + TINY
    match kind:
        case "means":
            return np.asarray(gap / sd)
        case "medians":
            return np.asarray(np.abs(known.median - ordinary.median) / sd)
        case "area":
            return 1 - _both_tails(gap / (scale + sd))
    variances = scale**2 + sd**2
    return np.asarray(gap**2 / variances / 4 + np.log(variances / (2 * scale * sd)) / 2).clip(0)


def _known_holders(batch: Batch, view: str, min_count: int) -> Floats:
    holds = batch.table(view).counts[:, :_CANDIDATES] >= min_count
    return np.array([holds[rows].mean(axis=0) for rows in batch.known_rows])


def _cohort_holders(reference: Reference, view: str) -> Floats:
    return np.asarray((reference.table(view).counts[:, :_CANDIDATES] > 0).mean(axis=0))


def _known_spread(batch: Batch, rates: Floats) -> _Distribution:
    by_side = np.empty((len(_Distribution._fields), len(batch.known_sides), rates.shape[1]))
    sizes = np.array([len(side) for side in batch.known_sides])
    for size in set(sizes.tolist()):
        sides = (sizes == size).nonzero()[0]
        by_side[:, sides] = _Distribution.of(
            rates[np.array([batch.known_sides[s] for s in sides]).T]
        )
    return _Distribution(*by_side[:, batch.side_rows])


def _cohort_spread(reference: Reference, view: str) -> _Distribution:
    return _Distribution.of(reference.table(view).frequencies(_CANDIDATES))


def _both_tails(deviations: Floats) -> Floats:
    """The chance that a normal value lies at least this many SDs from its mean."""
    # Importing scipy's erfc takes longer than this does for a whole corpus.
    tails = map(math.erfc, (deviations / np.sqrt(2)).ravel().tolist())
    return np.fromiter(tails, float, deviations.size).reshape(deviations.shape)
