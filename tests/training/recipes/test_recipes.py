import json
from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import case, labelled
from verifier import VerifierError
from verifier.evaluation.metrics import auc
from verifier.model.bundle import Bundle, store
from verifier.strategies.batch import Batch
from verifier.training.bundling import answer_cases
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import source_of
from verifier.training.fitting import fit
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import FOLDER, load_recipe
from verifier.training.search.genetic import Search, Stage
from verifier.training.stacking import outer_folds as stacking
from verifier.training.stacking.meta import Panel

DATASET = Dataset.of([source_of("made-up", labelled(0, 20, 80))])
NEW = labelled(100, 10, 30)
NEW_CASES = [case(problem.known, problem.unknown) for problem, _ in NEW]
BRIEF = Search((Stage(3, 2, max_generations=1),), keep=2, finalists=2, final_repeats=1)


def brief(name):
    recipe = load_recipe(name)
    if not recipe.tuning:
        return recipe
    tuning, meta = replace(recipe.tuning, search=BRIEF), replace(recipe.meta, search=BRIEF)
    return replace(recipe, tuning=tuning, meta=meta)


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.toml")))
def test_every_recipe_learns_and_survives_storage(name, tmp_path):
    fitted = fit(DATASET, brief(name), 0, Runner())
    answers = answer_cases(fitted.model, NEW_CASES, adapt=False)
    assert auc(np.array([same for _, same in NEW]), answers) > 0.8
    store(tmp_path, "general", fitted.model, None, json.loads(json.dumps(fitted.figures)))
    stored = Bundle.open(tmp_path).model("general")
    np.testing.assert_allclose(answer_cases(stored, NEW_CASES, adapt=False), answers)


def test_the_meta_search_sees_a_quarter_that_no_learner_was_fitted_on(monkeypatch):
    searched, fitted_on = [], []
    search, fit_learner = Panel.search, stacking.Candidate.fit
    folds = stacking._fold_panels

    def spy_folds(training, *others):
        with monkeypatch.context() as inner:
            inner.setattr(
                stacking.Candidate,
                "fit",
                lambda self, x, y: fitted_on.append(len(y)) or fit_learner(self, x, y),
            )
            panels = folds(training, *others)
        searched.append(training)
        return panels

    monkeypatch.setattr(stacking, "_fold_panels", spy_folds)
    monkeypatch.setattr(Panel, "search", lambda p, seed: searched.append(p) or search(p, seed))
    recipe = brief("moreau15")
    recipe = replace(
        recipe, tuning=replace(recipe.tuning, strategies=recipe.tuning.strategies[-1:])
    )
    figures = fit(DATASET, recipe, 0, Runner()).figures

    training, *panels = searched
    assert set(fitted_on) == set(np.bincount(training.halves))
    for half, panel in enumerate(panels):
        assert set(panel.groups).isdisjoint(training.groups[training.halves == half])
        assert 0.1 < len(panel.labels) / len(training.labels) < 0.4
    assert figures["selection"].keys() == {"meta_test", "whole_corpus"}


def test_the_general_model_is_monotone_and_doubts_short_texts(models):
    model = Bundle.open(models / "english").model("general")
    ensemble = model.ensemble("frozen")
    assert all(each.strategy.monotone for each in ensemble.learners)
    assert all((each.regressor.weights > 0).all() for each in ensemble.learners)
    assert min(min(each.weights) for each in ensemble.combinations) >= 0
    scores = ensemble.scores(Batch(NEW_CASES, model.reference))
    short, long = (ensemble.log_odds(scores, np.full(len(scores), n)) for n in (30, 3000))
    assert (np.sign(short) == np.sign(long)).all()
    assert (np.abs(short) < np.abs(long)).all()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[[fixed]\n", "line 1"),
        ("# nothing", "no learners"),
        ('[[fixed]]\nstrategy = "magic"', "'magic' is not one of the strategies"),
        ('[[fixed]]\nstrategy = "robust"\ngenes.veiw = "char:3"', "'veiw' is not a gene"),
        ('[[fixed]]\nstrategy = "impostors"\ngenes.rounds = 0', "rounds of impostors cannot be 0"),
        ('[[fixed]]\nstrategy = "robust"\ngenes.view = "letters"', "'letters' is not a view"),
        ('mode = ["frozen"]', "mode: Unexpected"),
        ('modes = "frozen"', "modes: Input should be a valid array"),
        ('modes = ["thawed"]', "modes.0: 'thawed' is not one of: frozen"),
        ("[meta]\npenalty = nan\ncalibrate = 1", "meta.penalty: .*; meta.calibrate: "),
        ("[tuning]\nstrategies = []", "tuning.search: Field required"),
    ],
)
def test_a_faulty_recipe_is_named_with_its_fault(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(VerifierError, match=rf"mine\.toml.*{complaint}"):
        load_recipe(tmp_path / "mine.toml")


def test_a_recipe_saved_on_windows_is_the_same(tmp_path):
    text = "\ufeff" + (FOLDER / "default.toml").read_text().replace("\n", "\r\n")
    (tmp_path / "default.toml").write_bytes(text.encode())
    assert load_recipe(tmp_path / "default.toml") == load_recipe("default")
