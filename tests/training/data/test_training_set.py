from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import labelled
from verifier.strategies.registry import strategy_from
from verifier.text.profile import Profile
from verifier.training.data import training_set
from verifier.training.data.dataset import Dataset
from verifier.training.data.plans import source_of
from verifier.training.recipes.loading import load_recipe

DATASET = Dataset.of([source_of("made-up", labelled(0, 12, 96))])
STRATEGY = strategy_from("similarity", {"view": "word:1"})


def prepared():
    dataset = training_set.profiled(DATASET)
    training = training_set.training_sets(dataset, load_recipe("quick"), seed=0)["frozen"]
    training.settle([STRATEGY])
    return training


def test_a_large_dataset_is_scored_in_pieces_with_the_same_features(monkeypatch):
    whole = prepared()
    monkeypatch.setattr(training_set, "_KEPT_PROFILES", 10)
    monkeypatch.setattr(training_set, "_PART_EXAMPLES", 5)
    pieces = prepared()
    expected, found = (
        dict(zip(each.examples, each.features(STRATEGY)[:, 0], strict=True))
        for each in (whole, pieces)
    )
    assert found == pytest.approx(expected)
    assert max(len(part.examples) for part in pieces.parts) <= 5
    assert not any(isinstance(example.case.unknown, Profile) for example in pieces.examples)
    assert not any("batch" in vars(part) for part in pieces.parts)

    searched = pieces.half(0, most=10)
    assert 10 <= len(searched.labels) < 15 < np.sum(pieces.halves == 0)
    assert len({part.reference for part in searched.parts}) == 2


def test_a_source_counts_by_its_weight_whatever_its_size():
    large = replace(source_of("large", labelled(50, 12, 72)), weight=0.25)
    dataset = Dataset.of([source_of("small", labelled(0, 8, 24)), large])
    training = training_set.training_sets(dataset, load_recipe("default"), seed=0)["frozen"]
    for source, weight in (("small", 1), ("large", 0.25)):
        for same in (True, False):
            rows = (training.sources == source) & (training.labels == same)
            assert training.weights[rows].sum() == pytest.approx(weight)
