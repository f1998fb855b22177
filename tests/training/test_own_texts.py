"""`train` and `validate` on a user's collections, with the recipes of the shipped models."""

import json

import numpy as np
import pytest

from tests import synthetic
from verifier import train
from verifier.model.bundle import Bundle
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.metrics import auc
from verifier.training.bundling import answer_cases, fit_plans
from verifier.training.by_domain import cross_validation
from verifier.training.data.plans import ModelPlan
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.loading import load_recipe

pytestmark = pytest.mark.usefixtures("small_domains")
NEW = synthetic.labelled(100, 10, 30)


def new_auc(model):
    cases = [synthetic.case(problem.known, problem.unknown) for problem, _ in NEW]
    return auc(np.array([same for _, same in NEW]), answer_cases(model, cases, adapt=False))


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    return synthetic.collection(tmp_path_factory.mktemp("own") / "notes", 0, 16)


def test_two_collections_give_the_shipped_kind_of_model(cli, notes, tmp_path):
    mail = synthetic.collection(tmp_path / "mail", 20, 12, kind=1)
    result = cli("train", "--recipe", "general", "-i", notes, "-i", mail, "-o", tmp_path, "-j", 1)
    assert result.out == f"{tmp_path / 'english'}\n"
    model = Bundle.open(tmp_path / "english").model("general")
    assert model.resources["background"].spaces
    for mode, bound in (("frozen", 2.5), ("adapted", 4)):
        ensemble = model.ensembles[mode]
        assert isinstance(ensemble.calibrator, ConditionCalibrator)
        assert (ensemble.bounds.low, ensemble.bounds.high) == (-bound, bound)
        assert "kinds that were left out" in ensemble.validation.basis
    assert new_auc(model) > 0.9
    assert "Recipe: general" in cli("inspect", tmp_path / "english").out


@pytest.mark.parametrize(("recipe", "genre"), [("style", "style"), ("other", "general")])
def test_one_labelled_corpus_leaves_authors_out(training_corpus, tmp_path, recipe, genre):
    (bundle,) = train(training_corpus, tmp_path, recipe=recipe, jobs=1)
    model = Bundle.open(bundle).model(genre)
    assert "from authors that were left out" in model.ensemble("adapted").validation.basis
    assert new_auc(model) > 0.8


@pytest.mark.parametrize("recipe", ["general", "quick"])
def test_a_table_of_the_same_texts_under_other_names_gives_the_same_model(notes, tmp_path, recipe):
    paths = sorted(notes.glob("*/*"), reverse=True)
    rows = ({"author": f"x{p.parent.name[::-1]}", "text": p.read_text()} for p in paths)
    (table := tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    first, second = (
        Bundle.open(*train(path, tmp_path / str(n), recipe=recipe, jobs=1))
        for n, path in enumerate((notes, table))
    )
    assert first.entries == second.entries
    assert new_auc(first.model("general")) > 0.9


def test_general_and_style_share_their_background_models(monkeypatch):
    fitted, fit = [], cross_validation.fit_background
    monkeypatch.setattr(cross_validation, "fit_background", lambda *a: fitted.append(a) or fit(*a))
    sources = (synthetic.domain(),)
    plans = [ModelPlan("english", n, load_recipe(n), sources) for n in ("general", "style")]
    fit_plans(plans, 0, Runner())
    assert [len(own[0].authors) for own, _ in fitted] == [8, 8, 16]


def test_validate_says_that_authors_were_left_out(cli, notes):
    result = cli("validate", "--recipe", "other", "-i", notes, "-j", 1)
    assert "new authors of familiar kinds" in result.out and "new kinds" not in result.out


@pytest.mark.parametrize("recipe", ["general", "other", "default"])
def test_too_few_authors_are_refused(cli, tmp_path, recipe):
    few = synthetic.collection(tmp_path / "few", 0, 3)
    result = cli("train", "--recipe", recipe, "-i", few, "-o", tmp_path / "models", "-j", 1)
    assert (result.code, "too few authors" in result.err) == (2, True)


def test_a_collection_that_is_given_twice_cannot_validate_itself(cli, notes, tmp_path):
    result = cli("train", "--recipe", "general", "-i", notes, "-i", notes, "-o", tmp_path)
    assert "the same texts as another input" in result.err
