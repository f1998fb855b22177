from dataclasses import replace

import numpy as np
import pytest

from verifier.model.learner import Learner
from verifier.ratios.logistic import sigmoid
from verifier.strategies.robust import Robust
from verifier.training.recipes.loading import load_recipe
from verifier.training.recipes.schema import Meta
from verifier.training.stacking.meta import MetaProblem, pool


def test_the_meta_classifier_abstains_on_what_the_learners_say():
    # The mean is 0.7 throughout, and is wrong where the two learners that are used disagree.
    scores = np.array([[0.0, 0.7, 0.7], [0.0, 0.4, 1.0]] * 20)
    labels = np.tile([True, False], 20)
    learners = [Learner(Robust(min_count=n), None) for n in (1, 2, 3)]
    panel = MetaProblem(
        learners, 0, scores, labels, np.ones(40), np.arange(40), load_recipe("moreau15-plus")
    )
    combination, rule = panel.fit(
        {"combiner": "mean", "abstention": "classifier", "learner-0": False}
    )
    ensemble = replace(pool([(learners, combination)]), abstention=rule, abstains_by_learners=True)
    assert ensemble.answers(scores[:2, 1:], np.ones(2)).tolist() == [0.7, 0.5]


@pytest.mark.parametrize(
    ("least_share", "kept"), [(0, [1, 1, 1, 1]), (0.2, [1, 0, 1, 1]), (0.9, [1, 0, 0, 0])]
)
def test_a_view_with_too_little_weight_goes_with_all_its_learners(least_share, kept):
    # The weights come out near 4 : 1 : 1 : 1, and the last two learners have one view.
    labels = np.arange(2000) % 2 == 0
    noise = np.random.default_rng(0).normal(size=(2000, 4))
    scores = sigmoid(noise + labels[:, None] * np.array([1.6, 0.4, 0.4, 0.4]))
    learners = [Learner(Robust(view=f"char:{n}"), None) for n in (2, 3, 4, 4)]
    recipe = replace(load_recipe("quick"), meta=Meta(penalty=0.01, least_share=least_share))
    panel = MetaProblem(learners, 4, scores, labels, np.ones(2000), np.arange(2000), recipe)
    assert np.sign(panel.combination({"combiner": "logistic"}).weights).tolist() == kept
