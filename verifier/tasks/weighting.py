"""Joining what was learnt from the candidates with the general evidence, as likelihood ratios.

Two questions are calibrated apart. Which candidate, if it is one of them, is a conditional logit.
Whether it is one of them at all rests on the general evidence for those whom that prefers. Both
start from what was measured across 18 kinds of text, and move as far as the case's own works say.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from verifier.ratios.bounds import LN_10, Bounds, bend
from verifier.ratios.logistic import fit_logistic
from verifier.support.arrays import Floats, Ints

# The log-odds that a unit of each is worth: wording, typing, and the general model's natural log
# ratio. The first and last are from fan fiction and news, which the general model has not seen.
# The typing was worth 20 in fan fiction, 6 in news, and next to nothing in printed novels.
_SLOPES, _SLOPE_SPREADS = np.array([20, 12, 0.65]), np.array([5, 8, 0.2])
# Those are the slopes for three works a candidate and 700 questioned words. They grew by these
# powers of each, and are not followed far beyond what was measured.
_USUAL_WORKS, _WORKS_POWER, _MOST_WORKS = 3, 0.4, 20
_USUAL_WORDS, _WORDS_POWER, _MOST_WORDS = 700, 0.25, 3000
# Without other writers to calibrate on, the general model's ratios differ too little.
_TIMID = 1.6
# The share of a known passage's lead that a new work keeps, in each part, and the works that this
# figure is worth. It was 0.04 in old books and 0.1 in news.
_KEPT, _WORTH_OF_KEPT = np.array([0.05, 0.05]), 2
# The log ratio of "one of them" against "someone else": its intercept, and its slopes on the
# general evidence and on the logs of the leader's probability and of the number of candidates.
_INSIDE, _INSIDE_SPREAD = (0.4, 0.62, 1.28, 0.24), 0.5
# Left-out works share authors and fits, so each counts for less than one.
_WORTH_FOR_CHOICE, _WORTH_FOR_INSIDE = 0.7, 0.5
# No test here can vouch for longer odds of one candidate against all the others.
_LONGEST_ODDS = 1000
_FAR = 20.0


class Scores(NamedTuple):
    """What is known of some texts before calibration. The first two axes are text and candidate.

    `general` has log10 ratios, and `parts` the discriminant's scores. `shares` has each candidate's
    share of the passages that it learnt from, and `scale` what its scores are worth for each text.
    """

    general: Floats
    parts: Floats
    shares: Floats
    scale: Floats

    @staticmethod
    def of(general: Floats, parts: Floats, passages: Ints, works: float, words: Ints) -> "Scores":
        scale = (min(works, _MOST_WORKS) / _USUAL_WORKS) ** _WORKS_POWER
        scales = scale * (words.clip(0, _MOST_WORDS) / _USUAL_WORDS) ** _WORDS_POWER
        return Scores(general, parts, np.tile(passages / passages.sum(), (len(words), 1)), scales)

    @staticmethod
    def joined(each: Sequence["Scores"]) -> "Scores":
        return Scores._make(map(np.concatenate, zip(*each, strict=True)))

    def only(self, rows: Ints) -> "Scores":
        return Scores._make(array[rows] for array in self)

    def without(self, absent: Ints) -> "Scores":
        """Each text's scores, less those of one candidate."""
        kept = np.arange(self.general.shape[1] - 1)
        at = np.arange(len(absent))[:, None], kept + (kept >= absent[:, None])
        shares = self.shares[at] / self.shares[at].sum(axis=1, keepdims=True)
        return Scores(self.general[at], self.parts[at], shares, self.scale)


class LeftOut(NamedTuple):
    """Works that nothing was fitted to, scored with their authors as candidates, and without."""

    authors: Ints
    inside: Scores
    outside: Scores

    def only(self, rows: Ints) -> "LeftOut":
        return LeftOut(self.authors[rows], self.inside.only(rows), self.outside.only(rows))


class Ratios(NamedTuple):
    """log10 ratios against someone else, as [text, candidate].

    `untyped` tells the candidates apart without the typing. Only its differences mean anything.
    """

    log10_lr: Floats
    untyped: Floats
    general: Floats


