from math import exp, log

import numpy as np
import pytest

from verifier.model.regressors import Logistic, SupportVectors, Tree


def test_a_tree_sends_a_value_at_the_threshold_left():
    tree = Tree(
        feature=np.array([1, 0, 0, 0, 0]),
        threshold=np.array([2.0, 0, -1.0, 0, 0]),
        left=np.array([1, -1, 3, -1, -1]),
        right=np.array([2, -1, 4, -1, -1]),
        value=np.array([0.5, 0.1, 0.5, 0.6, 0.9]),
    )
    assert tree.predict(np.array([[9.0, 2], [-1, 3], [0, 3]])).tolist() == [0.1, 0.6, 0.9]


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [("rbf", [0.1 + 0.2 * exp(-0.5), 0.1]), ("poly", [0.1 + 0.2 * 1.5**2, 1.0])],
)
def test_support_vectors_standardise_and_clip(kernel, expected):
    model = SupportVectors(
        centre=np.array([1.0, 0]),
        scale=np.array([2.0, 1]),
        vectors=np.array([[1.0, 0]]),
        coefficients=np.array([0.2]),
        bias=0.1,
        gamma=0.5,
        kernel=kernel,
    )
    assert model.predict(np.array([[3.0, 1], [99, 0]])) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
def test_logistic_is_exact_at_even_odds_and_never_overflows():
    model = Logistic(np.array([log(3)]), -log(3))
    scores = model.predict(np.array([[1.0], [2], [1e6], [-1e6]]))
    assert scores[0] == 0.5
    assert scores[1:] == pytest.approx([0.75, 1, 0])
