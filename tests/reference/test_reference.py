import pickle

import numpy as np

from tests.synthetic import write
from verifier.reference import Reference
from verifier.text.document import Document

TEXTS = [Document(write(author, 0)) for author in range(12)]


def test_a_table_lists_the_commonest_first():
    table = Reference.of([Document("b a b c b a"), Document("b a")]).table("word:1")
    assert sorted(table.counts.tolist()) == [[1, 1, 0], [3, 2, 1]]
    assert sorted(table.totals.tolist()) == [2, 6]


def test_neither_order_nor_repeats_choose_the_cohort():
    plain = Reference.of(TEXTS, 5)
    repeated = Reference.of(TEXTS[::-1] + TEXTS[:3] * 4, 5)
    assert len(plain) == 5
    assert plain.documents == repeated.documents


def test_a_frozen_reference_counts_alike_and_holds_no_text():
    reference = Reference.of(TEXTS)
    frozen = reference.frozen(["char:4"])
    new = [Document(write(50, 0))]
    assert np.array_equal(frozen.count("char:4", new).counts, reference.count("char:4", new).counts)
    passage = TEXTS[0].text[:20].encode()
    assert passage in pickle.dumps(reference)
    assert passage not in pickle.dumps(frozen)


def test_joining_adds_only_new_texts():
    joined = Reference.of(TEXTS[:8]).frozen(["word:1"]).joined_by(TEXTS[6:])
    assert len(joined) == len(joined.table("word:1").counts) == 12
