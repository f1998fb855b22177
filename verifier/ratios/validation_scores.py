"""Validation scores: the ratios that a model gave to problems that it was not fitted on."""

from dataclasses import dataclass, field, replace

import numpy as np

from verifier.ratios.figures import figures, resampled_figures
from verifier.ratios.intervals import bootstrap
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.results import Validation
from verifier.support.summary import wilson

# The problems of each class that stand for a case. More would be less like it in length.
_LIKE = 150

# Lengths within this factor of each other are called alike.
_ALIKE = 1.5
_SAME_LENGTH = "texts of about this length"
# Tests whose shorter side is this many times the case's would flatter it, so they are not given.
_TOO_LONG = 2

_RESAMPLES = 200
# Fewer groups than this are too few to resample, so the problems themselves are.
_FEWEST_GROUPS = 4


@dataclass(frozen=True, eq=False)
class ValidationScores:
    """Each array has a row for each problem. A group is an author or a domain.

    `sizes` has the known words, the unknown's words and the number of known texts. `basis` says
    where the problems are from, to follow "measured on". `assumed` says which of the `kinds` of
    text each was taken for. They are `of_population` if the user's own texts made them. `case` has
    the known and the questioned words of the case for which they were picked.
    """

    log10_lr: Floats
    same: Bools
    sizes: Ints
    groups: Ints
    basis: str
    kinds: tuple[str, ...] = ()
    assumed: Ints = field(default_factory=lambda: np.empty(0, int))
    of_population: bool = field(default=False, metadata={"stored": False})
    case: tuple[int, int] | None = field(default=None, metadata={"stored": False})

    @property
    def typical(self) -> tuple[int, int]:
        """The median numbers of known and of questioned words."""
        known, unknown, _ = np.median(self.sizes, axis=0)
        return round(known), round(unknown)

    def like(
        self, known_words: int, unknown_words: int, known_texts: int, kind: str = ""
    ) -> "ValidationScores | None":
        """The problems of each class that are nearest in size, if possible of the same kind.

        None if even those have far more words than the case.
        """
        own = np.log1p([known_words, unknown_words, known_texts])
        logs = np.log1p(self.sizes.astype(float))
        distances = np.square(logs - own.clip(logs.min(axis=0), logs.max(axis=0))).sum(axis=1)
        nearest = np.argsort(distances, kind="stable")
        choices = [(nearest, self.basis)]
        if kind in self.kinds:
            alike = nearest[self.assumed[nearest] == self.kinds.index(kind)]
            if np.bincount(self.same[alike], minlength=2).min() >= _LIKE:
                taken = f"taken for {kind}" if kind else "near none of the model's kinds"
                choices.insert(0, (alike, f"{self.basis}, which like this case were {taken}"))
        for order, basis in choices:
            rows = np.concatenate([order[self.same[order] == each][:_LIKE] for each in (1, 0)])
            if np.median(self.sizes[rows, :2].min(axis=1)) <= _TOO_LONG * min(
                known_words, unknown_words
            ):
                return replace(self._only(rows), basis=basis, case=(known_words, unknown_words))
        return None

    def _only(self, rows: Ints) -> "ValidationScores":
        arrays = self.log10_lr[rows].astype(float), self.same[rows], self.sizes[rows]
        return ValidationScores(*arrays, self.groups[rows], "", of_population=self.of_population)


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
    twos = int((~same).sum())
    for name, problems in (("false_same", twos), ("false_different", len(same) - twos)):
        # A few groups may agree by luck, but problems that share texts never tell more than
        # separate ones would. No resample shows an error that was never seen: the rule of three
        # bounds its rate.
        low, high = wilson(measured[name], problems)
        widest = min(low, ends[name][0]), max(high, ends[name][1])
        ends[name] = widest if measured[name] else (0.0, min(3 / min(count, problems), 1))
    basis = "{}, with typically {:,} known and {:,} questioned words".format(
        scores.basis, *scores.typical
    )
    if scores.case and _lengths(scores.typical, scores.case) != _SAME_LENGTH:
        basis += ", where this case has {:,} and {:,}".format(*scores.case)
    return Validation(
        **measured, intervals=ends, problems=len(same), basis=basis, tested_on=_tested_on(scores)
    )


def _tested_on(scores: ValidationScores) -> str:
    texts = _lengths(scores.typical, scores.case) if scores.case else "texts"
    if scores.of_population:
        return f"{texts}, by the writers that you gave"
    return f"{texts}, by other writers and perhaps of another kind"


def _lengths(tested: tuple[int, int], case: tuple[int, int]) -> str:
    """How the tests' known and questioned sides compare with the case's."""
    known, questioned = (
        "shorter" if own > _ALIKE * theirs else "longer" if theirs > _ALIKE * own else ""
        for theirs, own in zip(tested, case, strict=True)
    )
    if known == questioned:
        return f"{known} texts than these" if known else _SAME_LENGTH
    more_or_less = {"shorter": "less known writing", "longer": "more known writing"}.get(known)
    differences = filter(None, (questioned and f"a {questioned} questioned text", more_or_less))
    return f"cases with {' and '.join(differences)} than this one"
