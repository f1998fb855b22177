import hashlib
import html
import math
import os
import re
import shlex
import shutil
import subprocess

import pytest
from pytest import approx

from tests.synthetic import write
from verifier import Verifier
from verifier.answering.compare import examine
from verifier.answering.exhibits import gather
from verifier.answering.routing import Router
from verifier.answering.run import Options
from verifier.report.evidence import Breakdown
from verifier.text.document import Document

MARKUP = "<script>document.title = 'ran'</script> <img src=x> {{ 7 * 7 }} &amp; Ελληνικά"
CHROMIUM = shutil.which("chromium")


def test_a_planted_habit_is_found_rated_and_marked(models):
    known, unknown = (write(author, 0, 500) + " rather" * 25 for author in (100, 101))
    examination = examine(gather(known, unknown, "utf-8"), Router(models), Options(keep_all=True))
    evidence = Breakdown(examination)
    habits = [habit for habit in evidence.habits(10, 1) if habit.spelling == "rather"]
    tokens = re.findall(r"\w+|\S", unknown)
    assert any(h.unknown == approx(1000 * tokens.count("rather") / len(tokens)) for h in habits)
    assert all(habit.reference < habit.known / 3 for habit in habits)
    shares = evidence.token_shares(Document(unknown))
    assert shares[-20] > shares[:-25].mean()


def test_the_shares_are_the_models_own(models):
    examination = examine(gather(write(1, 8), write(1, 9), "utf-8"), Router(models), Options())
    (stack,), line = examination.route.ensemble.combinations, examination.route.ensemble.calibration
    terms = [
        w * math.log(p / (1 - p)) for w, p in zip(stack.weights, *examination.scores, strict=True)
    ]
    whole = sum(terms) + stack.bias + line.bias / line.slope
    expected = [examination.comparison.log10_lr * term / whole for term in terms]
    assert Breakdown(examination).learner_shares == approx(expected, abs=1e-3)


@pytest.fixture
def report(models, tmp_path):
    known, unknown = tmp_path / "<b>known $(x).txt", tmp_path / "unknown.txt"
    known.write_text(write(100, 0))
    unknown.write_text(f"{write(100, 1)} {MARKUP}", "utf-8")
    return Verifier(models).compare(known, unknown, report=tmp_path / "report.html")


def test_the_report_says_how_to_repeat_it(report, cli, tmp_path):
    page = (tmp_path / "report.html").read_text("utf-8")
    assert hashlib.sha256((tmp_path / "unknown.txt").read_bytes()).hexdigest() in page
    _, *arguments = shlex.split(html.unescape(re.search("<pre>(.*)</pre>", page)[1]))
    assert f"{report.log10_lr:+.2f}" in cli(*arguments).out
    assert not re.search(r"<(script|img|link|iframe)|url\(", page)


@pytest.mark.parametrize("options", [{"language": "fr"}, {"adapt": True}])
@pytest.mark.parametrize("unknown", ["One", write(100, 1)], ids=["word", "text"])
def test_every_route_can_be_reported(models, tmp_path, options, unknown):
    found = Verifier(models, **options).compare([write(1, 0), "?"], unknown, report=tmp_path / "r")
    assert f"<h1>{found.verdict.capitalize()}</h1>" in (tmp_path / "r").read_text("utf-8")


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="install chromium")
def test_users_text_stays_text_in_a_browser(report, tmp_path):
    quiet = "gpu quic background-networking component-update sync"
    command = [CHROMIUM, "--headless", "--no-first-run", f"--user-data-dir={tmp_path / 'profile'}"]
    command += [f"--disable-{feature}" for feature in quiet.split()]
    command += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command += ["--dump-dom", (tmp_path / "report.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    assert f"<title>Authorship report: {report.verdict}</title>" in dom
    shown = html.unescape(re.sub("<[^>]*>", "", dom))
    assert MARKUP in shown
    assert "<b>known $(x).txt" in shown
    assert 'class="level2"' in dom.split("Questioned: ")[1]
