import html
import re
import shlex
from dataclasses import replace

import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.report.legend import keys_of
from verifier.report.sections import passages
from verifier.tasks.results.segmentation import Section

MARKUP = "<b onclick=x>Flo {{ 7 * 7 }}"
NAMES = ("Ada", "Ben", "Cy", "Di", "Ed", "Hal", MARKUP)
WRITERS = {name: [write(200 + n, k, 400) for k in range(3)] for n, name in enumerate(NAMES)}
# Too few to calibrate on, which takes time.
FEW = {name: WRITERS[name] for name in ("Ada", "Ben", "Cy", MARKUP)}


def signed(value):
    return f"{value:+.2f}".replace("-", "−")


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


@pytest.mark.parametrize("against", ["candidates", "known", "itself"])
def test_the_sections_page_shows_the_whole_text_and_its_parts(verifier, tmp_path, read, against):
    given = {"known": {"known": WRITERS["Ada"]}, "candidates": {"candidates": FEW}}
    document = f"{write(200, 9, 1000)} <script>x</script> {write(201, 9, 800)}"
    result = verifier.sections(document, **given.get(against, {}), report=tmp_path / "r")
    page = read(tmp_path / "r")
    shown = re.findall(r'<span class="passage[^>]*>(.*?)</span>', page.source, re.DOTALL)
    assert html.unescape("".join(shown)) == result.text
    assert page.source.count('class="change"') == len(result.changes)
    start = 1
    for number, part in enumerate(result.parts, 1):
        row = page.row(str(number))
        assert [row[1], row[2], row[4]] == [f"{start:,}", f"{part.words:,}", signed(part.log10_lr)]
        assert (part.author or part.verdict) in row[5]
        start += part.words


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


def test_a_page_says_how_to_repeat_it(verifier, tmp_path, cli):
    for name in NAMES[:3]:
        (tmp_path / "them" / name).mkdir(parents=True)
        (tmp_path / "them" / name / "work.txt").write_text(WRITERS[name][0])
    (asked := tmp_path / "-asked $(x).txt").write_text(write(201, 9))
    result = verifier.attribute(tmp_path / "them", asked, outsider=0.2, report=tmp_path / "r")
    page = (tmp_path / "r").read_text("utf-8")
    _, *arguments = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert f"{result.texts[0].candidates[0].probability:.3f}" in cli(*arguments).out


@pytest.mark.parametrize(
    ("authors", "letters"),
    [("Hamilton jay Madison", "H J M"), ("Marlowe Middleton", "Ma Mi"), ("s01 s02", "A B")],
)
def test_candidates_are_drawn_by_their_initials_where_those_differ(authors, letters):
    assert [key.letters for key in keys_of(authors.split()).values()] == letters.split()
