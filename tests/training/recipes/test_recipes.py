import json
import re
from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import case, labelled
from verifier import VerifierError, train
from verifier.model.bundle import Bundle, store
from verifier.ratios.metrics import auc
from verifier.strategies.batch import Batch
from verifier.strategies.registry import strategy_from
from verifier.training.bundling import answer_cases
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import source_of
from verifier.training.fitting import fit
from verifier.training.parallel.runner import Runner
from verifier.training.recipes import loading, schema
from verifier.training.recipes.loading import BUILT_IN, FOLDER, in_language, load_recipe
from verifier.training.search.genetic import Search, Stage
from verifier.training.stacking import outer_folds as stacking
from verifier.training.stacking.meta import MetaProblem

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


def test_moreau15_plus_keeps_the_papers_protocol():
    paper, ours = load_recipe("moreau15"), load_recipe("moreau15-plus")
    assert ours.tuning.search == paper.tuning.search
    assert (ours.meta.protocol, ours.meta.search.stages) == ("select", paper.meta.search.stages)
    assert any(name.startswith("starred") for name in searched_views(ours, False))


def test_the_default_stacks_both_families_and_drops_no_learner_for_its_score():
    recipe = load_recipe("default")
    recipe = replace(recipe, modes=("frozen",), tuning=replace(recipe.tuning, search=BRIEF))
    ensemble = fit(DATASET, recipe, 0, Runner()).model.ensemble("frozen")
    used = {learner.strategy for learner in ensemble.learners}
    assert {each.name for each in used} >= {"impostors", "fine-grained", "similarity", "contrast"}
    assert len(used & {*recipe.strategies("frozen")}) > 0.9 * len(recipe.strategies("frozen"))


def test_the_best_meta_models_of_both_folds_are_averaged_and_shown(cli, training_corpus, tmp_path):
    (tmp_path / "mine.toml").write_text(
        """base = "moreau15"
        taggers = {}
        tuning.strategies = [{ strategy = "fine-grained", genes.views = [["char:4"]] }]
        tuning.search = { stages = [{ population = 6, folds = 2, max_generations = 1 }], keep = 4 }
        meta.search = { stages = [{ population = 8, folds = 2, max_generations = 1 }], keep = 3 }"""
    )
    (folder,) = train(training_corpus, tmp_path / "models", recipe=tmp_path / "mine.toml", jobs=1)
    bundle = Bundle.open(folder)
    model = bundle.model(*bundle.entries)
    assert len(model.ensemble("frozen").combinations) == 6
    assert model.reference.table("char:4").counts.shape[1] == 1000
    shown = cli("inspect", folder).out
    assert re.search(r"Meta-combination 6: the (mean|median|geometric mean) of learners \d", shown)
    assert shown.count("reference_share=") == len(model.ensemble("frozen").learners)


@pytest.mark.parametrize(
    "name", sorted({*BUILT_IN} - {"moreau15-plus", "unthinned", "general", "style", "other"})
)
def test_every_recipe_learns_and_survives_storage(name, tmp_path):
    fitted = fit(DATASET, brief(name), 0, Runner())
    answers = answer_cases(fitted.model, NEW_CASES, adapt=False)
    assert auc(np.array([same for _, same in NEW]), answers) > 0.8
    store(tmp_path, "general", fitted.model, None, json.loads(json.dumps(fitted.figures)))
    stored = Bundle.open(tmp_path).model("general")
    np.testing.assert_allclose(answer_cases(stored, NEW_CASES, adapt=False), answers)


