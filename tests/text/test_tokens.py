import unicodedata
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.text.document import Document
from verifier.text.normalise import normalise
from verifier.text.tokens import tokenise


def tokens(text):
    document = Document(text)
    spans = zip(document.tokens.starts, document.tokens.ends, strict=True)
    return [document.text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't stop, 42!", ["Don", "'", "t", "stop", ",", "42", "!"]),
        ("Τι ώρα είναι;", ["Τι", "ώρα", "είναι", ";"]),
        ("¿Qué año?", ["¿", "Qué", "año", "?"]),
        ("我写字。", ["我", "写", "字", "。"]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("", []),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("One two. Three four five!? Six", [2, 3, 1]),
        ("Τι ώρα είναι; Δεν ξέρω.", [3, 2]),
        ("One; two three.", [3]),
    ],
)
def test_sentences(text, lengths):
    assert Document(text).tokens.sentence_lengths().tolist() == lengths


def test_ways_of_saving_a_text_give_one_text():
    saved = "\ufeff" + unicodedata.normalize("NFD", "Één\u00a0café\r\n\r\n\tτώρα\ufeff ")
    assert normalise(saved) == "Één café τώρα"


def test_fingerprint_ignores_case_spacing_and_punctuation_but_not_words():
    assert Document("Ja , dat is zo .").fingerprint == Document("ja dat is ZO!").fingerprint
    assert Document("ja dat is zo").fingerprint != Document("ja zo is dat").fingerprint


def test_excerpts():
    document = Document("One two, three four. Five")
    assert document.excerpt(1, 3).text == "two, three four."
    assert [half.text for half in document.halves] == ["One two,", "three four. Five"]


@given(st.text())
def test_tokens_cover_everything_but_spaces(text):
    assert "".join(tokens(text)) == normalise(text).replace(" ", "")


PIECES = st.lists(st.sampled_from([*"ab Z9.,'é字\u0301", "  ", "word "]), max_size=40).map("".join)


@given(PIECES, st.integers(0, 9), st.integers(0, 9))
def test_an_excerpt_has_the_tokens_of_its_own_text(text, first, words):
    excerpt = Document(text).excerpt(first, words)
    np.testing.assert_equal(vars(excerpt.tokens), vars(tokenise(excerpt.text)))
    assert excerpt.length == min(words, max(Document(text).length - first, 0))


@given(PIECES)
def test_a_text_in_pieces_has_the_same_tokens(text):
    whole = tokenise(text)
    with patch("verifier.text.tokens._PIECE_CHARACTERS", 3):
        np.testing.assert_equal(vars(tokenise(text)), vars(whole))


@given(st.text("ae \n\u0301\u037e") | st.text("ae \n\t\u0301\u00a0\u2000"))
def test_every_run_of_white_space_becomes_one_space(text):
    assert normalise(text) == " ".join(unicodedata.normalize("NFC", text).split())
