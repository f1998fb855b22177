"""A masked cohort text cannot move a feature, but through the statistics of the whole cohort."""

from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import case, write
from verifier.model.learner import describe
from verifier.reference import Reference, Table
from verifier.strategies.batch import Batch
from verifier.strategies.registry import strategy_from
from verifier.text.document import Document

VIEW = "word:1"
# Principal directions and topics are statistics of the whole cohort that no shuffle preserves.
STRATEGIES = [
    strategy_from(name, {"view": VIEW, **genes})
    for name, genes in [
        ("impostors", {"score": "difference"}),
        ("impostors", {"score": "product", "measure": "cosine", "pool": 1, "impostors": 10}),
        ("similarity", {}),
        ("similarity", {"nearest": 0.3}),
        ("similarity", {"second_order": True}),
        ("likelihood", {}),
        ("likelihood", {"nearest": 0.3}),
        ("presence", {}),
        ("contrast", {"project": 0}),
    ]
]
# The masked texts are by the case's own two authors, and so its most tempting impostors.
OWN = [Document(write(author, n)) for author in (0, 1) for n in range(3, 7)]
CASES = [case([write(0, 0), write(0, 1)], write(1, 0))]


@pytest.fixture(scope="module")
def cohorts():
    """The mask, and two cohorts whose masked texts have swapped counts word by word."""
    whole = Reference.of([*OWN, *(Document(write(n, 0)) for n in range(10, 30))]).tabulate([VIEW])
    masked = np.array([text in OWN for text in whole.documents])
    table = whole.table(VIEW)
    table = replace(table, totals=np.full_like(table.totals, table.totals.max()))
    counts = table.counts.copy()
    counts[masked] = np.random.default_rng(0).permuted(counts[masked], axis=0)
    tables = (table, Table(table.keys, counts, table.totals))
    return masked, [Reference(whole.lexicon, whole.fingerprints, {VIEW: each}) for each in tables]


@pytest.mark.parametrize("strategy", STRATEGIES, ids=describe)
def test_a_masked_text_cannot_move_a_feature(strategy, cohorts):
    masked, references = cohorts
    before, after = (strategy.features(Batch(CASES, each, masked[None])) for each in references)
    assert before == pytest.approx(after, rel=1e-4)
    before, after = (strategy.features(Batch(CASES, each)) for each in references)
    assert before != pytest.approx(after, rel=1e-3)
