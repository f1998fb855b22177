import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score

from tests.synthetic import labelled
from verifier.estimator import VerifierClassifier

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
