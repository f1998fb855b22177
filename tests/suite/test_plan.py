from tests import synthetic
from verifier.suite.plan import Suite


def test_a_corpus_that_is_answered_takes_its_authors_out_of_the_one_trained_on(tmp_path):
    synthetic.corpus(tmp_path / "pan14-training", 0, 16, language="greek", genre="articles")
    synthetic.corpus(tmp_path / "pan15-training", 12, 12, language="greek")
    trials = Suite(tmp_path).trials("cross-corpus", 3, seed=0)
    assert trials.keys() == {"GR to el15", "el15 to GR"}
    for (trial,) in trials.values():
        assert trial.train.examples
        assert set(trial.train.documents).isdisjoint(trial.test.documents)


def test_only_the_novels_are_left_unthinned(tmp_path):
    for genre in ("essays", "novels"):
        synthetic.corpus(tmp_path / f"pan14-training-{genre}", 0, 4, 8, genre=genre)
    thinning = {
        label: {strategy.thin for each in plan.recipe.fixed for strategy in each.strategies()}
        for label, plan in Suite(tmp_path).genre_plans().items()
    }
    assert thinning == {"EE": {0.75}, "EN": {0}}
