"""How often `cluster` is wrong, as `benchmarks/casework_cluster.py` measures it."""

import numpy as np

from verifier.support.arrays import Ints
from verifier.tasks.results.clustering import ClusteringErrors

PARAGRAPHS, LONGER = "paragraphs of 40 to 150 words", "texts of 150 to 1,200 words"
# By the length of the texts, and whether the number of authors was given.
_MEASURED = {
    (LONGER, False): ClusteringErrors(LONGER, 154, 52, 0.393, 0.509, 0.116, 0.092),
    (LONGER, True): ClusteringErrors(LONGER, 154, 52, 0.415, 0.362, 0, 0),
    (PARAGRAPHS, False): ClusteringErrors(PARAGRAPHS, 170, 60, 0.610, 0.787, 0.027, 0.033),
    (PARAGRAPHS, True): ClusteringErrors(PARAGRAPHS, 170, 60, 0.576, 0.602, 0, 0),
}
_FEWEST_WORDS, _LONGEST_PARAGRAPH = 40, 150


def length_of(words: Ints) -> str:
    return PARAGRAPHS if np.median(words) < _LONGEST_PARAGRAPH else LONGER


def errors_for(words: Ints, authors: int | None) -> ClusteringErrors | None:
    """None for shorter texts or far more than were tested, and for an answer that was dictated."""
    errors = _MEASURED[length_of(words), authors is not None]
    is_unlike = np.median(words) < _FEWEST_WORDS or len(words) > 2 * errors.most_texts
    return None if is_unlike or authors in (1, len(words)) else errors
