"""Validation scores: the ratios that a model gave to problems that it was not fitted on."""

from dataclasses import dataclass, field

import numpy as np

from verifier.ratios.figures import figures, resampled_figures
from verifier.ratios.intervals import bootstrap
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.results import Validation

# The problems of each class that stand for a case. More would be less like it in length.
_LIKE = 150

_RESAMPLES = 200
# Fewer groups than this are too few to resample, so the problems themselves are.
_FEWEST_GROUPS = 4


@dataclass(frozen=True, eq=False)
class ValidationScores:
    """Each array has a row for each problem. A group is an author or a domain.

    `sizes` has the known words, the unknown's words and the number of known texts. `basis` says
    where the problems are from, to follow "measured on". `assumed` says which of the `kinds` of
    text each was taken for.
    """

    log10_lr: Floats
    same: Bools
    sizes: Ints
    groups: Ints
    basis: str
    kinds: tuple[str, ...] = ()
    assumed: Ints = field(default_factory=lambda: np.empty(0, int))

    def like(
        self, known_words: int, unknown_words: int, known_texts: int, kind: str = ""
    ) -> "ValidationScores":
        """The problems of each class that are nearest in size, of those taken for the same kind."""
        own = np.log1p([known_words, unknown_words, known_texts])
        logs = np.log1p(self.sizes.astype(float))
        distances = np.square(logs - own.clip(logs.min(axis=0), logs.max(axis=0))).sum(axis=1)
        nearest, basis = np.argsort(distances, kind="stable"), self.basis
        if kind in self.kinds:
            alike = nearest[self.assumed[nearest] == self.kinds.index(kind)]
            if np.bincount(self.same[alike], minlength=2).min() >= _LIKE:
                nearest, basis = alike, f"{basis}, that were taken for {kind or 'no stored kind'}"
        rows = np.concatenate([nearest[self.same[nearest] == each][:_LIKE] for each in (1, 0)])
        ratios = self.log10_lr[rows].astype(float)
        return ValidationScores(ratios, self.same[rows], self.sizes[rows], self.groups[rows], basis)


@dataclass(frozen=True, eq=False)
class ValidationSample:
    """An even sample of each class's cross-validated probabilities, without their sizes."""

    same: Floats
    different: Floats


def validation_of(scores: ValidationScores) -> Validation:
    """Work out the figures, with 95% intervals from resampling whole authors or domains."""
    same, groups = scores.same, scores.groups
    if (count := len(set(groups.tolist()))) < _FEWEST_GROUPS:
        groups = np.arange(count := len(same))

    def measure(times: Ints) -> dict[str, Floats]:
        has_both = (times @ same > 0) & (times @ ~same > 0)
        return resampled_figures(same, scores.log10_lr, times[has_both].astype(float))

    measured, ends = figures(same, scores.log10_lr), bootstrap(measure, groups, _RESAMPLES)
    # No resample shows an error that was never seen. The rule of three bounds its rate.
    unseen = (0.0, min(3 / count, 1))
    ends |= {name: unseen for name in ("false_same", "false_different") if not measured[name]}
    known, unknown, _ = np.median(scores.sizes, axis=0)
    basis = f"{scores.basis}, with typically {known:,.0f} known and {unknown:,.0f} questioned words"
    return Validation(**measured, intervals=ends, problems=len(same), basis=basis)
