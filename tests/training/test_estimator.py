from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

from tests.synthetic import labelled
from verifier import VerifierError
from verifier.estimator import VerifierClassifier
from verifier.training import estimator

PROBLEMS = labelled(0, 16, 60)
X = [(problem.known, problem.unknown) for problem, _ in PROBLEMS]
Y = [same for _, same in PROBLEMS]


def test_cross_val_score():
    assert cross_val_score(VerifierClassifier(), X, Y, cv=2, scoring="roc_auc").min() > 0.9


def test_a_clone_has_the_parameters_and_no_model():
    fitted = VerifierClassifier("frery14", random_state=3).fit(X, np.where(Y, "yes", "no"))
    assert set(fitted.predict(X)) == {"yes", "no"}
    assert fitted.predict_proba(X).sum(axis=1) == pytest.approx(1)
    fresh = clone(fitted)
    assert fresh.get_params() == {"recipe": "frery14", "adapt": False, "random_state": 3}
    with pytest.raises(NotFittedError):
        fresh.predict(X)


def test_a_dataframe_is_read_by_its_rows():
    table = pd.DataFrame(X, columns=["known", "unknown"], index=range(500, 500 + len(X)))
    table["same"] = Y
    fitted = VerifierClassifier().fit(table, table["same"])
    expected = VerifierClassifier().fit(X, Y).predict_proba(X[:4])
    for samples in (table[["unknown", "known"]], pd.DataFrame(X), pd.Series(X)):
        np.testing.assert_array_equal(fitted.predict_proba(samples[:4]), expected)


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (pd.DataFrame([["a", "b"], [None, "d"]]), "Sample 1 has (nan|None) in place of a text"),
        (pd.DataFrame([["a", "b", "c"]] * 2), "Sample 0 is not a pair"),
        (["ab", "cd"], "Sample 0 is not a pair"),
    ],
)
def test_a_bad_sample_is_named(samples, message):
    with pytest.raises(VerifierError, match=message):
        VerifierClassifier().fit(samples, [0, 1])


def test_any_random_state(monkeypatch):
    def fit_plans(plans, seed, _):
        return {plans[0].name: SimpleNamespace(model=seed)}

    monkeypatch.setattr(estimator, "fit_plans", fit_plans)

    def seed(random_state):
        return VerifierClassifier(random_state=random_state).fit(X, Y).model_

    assert [seed(7), seed(np.int64(7))] == [7, 7]
    for kind in (np.random.RandomState, np.random.default_rng):
        assert seed(kind(1)) == seed(kind(1)) != seed(kind(2))
    assert {type(seed(each)) for each in (None, np.int64(7), np.random.RandomState())} == {int}
