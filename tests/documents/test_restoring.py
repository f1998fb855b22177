from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.documents import prose_of, read_document
from verifier.documents.prose import Aside, Piece, Prose
from verifier.documents.restoring import restored

ESSAYS = sorted((Path(__file__).parents[1] / "fixtures/documents/essay").iterdir())


def visible(texts):
    return "".join("".join(texts).split())


def test_what_was_dropped_stands_where_it_stood():
    text = "Bread was dear (Harlow, 2011). It stayed so (Pike, 1998, p. 4), alas.\n"
    assert restored(prose_of(text, "a text")) == [
        Piece("Bread was dear"),
        Piece(" (Harlow, 2011)", Aside.CITATIONS),
        Piece(". It stayed so"),
        Piece(" (Pike, 1998, p. 4)", Aside.CITATIONS),
        Piece(", alas.\n"),
    ]


@given(st.lists(st.integers(0, 3), min_size=1, max_size=30))
def test_any_cuts_in_any_order_are_undone(cuts):
    """Word n goes in the cut `cuts[n]`, and never if that is 0."""
    kinds = [None, Aside.NOTES, Aside.CODE, Aside.TITLE]
    prose = Prose(" ".join(map(str, range(len(cuts)))))
    for cut in (1, 2, 3):
        words = prose.text.split()
        prose = prose.without(Piece(f"{w} ", kinds[cut * (cuts[int(w)] == cut)]) for w in words)
    found = [(int(word), aside) for text, aside in restored(prose) for word in text.split()]
    assert found == [(number, kinds[cut]) for number, cut in enumerate(cuts)]


@pytest.mark.parametrize("path", ESSAYS, ids=lambda path: path.name)
def test_a_document_comes_back_whole_and_in_order(path):
    prose = read_document(path)
    pieces = restored(prose)
    assert visible(text for text, _ in pieces) == visible(read_document(path, keep_all=True).text)
    assert visible(text for text, aside in pieces if not aside) == visible(prose.text)
