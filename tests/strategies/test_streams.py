"""No newly trained model draws from `Generator`, whose numbers may change with numpy."""

import numpy as np
import pytest

from tests.synthetic import case, write
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.registry import STRATEGIES, strategy_from
from verifier.strategies.streams import Stable
from verifier.text.document import Document
from verifier.training.recipes.schema import Fixed, Searched


@pytest.mark.parametrize("name", ["impostors", "universum"])
def test_what_a_recipe_trains_needs_no_generator(name, monkeypatch):
    strategies = [*Fixed(name, {"view": "word:1"}).strategies()] + [
        strategy_from(name, {gene: values[-1] for gene, values in genes.items()})
        for genes in Searched(name, {"view": "word:1"}).space((), False)
    ]
    reference = Reference.of(Document(write(n, 0)) for n in range(5, 20)).tabulate(["word:1"])
    batch = Batch([case(write(0, 0), write(0, 1))], reference)
    monkeypatch.delattr(np.random, "default_rng")
    assert all(strategy.features(batch).any() for strategy in strategies)
    with pytest.raises(AttributeError, match="default_rng"):
        STRATEGIES[name](view="word:1").features(batch)


def test_a_stable_split_has_the_shares_and_loses_nothing():
    counts, shares = np.array([0, 1, 50]), [0.2, 0.3, 0.1, 0]
    parts = Stable(2**63 + 1).multinomial(counts, shares, (2000, 3))
    assert (parts.sum(axis=2) == counts).all()
    assert parts[:, 2].mean(axis=0) == pytest.approx([10, 15, 5, 20], abs=0.3)


def test_a_stable_shuffle_treats_each_column_apart():
    values = np.tile(np.arange(20.0)[:, None], 2)
    shuffled = Stable(0).permuted(values, axis=0)
    assert (np.sort(shuffled, axis=0) == values).all()
    assert (shuffled[:, 0] != shuffled[:, 1]).any()
