"""A calibrator for a score on which honest writers differ: it allows for the author's own level."""

from dataclasses import dataclass

import numpy as np

from verifier.ratios.calibration import Calibrator, LengthCalibrator, reliability
from verifier.support.arrays import Bools, Floats, Ints

# Known texts of this many words say as much of their author as the class does.
_HALF_KNOWN = 150
# In fewer, the median is one or two writers'.
FEWEST_IN_CLASS = 8


@dataclass(frozen=True)
class BaselineCalibrator(Calibrator):
    """Its conditions are the known texts' score and words, the class's level, and its rise.

    A score counts by its excess over `share` of the author's level. Neither an author nor a class
    is taken to lie below the `typical` student: a plain writer may write formally when asked to.
    The median excess is at most `usual` in any group of honest writers, whose excesses have a
    standard deviation of `spread` around it. No text counts for
    more than one of `longest` words. Short texts stray further by chance, so `short_margin` is
    taken off the score of the `shortest`, and a quarter of it at twice that length.
    """

    length: LengthCalibrator
    typical: float
    share: float
    usual: float
    spread: float
    longest: int
    shortest: int
    short_margin: float = 0.0

    @staticmethod
    def fit(
        features: Floats, words: Ints, labels: Bools, weights: Floats, groups: Ints
    ) -> "BaselineCalibrator":
        """`features` are the strategy's. `labels` are false for the honest texts, in `groups`."""
        (scores, known, known_words), honest = features.T, np.where(labels, 0, weights)
        typical = float(np.average(known, weights=honest))
        levels = _levels(known, known_words, typical)
        share = float(np.clip(np.polyfit(levels, scores, 1, w=np.sqrt(honest))[0], 0, 1))
        excess = scores - share * np.maximum(levels, typical)
        by_group = [excess[~labels & (groups == each)] for each in np.unique(groups[~labels])]
        usual = float(max(map(np.median, by_group)))
        spread = float(np.concatenate([each - np.median(each) for each in by_group]).std())
        support = int(min(labels.sum(), (~labels).sum()))
        length = LengthCalibrator.fit(excess, words, labels, weights, support)
        lengths = int(words[labels].max()), int(words.min())
        return BaselineCalibrator(length, typical, share, usual, spread, *lengths)

    def alone(self, features: Floats) -> Floats:
        """The conditions of cases that have no class."""
        return np.column_stack([features[:, 1:], np.tile([self.typical, 0], (len(features), 1))])

    def in_class(self, features: Floats, earlier: Floats, is_suspect: Bools) -> Floats:
        """The conditions of cases on one assignment. `earlier` has each writer's known score.

        An assignment can raise everyone's score, and so can a model that many used. So the rise is
        measured on those who are not suspect, only if they are most, and is at most `spread`.
        """
        conditions = self.alone(features)
        if len(earlier) >= FEWEST_IN_CLASS:
            conditions[:, 2] = max(float(np.median(earlier)), self.typical)
        if (~is_suspect).sum() >= max(FEWEST_IN_CLASS, len(features) / 2):
            excess = self._excess(features[:, 0], conditions)[~is_suspect]
            conditions[:, 3] = np.clip(np.median(excess) - self.usual, 0, self.spread)
        return conditions

    def apply(self, log_odds: Floats, words: Ints, conditions: Floats) -> Floats:
        words = np.minimum(words, self.longest)
        margin = self.short_margin * (self.shortest / words) ** 2
        ratios = self.length.apply(self._excess(log_odds, conditions) - margin, words, conditions)
        # However high a score is, it is no evidence if the author's known texts have it too.
        ceiling = self.length.slope * np.maximum(log_odds - conditions[:, 0], 0)
        return np.asarray(np.minimum(ratios, ceiling))

    def _excess(self, scores: Floats, conditions: Floats) -> Floats:
        known, known_words, of_class, rise = conditions.T
        levels = np.maximum(_levels(known, known_words, of_class), self.typical)
        return np.asarray(scores - self.share * levels - rise)


def _levels(known: Floats, words: Floats, prior: Floats | float) -> Floats:
    return np.asarray(prior + reliability(words.astype(int), _HALF_KNOWN) * (known - prior))
