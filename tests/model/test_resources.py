import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from tests.synthetic import case
from verifier import VerifierError
from verifier.case.scorer import Scorer
from verifier.model import encoding
from verifier.model.bundle import Bundle, store
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.model.model import FROZEN, Model
from verifier.model.regressors import Logistic
from verifier.reference import Reference
from verifier.strategies.protocol import Strategy
from verifier.strategies.registry import STRATEGIES

FIXTURES = Path(__file__).parents[1] / "fixtures"


@dataclass(frozen=True, eq=False)
class Odds:
    values: np.ndarray


@dataclass(frozen=True)
class Fitted(Strategy):
    name = "fitted"
    space = ()
    resources = ("odds",)

    def features(self, batch):
        return np.full((len(batch), 1), np.log(batch.resource("odds").values[0]))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(STRATEGIES, "fitted", Fitted)
    monkeypatch.setitem(encoding._TYPES, "odds", Odds)


def model(odds):
    learner = Learner(Fitted(), Logistic(np.ones(1), 0.0))
    ensemble = Ensemble((learner,), (Combination("mean", (1.0,)),))
    return Model(Reference.of([]), {FROZEN: ensemble}, resources={"odds": Odds(np.array([odds]))})


def answer(folder, genre):
    return Scorer(Bundle.open(folder).model(genre)).score([case("a", "b")]).answers[0]


def test_a_resource_is_stored_once_and_as_long_as_a_model_names_it(tmp_path):
    for genre in ("essays", "plays"):
        store(tmp_path, genre, model(3), None, {})
    bundle = Bundle.open(tmp_path)
    assert bundle.model("essays").resources["odds"] is bundle.model("plays").resources["odds"]
    (first,) = tmp_path.glob("odds-*")
    store(tmp_path, "plays", model(4), None, {})
    assert [answer(tmp_path, "essays"), answer(tmp_path, "plays")] == pytest.approx([0.75, 0.8])
    store(tmp_path, "essays", model(4), None, {})
    (last,) = tmp_path.glob("odds-*")
    assert last != first


def test_a_resource_is_read_and_checked_when_first_needed(tmp_path):
    store(tmp_path, "essays", model(3), None, {})
    (path,) = tmp_path.glob("odds-*")
    path.write_bytes(path.read_bytes()[:-1])
    assert list(Bundle.open(tmp_path).model("essays").resources) == ["odds"]
    with pytest.raises(VerifierError, match=f"{path.name} is truncated"):
        answer(tmp_path, "essays")


def test_a_model_without_its_resource_is_neither_stored_nor_scored(tmp_path):
    lacking = replace(model(3), resources={})
    with pytest.raises(VerifierError, match="odds"):
        store(tmp_path, "essays", lacking, None, {})
    with pytest.raises(VerifierError, match="odds"):
        Scorer(lacking).score([case("a", "b")])


@pytest.mark.parametrize("number", [1, 2])
def test_storing_into_an_earlier_format_keeps_its_answers(number, tmp_path):
    folder = shutil.copytree(FIXTURES / f"format-{number}/english", tmp_path / "english")
    before = answer(folder, "notes")
    store(folder, "essays", model(3), None, {})
    assert answer(folder, "notes") == before
    assert Bundle.open(folder).entries["notes"]["model"]["normalisation"] == "spacing"


def test_the_resource_of_format_2_opens():
    pool = Bundle.open(FIXTURES / "format-2/english").model("notes").resources["pool"]
    assert pool.counts.tolist() == [[1, 2], [3, 4]]
