"""Fitted regressors as plain arrays: each maps rows of raw features to scores in [0, 1]."""

from dataclasses import dataclass

import numpy as np

from verifier.ratios.logistic import sigmoid
from verifier.support.arrays import Floats, Ints


@dataclass(frozen=True)
class Tree:
    """A binary tree, one array entry per node. The root is node 0; a leaf's children are -1."""

    feature: Ints
    threshold: Floats
    left: Ints
    right: Ints
    value: Floats

    def predict(self, features: Floats) -> Floats:
        # scikit-learn chooses thresholds between features rounded to single precision.
        rounded = features.astype(np.float32)
        nodes = np.zeros(len(features), dtype=np.intp)
        while (rows := np.flatnonzero(self.left[nodes] >= 0)).size:
            at = nodes[rows]
            goes_left = rounded[rows, self.feature[at]] <= self.threshold[at]
            nodes[rows] = np.where(goes_left, self.left[at], self.right[at])
        return self.value[nodes]


@dataclass(frozen=True)
class SupportVectors:
    """Support-vector regression on (features - centre) / scale, clipped to [0, 1]."""

    centre: Floats
    scale: Floats
    vectors: Floats
    coefficients: Floats
    bias: float
    gamma: float
    kernel: str
    """Either "rbf", exp(-gamma |x - v|^2), or "poly", (gamma x.v + 1)^2."""

    def predict(self, features: Floats) -> Floats:
        points = (features - self.centre) / self.scale
        products = points @ self.vectors.T
        if self.kernel == "rbf":
            norms = np.square(points).sum(axis=1)[:, None] + np.square(self.vectors).sum(axis=1)
            similarities = np.exp(-self.gamma * (norms - 2 * products))
        else:
            similarities = np.square(self.gamma * products + 1)
        scores: Floats = similarities @ self.coefficients + self.bias
        return scores.clip(0, 1)


@dataclass(frozen=True)
class Logistic:
    weights: Floats
    bias: float

    def predict(self, features: Floats) -> Floats:
        return sigmoid(features @ self.weights + self.bias)


Regressor = Tree | SupportVectors | Logistic
