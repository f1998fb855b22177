import numpy as np

from verifier.ratios.metrics import auc
from verifier.training.validation import matched_auc


def test_a_score_that_only_reads_length_is_worthless_at_matched_lengths():
    gaps = np.repeat([0.0, 1, 2, 3, 4], 10)
    labels = np.concatenate([np.arange(10) < same for same in (1, 3, 5, 7, 9)])
    assert auc(labels, gaps) > 0.8
    assert matched_auc(labels, gaps, gaps) == 0.5
    assert matched_auc(labels, labels - 5 * gaps, gaps) == 1
