import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from verifier.support.errors import VerifierError
from verifier.training.learners.regressors import REGRESSORS, fit_monotone, fit_regressor

pytestmark = pytest.mark.filterwarnings("error")
every_kind = pytest.mark.parametrize("kind", REGRESSORS)


def sample(rows, seed=0):
    """Features on unlike scales: two speak for the label, one against, and one is noise."""
    rng = np.random.default_rng(seed)
    labels = rng.random(rows) < 0.45
    features = rng.normal(size=(rows, 4)) + np.outer(labels, [1.5, 0.7, -1, 0])
    return features * [1, 30, 0.1, 5] + [0, 100, -3, 0], labels


def scikit_learn(kind):
    return {
        "tree-4": DecisionTreeRegressor(min_samples_leaf=4, random_state=0),
        "tree-8": DecisionTreeRegressor(min_samples_leaf=8, random_state=0),
        "cart": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=0.05, random_state=0),
        "svr-poly": make_pipeline(StandardScaler(), SVR(kernel="poly", degree=2, coef0=1)),
        "svr-rbf": make_pipeline(StandardScaler(), SVR()),
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)),
    }[kind]


@pytest.mark.parametrize("kind", [kind for kind in REGRESSORS if kind != "monotone"])
def test_exports_predict_what_scikit_learn_does(kind):
    features, labels = sample(130)
    unseen, _ = sample(300, seed=1)
    theirs = scikit_learn(kind).fit(features, labels)
    if hasattr(theirs, "predict_proba"):
        expected = theirs.predict_proba(unseen)[:, 1]
    else:
        expected = theirs.predict(unseen).clip(0, 1)
    predicted = fit_regressor(kind, features, labels).predict(unseen)
    assert predicted == pytest.approx(expected, abs=1e-5)


def test_trees_round_like_scikit_learn_next_to_a_threshold():
    features, labels = np.repeat([[1.0], [2.0]], 4, axis=0), np.repeat([False, True], 4)
    near = np.array([[1.5], [1.5 + 1e-9], [1.5 + 1e-6]])
    expected = scikit_learn("tree-4").fit(features, labels).predict(near)
    predicted = fit_regressor("tree-4", features, labels).predict(near)
    assert predicted.tolist() == expected.tolist() == [0, 0, 1]


def test_support_vectors_finish_on_rows_that_make_libsvm_circle():
    features = 10 ** np.random.default_rng(14261).uniform(-12, -1, (24, 1))
    labels = np.arange(24) < 12
    roughly = scikit_learn("svr-poly").set_params(svr__tol=0.02).fit(features, labels)
    predicted = fit_regressor("svr-poly", features, labels).predict(features)
    assert predicted == pytest.approx(roughly.predict(features).clip(0, 1), abs=0.05)


@every_kind
def test_the_unit_of_a_feature_does_not_matter(kind):
    features, labels = sample(80)
    tiny = features * 2.0**-30
    expected = fit_regressor(kind, features, labels).predict(features)
    assert fit_regressor(kind, tiny, labels).predict(tiny) == pytest.approx(expected)


@pytest.mark.parametrize("penalty", [1e-4, 0.03, 5])
def test_monotone_reaches_the_optimum_of_a_general_solver(penalty):
    features, labels = sample(90)
    weights = np.random.default_rng(2).uniform(0, 3, 90)
    points = StandardScaler().fit_transform(features)

    def predict(parameters):
        return 1 / (1 + np.exp(-points @ parameters[:4] - parameters[4]))

    def objective(parameters):
        losses = -np.log(np.where(labels, predict(parameters), 1 - predict(parameters)))
        return np.average(losses, weights=weights) + penalty / 2 * (parameters[:4] ** 2).sum()

    best = minimize(objective, np.zeros(5), bounds=[(0, None)] * 4 + [(None, None)], tol=1e-13)
    model = fit_monotone(features, labels, penalty=penalty, weights=weights)
    assert model.predict(features) == pytest.approx(predict(best.x), abs=1e-4)
    assert model.weights.min() == model.weights[2] == 0


def test_monotone_copes_with_separable_duplicated_features_and_little_penalty():
    features = np.tile(np.linspace(-1, 1, 20)[:, None], 30)
    labels = features[:, 0] > 0
    scores = fit_monotone(features, labels, penalty=1e-8).predict(features)
    assert scores == pytest.approx(labels.astype(float), abs=0.01)


def test_monotone_ignores_a_class_without_weight():
    features, labels = sample(30)
    model = fit_monotone(features, labels, penalty=0.1, weights=labels.astype(float))
    assert not model.weights.any() and model.bias > 0


@every_kind
@pytest.mark.parametrize(("label", "expected"), [(True, 0.9), (False, 0.1)])
def test_one_class_gives_a_constant_short_of_certainty(kind, label, expected):
    features, _ = sample(8)
    model = fit_regressor(kind, features, np.full(8, label))
    assert model.predict(features) == pytest.approx(np.full(8, expected))


@every_kind
@pytest.mark.parametrize("columns", [0, 3])
def test_constant_features_give_even_odds_on_balanced_labels(kind, columns):
    model = fit_regressor(kind, np.full((30, columns), 0.1), np.arange(30) % 2 == 0)
    assert model.predict(np.full((2, columns), 7.0)) == pytest.approx([0.5, 0.5])


@every_kind
def test_two_rows_are_enough(kind):
    features = np.array([[0.0], [1.0]])
    low, high = fit_regressor(kind, features, np.array([False, True])).predict(features)
    assert 0 <= low <= 0.5 <= high <= 1


@every_kind
def test_fitting_is_deterministic_even_among_equal_features(kind):
    features, labels = sample(60)
    unseen = np.hstack([sample(60, seed=1)[0], sample(60, seed=2)[0]])
    first, second = (fit_regressor(kind, np.tile(features, 2), labels) for _ in range(2))
    assert first.predict(unseen).tolist() == second.predict(unseen).tolist()


def test_bad_input_is_refused():
    features, labels = sample(10)
    with pytest.raises(VerifierError, match=r"'forest'.*tree-4"):
        fit_regressor("forest", features, labels)
    with pytest.raises(VerifierError, match="NaN"):
        fit_regressor("cart", features * np.nan, labels)
    with pytest.raises(VerifierError, match="penalty"):
        fit_monotone(features, labels, penalty=0)
