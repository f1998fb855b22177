import pickle

import numpy as np
import pytest

from tests.synthetic import write
from verifier import VerifierError
from verifier.reference import Reference
from verifier.text.document import Document

TEXTS = [Document(write(author, 0)) for author in range(12)]


def test_a_table_lists_the_commonest_first():
    table = (
        Reference.of([Document("b a b c b a"), Document("b a")])
        .tabulate(["word:1"])
        .table("word:1")
    )
    assert sorted(table.counts.tolist()) == [[1, 1, 0], [3, 2, 1]]
    assert sorted(table.totals.tolist()) == [2, 6]


def test_neither_order_nor_repeats_choose_the_cohort():
    plain = Reference.of(TEXTS, 5)
    repeated = Reference.of(TEXTS[::-1] + TEXTS[:3] * 4, 5)
    assert len(plain) == 5
    assert plain.documents == repeated.documents


def test_a_frozen_reference_counts_alike_and_holds_no_text():
    reference = Reference.of(TEXTS).tabulate(["char:4"])
    frozen = reference.frozen(["char:4"])
    new = [Document(write(50, 0))]
    assert np.array_equal(
        frozen.count("char:4", new).dense().counts, reference.count("char:4", new).dense().counts
    )
    passage = TEXTS[0].text[:20].encode()
    assert passage in pickle.dumps(reference)
    assert passage not in pickle.dumps(frozen)


def test_joining_adds_only_new_texts():
    joined = Reference.of(TEXTS[:8]).frozen(["word:1"]).joined_by(TEXTS[6:])
    assert len(joined) == len(joined.table("word:1").counts) == 12


def test_a_missing_table_is_an_error():
    with pytest.raises(VerifierError, match="no table of word:1"):
        Reference.of(TEXTS).table("word:1")
    with pytest.raises(VerifierError, match="no texts to count word:1"):
        Reference.of(TEXTS).frozen(["char:4"]).tabulate(["word:1"])


def test_sparse_counts_are_the_dense_ones(monkeypatch):
    monkeypatch.setattr("verifier.reference.table._KEYS_AT_ONCE", 2)
    reference = Reference.of([Document("a a a b b c")]).tabulate(["word:1"])
    table = reference.count("word:1", [Document(t) for t in ("c x a a", "", "x", "b c")])
    assert table.dense().counts.tolist() == [[2, 0, 1], [0, 0, 0], [0, 0, 0], [0, 1, 1]]
    assert table.dense().sparse().coverage(2).tolist() == [0.5, 0, 0, 0.5]
