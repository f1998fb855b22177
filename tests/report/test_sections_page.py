import html
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.report.sections import passages
from verifier.tasks.results.segmentation import Section

MARKUP = "<b onclick=x>Ben {{ 7 * 7 }}"
WRITERS = {
    name: [write(200 + n, k, 400) for k in range(3)] for n, name in enumerate(("Ada", MARKUP, "Cy"))
}


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


@pytest.mark.parametrize("against", ["candidates", "known", "itself"])
def test_the_page_shows_the_whole_text_and_its_parts(verifier, tmp_path, read, against):
    given = {"known": {"known": WRITERS["Ada"]}, "candidates": {"candidates": WRITERS}}
    document = (
        f"Act 1\n\n{write(200, 9, 1000)}.\n\nAct 2. <script>x</script>\n\n{write(201, 9, 800)}"
    )
    outputs = {"report": tmp_path / "r", "figures": tmp_path, "csv": tmp_path / "t.csv"}
    verifier.sections(document, **given.get(against, {}), **outputs)
    # Each output may be written again.
    result = verifier.sections(document, **given.get(against, {}), **outputs)
    page = read(tmp_path / "r")
    shown = re.findall(r'<span class="passage[^>]*>(.*?)</span>', page.source, re.DOTALL)
    assert html.unescape("".join(shown)) == result.text
    assert "<script" not in page.source
    assert "<b onclick" not in page.source
    assert html.unescape(re.search("<h1>(.*)</h1>", page.source)[1]) == result.summary.headline
    assert page.source.count('class="change"') == len(result.changes) == 1
    start = 1
    for number, part in enumerate(result.parts, 1):
        row, ratio = page.row(str(number)), f"{part.log10_lr:+.2f}".replace("-", "−")
        assert row[1:5] == [f"{start:,}", f"{part.words:,}", part.label, ratio]
        assert result.finding(part) in row[5]
        start += part.words

    # The change is drawn where its words put it, on an axis from 56 to 772.
    figure = ElementTree.parse(tmp_path / "sections.svg")
    (change,) = figure.iterfind(".//{*}path[@class='case']")
    share = result.parts[0].words / (start - 1)
    assert float(change.get("d")[1:].split()[0]) == pytest.approx(56 + 716 * share, abs=0.1)


def test_a_long_document_keeps_the_words_on_both_sides_of_a_change(verifier):
    result = verifier.sections(write(200, 9, 400), known=WRITERS["Ada"])
    text = "early " * 30_000 + "LAST FIRST " + "late " * 30_000
    change = text.index("FIRST")
    spans = (0, 90_000), (90_000, change), (change, len(text))
    sections = tuple(Section(start, end, 0, "", 0, None, {}) for start, end in spans)
    first, before, after = passages(
        replace(result, text=text, sections=sections, changes=(change,))
    )
    assert "[…]" in first.text
    assert before.text.rstrip().endswith("LAST")
    assert (after.text[:5], after.part) == ("FIRST", 2)
