import hashlib
import html
import math
import re
import shlex

import pytest
from pytest import approx

from tests.synthetic import write
from verifier import Verifier
from verifier.case.prepare import prepare
from verifier.case.reading import Reader
from verifier.case.settings import Settings
from verifier.report.evidence import Breakdown
from verifier.tasks.compare import compare

MARKUP = "<script>document.title = 'ran'</script> <img src=x> {{ 7 * 7 }} &amp; Ελληνικά"


def sprinkled(text, word, every):
    return " ".join(
        f"{each} {word}" if n % every == 0 else each for n, each in enumerate(text.split())
    )


def rate(word, texts):
    tokens = re.findall(r"\w+|\S", " ".join(texts))
    return 1000 * tokens.count(word) / len(tokens)


def test_a_planted_habit_is_named_counted_and_quoted(models, tmp_path, read):
    known, unknown = (sprinkled(write(author, 0, 500), "rather", 17) for author in (100, 101))
    others = [write(author, 0) for author in range(200, 224)]
    (tmp_path / "others").mkdir()
    for n, text in enumerate(others):
        (tmp_path / "others" / f"{n}.txt").write_text(text)
    Verifier(models, reference=tmp_path / "others").compare(known, unknown, report=tmp_path / "r")
    page = read(tmp_path / "r")
    for_one = page.text.split("Common words and punctuation, for one author")[1].split(", against")[
        0
    ]
    uses = [text.count("rather") for text in (known, unknown)]
    assert re.search(
        rf"rather Known {rate('rather', [known]):.1f} {uses[0]}× .*?rather.*? "
        rf"Questioned {rate('rather', [unknown]):.1f} {uses[1]}× .*?rather.*? "
        rf"Others {rate('rather', others):.1f} in {sum('rather' in t for t in others)} of 24 texts",
        for_one,
    )
    assert len(re.findall('"level[12]">rather<', page.source)) > sum(uses) / 2
    assert all(hashlib.sha256(text.encode()).hexdigest() in page.text for text in others)


def test_the_shares_are_the_models_own(models):
    reader = Reader("utf-8", False)
    documents = reader.case(reader.one(write(1, 8), "a"), reader.one(write(1, 9), "b"))
    examination = compare(prepare(documents, Settings.read(models)))
    (stack,), line = examination.route.ensemble.combinations, examination.route.ensemble.calibrator
    terms = [
        w * math.log(p / (1 - p))
        for w, p in zip(stack.weights, *examination.evidence.scores, strict=True)
    ]
    whole = sum(terms) + stack.bias + line.bias / line.slope
    expected = [examination.findings.result.log10_lr * term / whole for term in terms]
    assert Breakdown(examination).learner_shares == approx(expected, abs=1e-3)


@pytest.fixture
def report(models, tmp_path):
    known, unknown = tmp_path / "<b>known $(x).md", tmp_path / "unknown.txt"
    known.write_text(f"{write(100, 0)}\n\n> Four words by another.\n")
    unknown.write_text(f"{write(100, 1)} {MARKUP}", "utf-8")
    return Verifier(models).compare(known, unknown, report=tmp_path / "report.html")


def test_the_page_has_the_cases_own_figures(report, tmp_path, read):
    page, odds = read(tmp_path / "report.html"), 10**report.log10_lr
    assert page.row("1 in 10 ")[1] == f"{odds / (odds + 9):.0%}"
    assert f"Here its log10 is {report.log10_lr:+.2f}".replace("-", "−") in page.text
    assert "Dropped: block quotations (4 words)" in page.row(str(tmp_path / "<b>known"))[0]


def test_the_report_says_how_to_repeat_it(report, cli, tmp_path):
    page = (tmp_path / "report.html").read_text("utf-8")
    assert hashlib.sha256((tmp_path / "unknown.txt").read_bytes()).hexdigest() in page
    _, *arguments = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert f"{report.log10_lr:+.2f}" in cli(*arguments).out


@pytest.mark.parametrize("options", [{"language": "fr"}, {"adapt": True}])
@pytest.mark.parametrize(
    "unknown", ["One", write(100, 1), write(1, 0)], ids=["word", "text", "copy"]
)
def test_every_route_can_be_reported(models, tmp_path, options, unknown, read):
    found = Verifier(models, **options).compare([write(1, 0), "?"], unknown, report=tmp_path / "r")
    page = read(tmp_path / "r")
    assert f"<h1>{found.verdict.capitalize()}</h1>" in page.source
    assert all(warning in page.text for warning in found.warnings)


def test_users_text_stays_text_in_a_browser(report, tmp_path, browse):
    page = browse(tmp_path / "report.html")
    assert f"<title>Authorship report: {report.verdict}</title>" in page.source
    assert MARKUP in page.text
    assert "<b>known $(x).md" in page.text
    assert 'class="level2"' in page.source.split("Questioned: ")[1]


def test_without_a_reference_no_habit_is_set_against_others(tmp_path, read):
    Verifier(language="czech").compare(write(100, 0), write(100, 1), report=tmp_path / "r")
    page = read(tmp_path / "r")
    assert "Nothing here shows how often other writers use it." in page.text
    assert "other writers'" not in page.text
    assert page.source.count('class="text" lang="cs"') == 2


def test_the_style_only_model_names_no_content_word(tmp_path, read):
    known, unknown = (sprinkled(write(author, 0, 500), "walrus's", 17) for author in (100, 101))
    Verifier(language="en", genre="style").compare(known, unknown, report=tmp_path / "r")
    page = read(tmp_path / "r")
    assert "Common words and punctuation, for one author" in page.text
    assert "Content words" not in page.text
    assert "Common words, marks and capitals, along the main ways" in page.text
