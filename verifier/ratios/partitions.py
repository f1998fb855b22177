"""How well one grouping of texts agrees with another.

Amigó, Gonzalo, Artiles and Verdejo, "A comparison of extrinsic clustering evaluation metrics based
on formal constraints", 2009. PAN 2016 and 2017 ranked systems by their BCubed F.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Floats, Ints


class BCubed(NamedTuple):
    """`precision` is the share of a text's group that is by its author, and `recall` the share of
    its author's texts that are in its group. Both are means over texts. `f` is their harmonic
    mean.
    """

    precision: float
    recall: float
    f: float


def bcubed(truth: Iterable[Hashable], found: Iterable[Hashable]) -> BCubed:
    """From each text's author and its group, in one order. There must be at least one text."""
    pairs = list(zip(truth, found, strict=True))
    both, (authors, groups) = Counter(pairs), map(Counter, zip(*pairs, strict=True))
    precision = sum(both[pair] / groups[pair[1]] for pair in pairs) / len(pairs)
    recall = sum(both[pair] / authors[pair[0]] for pair in pairs) / len(pairs)
    return BCubed(precision, recall, 2 * precision * recall / (precision + recall))


def best_overlaps(groups: Ints, others: Ints) -> Floats:
    """For each group, its highest Jaccard index with a group of `others`. Groups count from 0."""
    (own, other), shared = np.unique([groups, others], axis=1, return_counts=True)
    overlaps = shared / (np.bincount(groups)[own] + np.bincount(others)[other] - shared)
    best = np.zeros(groups.max() + 1)
    np.maximum.at(best, own, overlaps)
    return best
