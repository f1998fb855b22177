"""The table of word frequencies."""

from pathlib import Path

import pytest

from verifier.corpus.texts import Text
from verifier.documents import prose_of
from verifier.tasks.frequencies import column_names, write_frequencies


def text(name, words="so", author=None, path=None):
    return Text(name, prose_of(words, name, True), Path(path or name), author)


@pytest.mark.parametrize(
    ("name", "corner", "gap"), [("t.txt", "", "\t"), ("t.CSV", '"word, in percent",', ",")]
)
def test_the_commonest_words_as_percentages_of_all(tmp_path, monkeypatch, name, corner, gap):
    monkeypatch.setattr("verifier.tasks.frequencies.MOST_WORDS", 3)
    texts = [text("a.txt", "The cat, the dog!", "Ann"), text("b.txt", "Été: the été, a b")]
    write_frequencies(tmp_path / name, texts)
    assert (tmp_path / name).read_text("utf-8").splitlines() == [
        f'{corner}"Ann_a"{gap}"b"',
        gap.join(['"the"', "50.000000", "20.000000"]),
        gap.join(['"été"', "0.000000", "40.000000"]),
        gap.join(['"a"', "0.000000", "20.000000"]),
    ]


def test_columns_are_named_as_stylo_colours_them_and_stay_text():
    texts = [
        text("novels/Austen_Emma.txt", author="Austen"),
        text("Ann_Lee/one.txt", author="Ann_Lee"),
        *(text(f"{folder}/one.txt") for folder in "ab"),
        text("t.csv, row 2", path="t.csv"),
        text('=SUM("a").txt'),
    ]
    names = ["Austen_Emma", "Ann-Lee_one", "one", "one-2", "row 2", "'=SUM('a')"]
    assert column_names(texts) == names
