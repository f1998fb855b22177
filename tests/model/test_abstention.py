import numpy as np

from verifier.model.abstention import Band, Doubt
from verifier.model.regressors import Tree


def test_a_band_includes_its_ends_and_leaves_the_rest_alone():
    scores = np.array([0.39, 0.4, 0.55, 0.6, 0.61])
    assert Band(0.4, 0.6).apply(scores, np.empty((5, 0))).tolist() == [0.39, 0.5, 0.5, 0.5, 0.61]
    assert scores[1] == 0.4


def test_doubt_sees_the_score_after_the_features():
    doubts_high_scores = Tree(
        feature=np.array([1, 0, 0]),
        threshold=np.array([0.7, 0, 0]),
        left=np.array([1, -1, -1]),
        right=np.array([2, -1, -1]),
        value=np.array([0.3, 0.1, 0.8]),
    )
    answers = Doubt(doubts_high_scores).apply(np.array([0.2, 0.9]), np.array([[5.0], [0.0]]))
    assert answers.tolist() == [0.2, 0.5]
