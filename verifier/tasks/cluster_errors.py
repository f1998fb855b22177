"""How often `cluster` is wrong, as `benchmarks/casework_cluster.py` measures it."""

import numpy as np

from verifier.support.arrays import Ints
from verifier.tasks.results.clustering import ClusteringErrors

PARAGRAPHS, LONGER = "paragraphs of 40 to 150 words", "texts of 150 to 1,200 words"
# Of the sets by one hand, those without the exact answer. Too few are of paragraphs to count apart.
_SPLIT = 23 / 36
# By the length of the texts, and whether the number of authors was given.
_MEASURED = {
    (LONGER, False): ClusteringErrors(LONGER, 125, 92, 60, 0.540, 0.480, 0.033, 0.040, _SPLIT),
    (LONGER, True): ClusteringErrors(LONGER, 125, 92, 60, 0.435, 0.396, 0, 0, 0),
    (PARAGRAPHS, False): ClusteringErrors(PARAGRAPHS, 91, 88, 35, 0.550, 0.713, 0, 0.025, _SPLIT),
    (PARAGRAPHS, True): ClusteringErrors(PARAGRAPHS, 91, 88, 35, 0.438, 0.470, 0, 0, 0),
}
_FEWEST_WORDS, _LONGEST_PARAGRAPH = 40, 150


def length_of(words: Ints) -> str:
    return PARAGRAPHS if np.median(words) < _LONGEST_PARAGRAPH else LONGER


def errors_for(words: Ints, authors: int | None) -> ClusteringErrors | None:
    """None for shorter texts or far more than were tested, and for an answer that was dictated."""
    errors = _MEASURED[length_of(words), authors is not None]
    is_unlike = np.median(words) < _FEWEST_WORDS or len(words) > 2 * errors.most_texts
    return None if is_unlike or authors in (1, len(words)) else errors
