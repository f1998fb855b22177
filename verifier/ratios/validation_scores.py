"""What an ensemble said of problems that it was not fitted on."""

from dataclasses import dataclass, replace

import numpy as np

from verifier.support.arrays import Bools, Floats, Ints

# The problems nearest to a case: this share of them, and no fewer than this many.
_LIKE_SHARE = 0.25
_FEWEST_LIKE = 300


@dataclass(frozen=True, eq=False)
class ValidationScores:
    """A row for each problem. Those of one of the `groups`, an author or a domain, vary together.

    `sizes` has the known words, the unknown's words and the number of known texts. `basis` says
    where the problems are from, to follow "measured on".
    """

    log10_lr: Floats
    same: Bools
    sizes: Ints
    groups: Ints
    basis: str

    def like(self, known_words: int, unknown_words: int, known_texts: int) -> "ValidationScores":
        """The problems of each class whose sizes are nearest to these."""
        own = np.log1p([known_words, unknown_words, known_texts])
        logs = np.log1p(self.sizes.astype(float))
        distances = np.square(logs - own.clip(logs.min(axis=0), logs.max(axis=0))).sum(axis=1)
        wanted = round(max(_LIKE_SHARE * len(distances), _FEWEST_LIKE) / 2)
        nearest = np.argsort(distances, kind="stable")
        rows = np.concatenate(
            [nearest[self.same[nearest] == each][:wanted] for each in (True, False)]
        )
        return replace(
            self,
            log10_lr=self.log10_lr[rows].astype(float),
            same=self.same[rows],
            sizes=self.sizes[rows],
            groups=self.groups[rows],
        )


@dataclass(frozen=True, eq=False)
class ValidationSample:
    """An even sample of each class's cross-validated probabilities, without their sizes."""

    same: Floats
    different: Floats
