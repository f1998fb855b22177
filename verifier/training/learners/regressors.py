"""Fit regressors on 0/1 labels and export them to the plain arrays of `verifier.model`.

This is the inner loop of the search, so scikit-learn's checks are replaced by one of our own.
"""

import warnings
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from verifier.model.regressors import Logistic, Regressor, SupportVectors, Tree
from verifier.ratios.logistic import fit_logistic
from verifier.support.arrays import Bools, Floats
from verifier.support.errors import VerifierError

# libsvm can circle its optimum for ever on nearly equal rows. It usually needs under 50.
_SVR_STEPS_A_ROW = 1000
# Its time grows with the square of the rows, and most of them end up in the bundle.
_SVR_ROWS = 2000


def fit_regressor(kind: str, features: Floats, labels: Bools) -> Regressor:
    """Fit one of `REGRESSORS`. With one class or no features, the result is a constant."""
    if kind not in _FITTERS:
        raise VerifierError(f"Unknown regressor {kind!r}. Choose from: {', '.join(REGRESSORS)}.")
    if _nothing_to_learn(features, labels):
        return _constant(features, labels)
    return _FITTERS[kind](features, labels)


def fit_monotone(
    features: Floats, labels: Bools, *, penalty: float, weights: Floats | None = None
) -> Logistic:
    """Logistic regression in which no feature can count against the same author.

    Minimises the mean log loss, weighted by the rows' `weights`, plus penalty / 2 * |w|^2, over
    w >= 0 on standardised features and a free bias.
    """
    if not penalty > 0:
        raise VerifierError(f"The penalty of a monotone regression must be positive: {penalty}.")
    if weights is None:
        weights = np.ones(len(labels))
    if _nothing_to_learn(features, labels[weights > 0]):
        return _constant(features, labels[weights > 0])
    return _fit_line(features, labels, 0, weights / weights.sum(), penalty)


def fit_cart(features: Floats, labels: Bools) -> Tree:
    """Fréry et al.'s tree: information gain, no leaf under 5% of the rows. Needs both classes."""
    tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=ceil(len(labels) / 20))
    return _grow(tree, features, labels)


def _fit_regression_tree(features: Floats, labels: Bools, *, leaf: int) -> Tree:
    return _grow(DecisionTreeRegressor(min_samples_leaf=leaf), features, labels)


def _grow(estimator: Any, features: Floats, labels: Bools) -> Tree:
    # scikit-learn never splits values under 1e-7 apart, as relative frequencies may be.
    # A power of two rescales them without rounding, so the thresholds map back exactly.
    unit = np.exp2(np.round(np.log2(_standardisation(features)[1])))
    estimator.random_state = 0
    with config_context(skip_parameter_validation=True):
        estimator.fit((features / unit).astype(np.float32), labels, check_input=False)
    nodes = estimator.tree_
    feature = nodes.feature.clip(0)
    return Tree(
        feature=feature,
        threshold=nodes.threshold * unit[feature],
        left=nodes.children_left.copy(),
        right=nodes.children_right.copy(),
        value=nodes.value[:, 0, -1].copy(),  # The mean label, or the share of the True class.
    )


def _fit_support_vectors(features: Floats, labels: Bools, *, kernel: str) -> SupportVectors:
    step = ceil(len(labels) / _SVR_ROWS)
    rows = np.sort(np.argsort(labels, kind="stable")[::step])
    features, labels = features[rows], labels[rows]
    centre, scale = _standardisation(features)
    gamma = 1 / features.shape[1]
    steps = _SVR_STEPS_A_ROW * len(labels)
    svr = SVR(kernel=kernel, C=1, gamma=gamma, degree=2, coef0=1, max_iter=steps)
    with (
        config_context(assume_finite=True, skip_parameter_validation=True),
        warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
    ):
        svr.fit((features - centre) / scale, labels.astype(float))
    bias = float(svr.intercept_[0])
    return SupportVectors(
        centre, scale, svr.support_vectors_, svr.dual_coef_[0], bias, gamma, kernel
    )


def _fit_logistic(features: Floats, labels: Bools, *, lowest: float) -> Logistic:
    share = 1 / len(labels)  # As a penalty on the mean loss, this is scikit-learn's C = 1.
    return _fit_line(features, labels, lowest, np.full(len(labels), share), share)


def _fit_line(
    features: Floats, labels: Bools, lowest: float, shares: Floats, penalty: float
) -> Logistic:
    centre, scale = _standardisation(features)
    design = np.column_stack([np.ones(len(labels)), (features - centre) / scale])
    # The bias comes first, and is neither penalised nor bounded.
    is_weight = np.arange(design.shape[1]) > 0
    start = np.where(is_weight, 0, np.log(shares[labels].sum() / shares[~labels].sum()))
    limits = penalty * is_weight, np.where(is_weight, lowest, -np.inf)
    line = fit_logistic(lambda p: (design @ p, design), start, labels, shares, *limits)
    return Logistic(line[1:] / scale, float(line[0] - centre @ (line[1:] / scale)))


def _standardisation(features: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and SD. A spread that is only rounding error is not magnified."""
    centre = features.mean(axis=0, dtype=np.float64)
    spread = np.sqrt(np.square(features - centre).mean(axis=0))
    return centre, np.where(spread > 1e-12 * (1 + np.abs(centre)), spread, 1.0)


def _nothing_to_learn(features: Floats, labels: Bools) -> bool:
    if not np.isfinite(features).all():
        raise VerifierError("A regressor cannot be fitted on features that are NaN or infinite.")
    return bool(labels.all() or not labels.any() or not features.size)


def _constant(features: Floats, labels: Bools) -> Logistic:
    """The base rate by Laplace's rule, which stays short of certainty."""
    odds = (labels.sum() + 1) / ((~labels).sum() + 1)
    return Logistic(np.zeros(features.shape[1]), float(np.log(odds)))


_FITTERS: dict[str, Callable[[Floats, Bools], Regressor]] = {
    "tree-4": partial(_fit_regression_tree, leaf=4),
    "tree-8": partial(_fit_regression_tree, leaf=8),
    "cart": fit_cart,
    "svr-poly": partial(_fit_support_vectors, kernel="poly"),
    "svr-rbf": partial(_fit_support_vectors, kernel="rbf"),
    "logistic": partial(_fit_logistic, lowest=-np.inf),
    "monotone": partial(_fit_logistic, lowest=0),
}
REGRESSORS = tuple(_FITTERS)
