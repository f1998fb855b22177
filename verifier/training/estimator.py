"""A recipe behind scikit-learn's interface."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, check_random_state

from verifier.corpus import Problem, check_text
from verifier.model.model import GENERAL
from verifier.strategies.batch import Case
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.progress import unheard
from verifier.text.document import Document
from verifier.training.bundling import answer_cases, fit_plans
from verifier.training.data.plans import ModelPlan, source_of
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.loading import load_recipe

Pair = tuple[str | Sequence[str], str]
RandomState = int | np.random.RandomState | np.random.Generator | None
_COLUMNS = ["known", "unknown"]


class VerifierClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Each sample is (known text or texts, unknown text). The greater class is "same author".

    A DataFrame has those two columns in that order, or names them `known` and `unknown`.
    Random folds flatter where texts recur across samples: pass `groups` to keep authors apart.
    """

    def __init__(
        self, recipe: str = "quick", adapt: bool = False, random_state: RandomState = 0
    ) -> None:
        self.recipe = recipe
        self.adapt = adapt
        self.random_state = random_state

    def fit(self, X: Iterable[Pair], y: Sequence[Any]) -> Self:
        problems = list(_problems(X))
        self.classes_, labels = np.unique(np.ravel(y), return_inverse=True)
        if len(self.classes_) != 2 or len(labels) != len(problems):
            raise VerifierError("y needs a label for each sample, and exactly two classes.")
        source = source_of("samples", list(zip(problems, map(bool, labels), strict=True)))
        plan = ModelPlan("samples", GENERAL, load_recipe(self.recipe), (source,)).ready(unheard)
        self.model_ = fit_plans([plan], _seed(self.random_state), Runner())[plan.name].model
        return self

    def predict_proba(self, X: Iterable[Pair]) -> Floats:
        check_is_fitted(self)
        cases = [Case.of(map(Document, p.known), Document(p.unknown)) for p in _problems(X)]
        same = answer_cases(self.model_, cases, self.adapt)
        return np.column_stack([1 - same, same])

    def predict(self, X: Iterable[Pair]) -> Any:
        is_same = self.predict_proba(X)[:, 1] > 0.5
        return self.classes_[is_same.astype(int)]


def _seed(random_state: RandomState) -> int:
    """An integer means what `--seed` means. Anything else is drawn from, as scikit-learn does."""
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    if isinstance(random_state, Integral) and int(random_state) >= 0:
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def _problems(samples: Any) -> Iterator[Problem]:
    for number, sample in enumerate(_rows(samples)):
        match list(sample) if _is_series(sample) else None:
            case [known, unknown]:
                texts = (list(known) or [""]) if _is_series(known) else [known]
                *checked, last = (_text(each, number) for each in (*texts, unknown))
                yield Problem(str(number), tuple(checked), last)
            case _:
                raise VerifierError(
                    f"Sample {number} is not a pair of the known text or texts and the unknown "
                    "text. In a table of more columns, name those two `known` and `unknown`."
                )


def _rows(samples: Any) -> Iterable[Any]:
    """Iterating over a DataFrame itself would give the names of its columns."""
    if not hasattr(samples, "columns"):
        return list(samples)
    named = set(_COLUMNS) <= set(samples.columns)
    return list(np.asarray(samples[_COLUMNS] if named else samples))


def _is_series(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _text(value: object, number: int) -> str:
    if not isinstance(value, str):
        raise VerifierError(f"Sample {number} has {value!r:.40} in place of a text.")
    return check_text(str(value), f"A text of sample {number}")