def test_the_meta_search_sees_a_quarter_that_no_learner_was_fitted_on(monkeypatch):
    searched, fitted_on = [], []
    search, fit_learner = MetaProblem.search, stacking.Configuration.fit
    folds = stacking._two_folds

    def spy_folds(training, *others):
        with monkeypatch.context() as inner:
            inner.setattr(
                stacking.Configuration,
                "fit",
                lambda self, x, y: fitted_on.append(len(y)) or fit_learner(self, x, y),
            )
            panels = folds(training, *others)
        searched.append(training)
        return panels

    monkeypatch.setattr(stacking, "_two_folds", spy_folds)
    monkeypatch.setattr(
        MetaProblem, "search", lambda p, seed: searched.append(p) or search(p, seed)
    )
    recipe = brief("moreau15")
    recipe = replace(
        recipe,
        tuning=replace(recipe.tuning, strategies=recipe.tuning.strategies[-1:]),
        meta=replace(recipe.meta, protocol="select"),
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
    short, long = (ensemble.log10_lr(scores, np.full(len(scores), n)) for n in (30, 3000))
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
        ('base = "mine"', "the base 'mine' is not one of"),
        ('base = "general"\nresources = []', "learners need resources"),
        ('base = "general"\nmodes = ["cohort-free"]', "needs .calibration.cohort-free"),
        ('base = "general"\nmeta.penalty = 1.0', "takes no tagger"),
        ('base = "general"\ndomains.augmentations = ["x"]', "'x' is not one of: long s"),
        ('base = "general"\ncalibration.frozen.bounds = [1, 2]', "bounds.0"),
        ('base = "other"\ncalibration.adapted = {bounds=[-1,1], conditions.gaps=["x"]}', "spaces"),
        ('base = "quick"\ndomains.folds = 3', r"needs \[calibration.frozen"),
        ("[tuning]\nstrategies = []", "tuning.search: Field required"),
    ],
)
def test_a_faulty_recipe_is_named_with_its_fault(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(VerifierError, match=rf"mine\.toml.*{complaint}"):
        load_recipe(tmp_path / "mine.toml")


def test_a_recipe_changes_only_what_it_says_of_its_base(tmp_path):
    (tmp_path / "mine.toml").write_text('base = "general"\ndomains.folds = 3')
    base = load_recipe("general")
    expected = replace(base, name="mine", domains=replace(base.domains, folds=3))
    assert load_recipe(tmp_path / "mine.toml") == expected


def test_a_recipe_saved_on_windows_is_the_same(tmp_path):
    text = "\ufeff" + (FOLDER / "default.toml").read_text().replace("\n", "\r\n")
    (tmp_path / "default.toml").write_bytes(text.encode())
    assert load_recipe(tmp_path / "default.toml") == load_recipe("default")


def searched_views(recipe, is_tagged):
    spaces = (each.space(recipe.tuning.views, is_tagged) for each in recipe.tuning.strategies)
    return {
        name
        for space in spaces
        for genes in space
        for names in (genes.get("view", ()), *genes.get("views", ()))
        for name in names
    }


def test_moreau15_searches_the_papers_views_and_none_of_ours():
    recipe = load_recipe("moreau15")
    tagged, untagged = searched_views(recipe, True), searched_views(recipe, False)
    families = "char word skip masked50 masked100 masked200 case length ttr pos"
    assert {name.split(":")[0] for name in tagged} == set(families.split())
    assert tagged - untagged == {name for name in tagged if re.match("pos:|skip:.*t", name)}


@pytest.mark.parametrize(
    ("language", "is_installed", "tagger", "told"),
    [
        ("dutch", True, "nl_core_news_sm", ["tagging with"]),
        ("dutch", False, None, ["spacy download nl_core_news_sm"]),
        ("greek", True, None, []),
    ],
)
def test_a_language_gets_its_tagger_or_a_notice(monkeypatch, language, is_installed, tagger, told):
    monkeypatch.setattr(loading, "find_spec", lambda name: is_installed)
    messages = []
    assert in_language(load_recipe("moreau15"), language, messages.append).tagger == tagger
    assert all(part in message for part, message in zip(told, messages, strict=True))


def test_best_only_keeps_the_one_that_cross_validates_best():
    # Nothing occurs this often, so the first and last learner see empty texts.
    genes = {"view": "word:1", "min_count": [900, 1, 901]}
    fixed = schema.Fixed("robust", genes, "logistic", best_only=True)
    fitted = fit(DATASET, schema.Recipe("mine", fixed=(fixed,)), 0, Runner())
    (learner,) = fitted.model.ensemble("frozen").learners
    assert learner.strategy == strategy_from("robust", {"view": "word:1"})
    assert fitted.figures["evaluations"] == 3


def test_each_ablation_lacks_what_it_says():
    recipe = schema.Recipe(
        "mine",
        fixed=(schema.Fixed("similarity", {"view": "word:1"}),),
        tuning=schema.Tuning((schema.Searched("robust"), schema.Searched("divergence")), BRIEF),
        meta=schema.Meta(combiners=("mean",)),
    )
    ablated = fit(DATASET, recipe, 0, Runner(), ablate=True).ablated
    assert {name: {e.strategy.name for e in each.learners} for name, each in ablated.items()} == {
        "no search": {"similarity"},
        "no paper strategies": {"similarity", "divergence"},
        "none of ours": {"robust"},
    }
