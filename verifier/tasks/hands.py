"""From the ratios between texts to probabilities: of one hand, of all different, and of each pair.

A ratio alone cannot say whether two texts go together. That also depends on how many pairs of the
set share an author, and on whether the two resemble the same other texts. Three logistic
regressions weigh this. `benchmarks/fit_cluster.py` fits them, and prints the weights below.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from verifier.ratios.bounds import LN_10
from verifier.ratios.logistic import sigmoid
from verifier.support.arrays import Floats
from verifier.tasks.pairwise import Pairwise

Terms = Mapping[str, Floats | float]
Weights = Mapping[str, float]

ONE_HAND: Weights = {
    "constant": 1.25,
    "size": 0.49,
    "farthest": 5.88,
    "length": 1.04,
    "structure": -2.34,
}
ALL_DIFFERENT: Weights = {
    "constant": 0.75,
    "fewness": -3.19,
    "level": -3.66,
    "coherence": -6.74,
    "closest": -1.22,
}
PAIR: Weights = {
    "constant": 0.0,
    "outside": 0.63,
    "within": 0.94,
    "neighbours": 3.25,
    "size": -0.42,
    "level": 0.37,
}

# No term is carried beyond the sets that were fitted on.
_MOST_TEXTS, _WORDS = 50, (20, 1500)
_USUAL_TEXTS, _USUAL_WORDS = 20, 300
# In log10. It keeps a set in which all pairs are alike from having its rounding errors magnified.
_LEAST_SPREAD = 0.02
# No set by one hand that was fitted on had ratios that differed as much as this. In one that does,
# and has evidence of two authors, the log-odds of one hand are held low enough to show its groups.
_MOST_CONTRAST, _DOUBTFUL = 0.5, -0.5


class Hands(NamedTuple):
    """The probabilities that `one` person wrote all the texts, and that `all_different` people did.

    `log_odds` are for each pair having one author, given that the set has more than one.
    """

    one: float
    all_different: float
    log_odds: Floats

    @staticmethod
    def of(terms: Terms, weights: tuple[Weights, ...] = (ONE_HAND, ALL_DIFFERENT, PAIR)) -> "Hands":
        one, apart, pairs = (
            np.asarray(sum(weight * terms[name] for name, weight in each.items()))
            for each in weights
        )
        if terms["contrast"] > _MOST_CONTRAST and terms["farthest"] < 0:
            one = np.minimum(one, _DOUBTFUL)
        if len(pairs) == 2:
            # Two texts are a single comparison, at even odds.
            one = np.asarray(terms["level"] * LN_10)
            return Hands(float(sigmoid(one)), float(sigmoid(-one)), np.full((2, 2), -np.inf))
        return Hands(float(sigmoid(one)), float(sigmoid(-one) * sigmoid(apart)), pairs)

    def overall(self, given_several: Floats) -> Floats:
        """A pair's probability of one author, from that in a set by several."""
        return self.one + (1 - self.one) * given_several


def terms_of(pairs: Pairwise) -> Terms:
    """What the regressions see. The first three are of each pair, and the rest of the set."""
    count = len(pairs.words)
    is_pair = ~np.eye(count, dtype=bool)
    likeness = centred((pairs.outside + pairs.within) / 2)
    spread = likeness[is_pair].std() + _LEAST_SPREAD
    # Each text's likeness to the other's nearest texts, which count by their nearness squared.
    shares = np.square((likeness / spread).clip(0))
    through = shares / (shares.sum(axis=1, keepdims=True) + 1) @ likeness
    neighbours = (through + through.T) / 2
    # Where there are groups, a pair that is alike is also alike through its neighbours.
    coherence = (likeness * neighbours)[is_pair].mean() / spread**2
    return {
        "outside": pairs.outside,
        "within": pairs.within,
        "neighbours": neighbours,
        "constant": 1.0,
        "fewness": 1 / count,
        "size": np.log(min(count, _MOST_TEXTS)),
        "length": np.log(pairs.words.clip(*_WORDS) / _USUAL_WORDS).mean(),
        "level": pairs.outside[is_pair].mean(),
        "coherence": coherence,
        # The more texts show it, the less it can be chance.
        "structure": coherence * min(count, _MOST_TEXTS) / _USUAL_TEXTS,
        "farthest": np.where(is_pair, pairs.outside, np.inf).min(axis=1).mean(),
        "contrast": centred(pairs.outside)[is_pair].std(),
        "closest": pairs.within[is_pair].max(),
    }


def centred(ratios: Floats) -> Floats:
    """Less each text's general likeness to all others, by least squares over the pairs."""
    count, sums = len(ratios), ratios.sum(axis=1)
    if count < 4:
        # So few pairs are wholly explained by their texts.
        return np.zeros_like(ratios)
    rest: Floats = ratios - (sums[:, None] + sums - sums.sum() / (count - 1)) / (count - 2)
    np.fill_diagonal(rest, 0)
    return rest
