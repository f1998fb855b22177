import numpy as np
import pytest

from tests.synthetic import write
from verifier.text.passages import Wording

QUOTATION = " ".join(f"mañana{letter}" for letter in "abcdefghijklmnopqrst")


def test_a_passage_is_found_whatever_its_typography_and_cut_out_whole():
    mine = Wording(f"{write(1, 0)} “{QUOTATION}.” {write(1, 1)}")
    retyped = QUOTATION.upper().replace(" ", ",\n").replace("Ñ", "N\u0303")
    (passage,) = mine.shared_with([Wording(write(2, 0)), Wording(f"{write(2, 1)} {retyped}")])
    assert (mine.text[passage.start : passage.end], passage.words) == (QUOTATION, 20)
    assert mine.without([passage]).split() == f"{write(1, 0)} {write(1, 1)}".split()


@pytest.mark.parametrize(("words", "found"), [(14, []), (15, [15])])
def test_a_set_phrase_is_no_passage(words, found):
    phrase = " ".join(QUOTATION.split()[:words])
    passages = Wording(f"a {phrase} b").shared_with([Wording(f"c {phrase} d")])
    assert [passage.words for passage in passages] == found


def test_a_changed_word_does_not_end_a_passage():
    (passage,) = Wording(QUOTATION).shared_with([Wording(QUOTATION.replace("anaj", "ana-\nj"))])
    assert passage.words == 20


def test_two_novels_share_nothing_by_chance():
    assert Wording(write(1, 0, 300_000)).shared_with([Wording(write(1, 1, 300_000))]) == []


@pytest.mark.parametrize(("first", "per_word"), [(0x4E00, 1.6), (0x0E01, 4.5)], ids=["han", "thai"])
def test_scripts_without_spaces_are_measured_in_words(first, per_word):
    one, other = (
        "".join(map(chr, first + row))
        for row in np.random.default_rng(0).integers(40, size=(2, 720))
    )
    assert Wording(one).words == 720 / per_word
    for words, found in ((10, 0), (20, 1)):
        borrower = Wording(other + one[: int(words * per_word)])
        assert len(borrower.shared_with([Wording(one)])) == found
