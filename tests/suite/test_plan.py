import json

from tests import synthetic
from verifier.suite.plan import Suite, general_plans


def test_a_corpus_that_is_answered_takes_its_authors_out_of_the_one_trained_on(tmp_path):
    synthetic.corpus(tmp_path / "pan14-training", 0, 16, language="greek", genre="articles")
    synthetic.corpus(tmp_path / "pan15-training", 12, 12, language="greek")
    trials = Suite(tmp_path, "default", print).hold_outs("cross-corpus", 3, seed=0)
    assert trials.keys() == {"GR to el15", "el15 to GR"}
    for (trial,) in trials.values():
        assert trial.train.examples
        assert set(trial.train.documents).isdisjoint(trial.test.documents)


def test_the_novels_are_thinned_most(tmp_path):
    for genre in ("essays", "novels"):
        synthetic.corpus(tmp_path / f"pan14-training-{genre}", 0, 4, 8, genre=genre)
    thinning = {
        label: {strategy.thin for each in plan.recipe.fixed for strategy in each.strategies()}
        for label, plan in Suite(tmp_path, "default", print).plans.items()
    }
    assert thinning == {"EE": {0.99}, "EN": {0.4}}


def test_a_papers_system_has_the_corpora_of_its_year_and_no_tagger(tmp_path):
    synthetic.corpus(tmp_path / "pan14-training", 0, 4, 8, language="greek", genre="articles")
    synthetic.corpus(tmp_path / "pan15-training", 4, 4, 8, language="greek")
    suite = Suite(tmp_path, "default", print)
    (moreau,), (frery,) = suite.system_plans("moreau15"), suite.system_plans("frery14")
    assert [each.name for each in moreau.all_sources] == ["el15", "GR"]
    assert [each.name for each in frery.all_sources] == ["GR"]
    assert (moreau.recipe.name, moreau.recipe.taggers) == ("moreau15", {})


def test_sets_that_share_writers_are_one_kind_and_other_languages_are_companions(tmp_path):
    synthetic.corpus(tmp_path / "pan14-training", 0, 4, 8, genre="novels")
    (tmp_path / "domains").mkdir()
    for n, name in enumerate(("dutch-books", "spanish-american-novels", "czech-novels")):
        rows = ({"author": a, "text": synthetic.write(a, n, 30)} for a in range(2))
        (tmp_path / f"domains/{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    plans = {plan.name: plan for plan in general_plans(tmp_path, print)}
    assert [each.kind for each in plans.pop("other/general").sources] == ["novels"] * 3
    assert plans.keys() == {f"{a}/{b}" for a in ("dutch", "spanish") for b in ("general", "style")}
    assert [each.name for each in plans["dutch/style"].companions] == ["spanish-american-novels"]