@dataclass(frozen=True, eq=False)
class Weighting:
    """`bounds` limit the ratio of "one of them" against "someone else"."""

    bounds: Bounds
    slopes: Floats
    kept: Floats
    offset: float = 0.0

    @staticmethod
    def prior(bounds: Bounds, has_cohort: bool) -> "Weighting":
        return Weighting(bounds, _SLOPES * [1, 1, 1 if has_cohort else _TIMID], _KEPT)

    def fit(self, works: LeftOut) -> "Weighting":
        """The likeliest weighting, given these works and this one as the prior."""
        if not len(works.authors):
            return self
        scores = works.inside
        leads = np.eye(scores.shares.shape[1])[works.authors] - scores.shares
        kept = np.einsum("tc,tcp->p", leads, scores.parts) + _WORTH_OF_KEPT * self.kept
        fitted = replace(self, kept=(kept / (np.square(leads).sum() + _WORTH_OF_KEPT)).clip(0))
        fitted = replace(fitted, slopes=fitted._fit_slopes(works))
        return replace(fitted, offset=fitted._fit_offset(works))

    def apply(self, scores: Scores) -> Ratios:
        terms = self._terms(scores) * self.slopes
        choice = _log_probabilities(terms.sum(axis=2))
        inside = self.bounds.apply(self._inside(choice, scores.general) / LN_10)
        log10_lr = inside[:, None] + (choice + math.log(choice.shape[1])) / LN_10
        return Ratios(log10_lr, (terms[..., 0] + terms[..., 2]) / LN_10, scores.general)

    def highest(self, candidates: int) -> float:
        """The log10 ratio of the first of so many candidates, with the evidence at its limit."""
        general = np.full((1, candidates), -_FAR)
        general[0, 0] = min(self.bounds.high, _FAR)
        nothing = np.zeros((1, candidates, 2))
        return float(self.apply(Scores(general, nothing, general * 0, np.ones(1))).log10_lr[0, 0])

    def _terms(self, scores: Scores) -> Floats:
        # Scores are measured from the mean passage, which is nearest to whoever has most of them.
        parts = scores.parts + scores.shares[..., None] * self.kept
        return np.dstack([parts * scores.scale[:, None, None], scores.general * LN_10])

    def _inside(self, choice: Floats, general: Floats) -> Floats:
        # Where the choice is the general model's own, this is the log of its mean ratio. Where it
        # prefers others, the evidence for the general model's favourite is not lent to them.
        size = math.log(choice.shape[1])
        mean = (np.exp(choice) * (general * LN_10 - choice)).sum(axis=1) - size
        intercept, on_mean, on_leader, on_size = _INSIDE
        shift = intercept + self.offset + on_size * size
        return np.asarray(shift + on_mean * mean + on_leader * choice.max(axis=1))

    def _fit_slopes(self, works: LeftOut) -> Floats:
        # A candidate with no work left out could only ever be wrong, so is no part of this choice.
        tested, truth, counts = np.unique(works.authors, return_inverse=True, return_counts=True)
        if len(tested) < 2:
            return self.slopes
        terms, rows = self._terms(works.inside)[:, tested], np.arange(len(truth))
        gaps = terms - terms[rows, truth][:, None]

        def own_against_others(change: Floats) -> tuple[Floats, Floats]:
            others = gaps @ (self.slopes + _SLOPE_SPREADS * change)
            others[rows, truth] = -np.inf
            total = np.logaddexp.reduce(others, axis=1)
            mean_gaps = np.einsum("tc,tcp->tp", np.exp(others - total[:, None]), gaps)
            return -total, -mean_gaps * _SLOPE_SPREADS

        # A prolific candidate's works count for no more than the usual number.
        weights = _WORTH_FOR_CHOICE * np.minimum(counts.mean() / counts, 1)[truth]
        right, lowest = np.ones(len(truth)), -self.slopes / _SLOPE_SPREADS
        change = fit_logistic(own_against_others, np.zeros(3), right, weights, 1.0, lowest)
        return np.asarray(self.slopes + _SLOPE_SPREADS * change)

    def _fit_offset(self, works: LeftOut) -> float:
        stored = np.concatenate(
            [
                self._inside(_log_probabilities(self._terms(each) @ self.slopes), each.general)
                for each in (works.inside, works.outside)
            ]
        )
        is_inside = np.arange(len(stored)) < len(works.authors)
        design = np.full((len(stored), 1), _INSIDE_SPREAD)
        (change,) = fit_logistic(
            lambda p: (stored + design @ p, design), np.zeros(1), is_inside, _WORTH_FOR_INSIDE, 1.0
        )
        return self.offset + _INSIDE_SPREAD * float(change)


def _log_probabilities(log_odds: Floats) -> Floats:
    """Each row's softmax, in logs. Long odds are bent towards a limit, and stay in order."""
    limit = math.log(_LONGEST_ODDS * max(log_odds.shape[1] - 1, 1))
    bent = bend(log_odds - log_odds.max(axis=1, keepdims=True), -limit, limit)
    return np.asarray(bent - np.logaddexp.reduce(bent, axis=1, keepdims=True))
