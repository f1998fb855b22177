"""What the shipped bundles must hold, and a fault that their training must not bring back."""

import numpy as np
import pytest

from verifier.model.bundle import Bundle, find_bundles, models_folder
from verifier.model.systems import SYSTEMS, find_systems
from verifier.suite.catalogue import TASKS
from verifier.suite.companions import find_companions
from verifier.training.ablation import PAPER_STRATEGIES
from verifier.training.bundling import answer_cases
from verifier.training.data.dataset import Dataset
from verifier.training.data.recombination import balanced
from verifier.training.recipes.loading import load_recipe


def shipped(task, models=None):
    bundle = Bundle.open(find_bundles(models)[task.language])
    learners = bundle.model(task.genre).ensemble("frozen").learners
    return bundle.entries[task.genre], {learner.strategy.name for learner in learners}


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.label)
def test_each_corpus_has_its_papers_system_and_a_default_of_both_families(task):
    (system,) = (name for name, year in SYSTEMS.items() if year == task.year)
    entry, strategies = shipped(task, find_systems(None)[system])
    assert entry["recipe"]["name"] == system and strategies <= PAPER_STRATEGIES
    if tuning := load_recipe(system).tuning:
        stages = entry["recipe"]["tuning"]["search"]["stages"]
        assert stages == [vars(stage) for stage in tuning.search.stages]
    _, strategies = shipped(task)
    assert strategies & PAPER_STRATEGIES and strategies - PAPER_STRATEGIES


def test_all_the_models_are_under_60_mb():
    assert sum(path.stat().st_size for path in models_folder(None).rglob("*")) < 60e6


def test_long_extracts_by_two_novelists_are_seldom_taken_for_one(pan_data):
    if not (source := find_companions(pan_data).get("long novels")):
        pytest.skip("needs domains/english-novels.jsonl under PAN_DATA")
    dataset = Dataset.of([source])
    examples = balanced(dataset, dataset, np.random.default_rng(0)).examples
    model = Bundle.open(find_bundles(None)["english"]).model("novels")
    said = answer_cases(model, [each.case for each in examples], adapt=False) > 0.5
    same = np.array([each.same for each in examples])
    assert said[~same].mean() < 0.25 and said[same].mean() > 0.75
