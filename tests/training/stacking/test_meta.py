from dataclasses import replace

import numpy as np

from verifier.model.learner import Learner
from verifier.strategies.robust import Robust
from verifier.training.recipes.schema import load_recipe
from verifier.training.stacking.meta import Panel, pool


def test_the_meta_classifier_abstains_on_what_the_learners_say():
    # The mean is 0.7 throughout, and is wrong where the two learners that are used disagree.
    scores = np.array([[0.0, 0.7, 0.7], [0.0, 0.4, 1.0]] * 20)
    labels = np.tile([True, False], 20)
    learners = [Learner(Robust(min_count=n), None) for n in (1, 2, 3)]
    panel = Panel(learners, 0, scores, labels, np.ones(40), np.arange(40), load_recipe("moreau15"))
    combination, rule = panel.fit(
        {"combiner": "mean", "abstention": "classifier", "learner-0": False}
    )
    ensemble = replace(pool([(learners, combination)]), abstention=rule, abstains_by_learners=True)
    assert ensemble.answers(scores[:2, 1:], np.ones(2)).tolist() == [0.7, 0.5]
