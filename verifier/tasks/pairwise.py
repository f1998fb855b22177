"""The evidence between every two texts of a set."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from verifier.case.scorer import Scorer
from verifier.support.arrays import Floats, Ints
from verifier.support.progress import Progress, silent
from verifier.text.length import words_of
from verifier.text.profile import Profile

# Each text is measured against the others of the set, and fewer leave it next to none.
_FEWEST_FOR_COHORT = 5
# Every pair of cohort texts is normalised by a cohort of its own, without the two. With 400, that
# was over half of the time that 500 texts took.
_MOST_IN_COHORT = 125
# Texts meet in square blocks, so that only one block's learners' scores are held at a time.
_BLOCK = 125


class Pairwise(NamedTuple):
    """Two symmetric matrices of log10 ratios, with zeros on their diagonals.

    `outside` is what `compare` gives a pair, whatever else is in the set. `within` takes the set
    itself for the cohort. That ranks pairs better, but a set by one hand looks like one by many.
    """

    outside: Floats
    within: Floats
    words: Ints

    @staticmethod
    def of(scorer: Scorer, texts: Sequence[Profile], progress: Progress = silent) -> "Pairwise":
        outside = within = _ratios(scorer, texts, "Comparing every two texts", progress)
        if len(texts) >= _FEWEST_FOR_COHORT:
            own = Scorer.from_texts(scorer.model, sorted(texts)[:_MOST_IN_COHORT])
            within = _ratios(own, texts, "Weighing each pair against the rest", progress)
        return Pairwise(outside, within, np.array([text.get(words_of) for text in texts]))


def _ratios(scorer: Scorer, texts: Sequence[Profile], stage: str, progress: Progress) -> Floats:
    """The earlier text of a pair is the known one. The general models give the same both ways."""
    ratios = np.zeros((len(texts), len(texts)))
    spans = [slice(start, start + _BLOCK) for start in range(0, len(texts), _BLOCK)]
    blocks = list(combinations_with_replacement(spans, 2))
    for done, (rows, columns) in enumerate(blocks):
        progress(stage, done, len(blocks))
        sides = [[text] for text in texts[rows]]
        ratios[rows, columns] = scorer.grid(sides, texts[columns]).log10_lr
    progress(stage, len(blocks), len(blocks))
    ratios = np.triu(ratios, 1)
    return ratios + ratios.T
