"""BCubed and the overlap of groups, against values worked out by hand."""

import numpy as np
import pytest

from verifier.ratios.partitions import bcubed, best_overlaps


@pytest.mark.parametrize(
    ("found", "precision", "recall"),
    [
        ("xxxyyz", 1, 1),
        ("uvwxyz", 1, 1 / 2),
        ("xxxxxx", (9 + 4 + 1) / 36, 1),
        # The groups are aa, abb and c.
        ("xxyyyz", (1 + 1 + 1 / 3 + 2 / 3 + 2 / 3 + 1) / 6, (2 / 3 + 2 / 3 + 1 / 3 + 3) / 6),
    ],
)
def test_bcubed(found, precision, recall):
    harmonic = 2 / (1 / precision + 1 / recall)
    assert bcubed("aaabbc", found) == pytest.approx((precision, recall, harmonic))


def test_each_group_has_the_overlap_of_its_nearest():
    groups, others = np.array([0, 0, 0, 1, 1, 2]), np.array([2, 2, 0, 0, 0, 1])
    assert best_overlaps(groups, others) == pytest.approx([2 / 3, 2 / 3, 1])
    assert best_overlaps(groups, np.zeros(6, int)) == pytest.approx([3 / 6, 2 / 6, 1 / 6])
