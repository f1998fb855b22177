import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.text.normalise import single_spaced, without_typography


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("yes—no, yes--no, yes–no", "yes-no, yes-no, yes-no"),
        ("well… and so", "well... and so"),
        ("“It’s”, «so», „so“, ``so'', \"so\"", "'It's', 'so', 'so', 'so', 'so'"),
        ("ἀλλ᾽ ἀλλʼ ἀλλ’", "ἀλλ' ἀλλ' ἀλλ'"),
        ("the ﬁrst ofﬂine œuvre", "the first offline oeuvre"),
        ("a hy-\nphen, a soft\u00adone, a well-made one", "a hyphen, a softone, a well-made one"),
        ("１２３，ａｂｃ！", "123,abc!"),
        ("我们，\n他们。你们\n来", "我们, 他们.你们来"),
        ("בְּרֵאשִׁית בָּרָא", "בראשית ברא"),
        ("كَتَبَ", "كتب"),
        ("see https://example.org/a?b=1, or www.example.org now", "see , or now"),
        ("write to <someone@example.org> today", "write to today"),
        ("an _italic_ word", "an italic word"),
    ],
)
def test_the_editors_choices_go(typed, plain):
    assert without_typography(typed) == plain


def test_the_authors_choices_stay():
    prose = "Well; I said so (twice): it isn't MINE, is it? No! Año 1,5 - très bien."
    assert without_typography(prose) == prose


@given(st.text("ab '\"“’—-–….,\n_ﬁ", max_size=30))
def test_a_second_pass_changes_nothing(text):
    once = without_typography(text)
    assert without_typography(once) == once


def test_every_kind_of_white_space_is_one_space():
    text = "a".join(chr(code) * 3 for code in range(0x3100))
    assert single_spaced(text) == " ".join(text.split())
