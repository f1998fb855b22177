import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.report.habits import Use
from verifier.report.original import Original
from verifier.report.quoting import Quoter
from verifier.report.spread import Marked
from verifier.text.document import Document
from verifier.text.normalise import NORMALISATIONS

every_normalisation = pytest.mark.parametrize("normalisation", NORMALISATIONS)
PIECES = ["“", "”", "'", " — ", "--", " ", "\n\n", "-\n", "ﬁne", "soft\u00adly", "e\u0301", "_so_"]
PIECES += ["word", "…", " https://example.org/a ", "。", "日本", "שָׁלוֹם", "Ａ", ",,", "\ufeff"]


@every_normalisation
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_a_word_is_found_whatever_comes_before_it(normalisation, pieces):
    written = "".join(pieces) + "; target, and more"
    document = Document(written, normalisation)
    start = document.text.index("target")
    text, start, end = Original(written, document).find(start, start + 6)
    assert text == unicodedata.normalize("NFC", written)
    assert text[start:end] == "target"


def test_the_models_text_stands_in_when_the_two_disagree():
    assert Original("other words", Document("one two")).find(4, 7) == ("one two", 4, 7)


@every_normalisation
def test_lines_and_shading_read_as_the_author_wrote(normalisation):
    written = (
        "“Well—perhaps,” she said.\n\nIt was «ﬁne», and she didn’t mind what came of it at all."
    )
    text, document = Text("a.txt", Prose(written)), Document(written, normalisation)
    quoter, start = Quoter([(text, document)]), document.text.index("perhaps")
    line = quoter.line(Use(document, start, start + 9))
    assert line == ("a.txt", "“Well—", "perhaps,”", " she said. It was «ﬁne», and she…")

    words = [
        document.text[a:b]
        for a, b in zip(document.tokens.starts, document.tokens.ends, strict=True)
    ]
    shares = np.array([{"perhaps": 5.0, "t": -2.0}.get(word, 0.0) for word in words])
    marked = Marked(document, None, shares, None)
    runs = quoter.shaded(text, marked, 100).runs
    assert "".join(run for _, run in runs) == written
    assert [(np.sign(level), run) for level, run in runs if level] == [
        (1, "perhaps"),
        (-1, "didn’t"),
    ]
    cut = quoter.shaded(text, marked, 4)
    assert ("".join(run for _, run in cut.runs), cut.is_cut) == ("“Well—perhaps", True)
