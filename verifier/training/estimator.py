"""A recipe behind scikit-learn's interface."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from verifier.answering.run import as_case
from verifier.corpus import Problem, check_text
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.training.bundling import answer_cases
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import source_of
from verifier.training.fitting import fit
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import load_recipe

Pair = tuple[str | Sequence[str], str]


class VerifierClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Each sample is (known text or texts, unknown text). The greater class is "same author".

    Random folds flatter where texts recur across samples: pass `groups` to keep authors apart.
    """

    def __init__(self, recipe: str = "quick", adapt: bool = False, random_state: int = 0) -> None:
        self.recipe = recipe
        self.adapt = adapt
        self.random_state = random_state

    def fit(self, X: Iterable[Pair], y: Sequence[Any]) -> Self:
        problems = list(_problems(X))
        self.classes_, labels = np.unique(y, return_inverse=True)
        if len(self.classes_) != 2 or len(labels) != len(problems):
            raise VerifierError("y needs a label for each sample, and exactly two classes.")
        source = source_of("samples", list(zip(problems, map(bool, labels), strict=True)))
        recipe = load_recipe(self.recipe)
        self.model_ = fit(Dataset.of([source]), recipe, self.random_state, Runner()).model
        return self

    def predict_proba(self, X: Iterable[Pair]) -> Floats:
        check_is_fitted(self)
        cases = [as_case(problem.known, problem.unknown) for problem in _problems(X)]
        same = answer_cases(self.model_, cases, self.adapt)
        return np.column_stack([1 - same, same])

    def predict(self, X: Iterable[Pair]) -> Any:
        is_same = self.predict_proba(X)[:, 1] > 0.5
        return self.classes_[is_same.astype(int)]


def _problems(samples: Iterable[Pair]) -> Iterator[Problem]:
    for number, (known, unknown) in enumerate(samples):
        name = f"A text of sample {number}"
        texts = [known] if isinstance(known, str) else list(known) or [""]
        yield Problem(
            str(number), tuple(check_text(t, name) for t in texts), check_text(unknown, name)
        )
