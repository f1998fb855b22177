import csv
import json

import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.corpus import Problem, read_answers
from verifier.corpus.authors import write_corpus

KNOWN, OTHER, UNKNOWN = write(100, 0, 400), write(100, 1, 400), write(101, 0, 400)
PASSAGE = write(102, 0, 300)


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


@pytest.fixture(scope="module")
def clean(verifier):
    return verifier.compare(KNOWN, UNKNOWN).log10_lr


def test_a_shared_passage_is_left_out_and_reported(verifier, models, clean):
    sides = f"{KNOWN} {PASSAGE}", f"{PASSAGE} {UNKNOWN}"
    found = verifier.compare(*sides)
    assert found.log10_lr == clean
    assert "300 words in 1 place" in found.warnings[0]
    assert [(t.words, t.dropped) for t in found.texts] == [
        (400, {"passages on both sides": 300})
    ] * 2
    assert Verifier(models, keep_all=True).compare(*sides).log10_lr > clean


@pytest.mark.parametrize(
    ("known", "unknown", "cause"),
    [
        (KNOWN.upper(), UNKNOWN, "known text 1 is in capitals"),
        (KNOWN, UNKNOWN[:90] * 20, "questioned text repeats itself"),
        (UNKNOWN + " the end", UNKNOWN, "copy or draft"),
        (f"{KNOWN} {UNKNOWN}", UNKNOWN, "largely the same text"),
        (f"{KNOWN} {PASSAGE}", f"{PASSAGE} {write(101, 0, 60)}", "Too little else is left"),
    ],
    ids=["capitals", "repetition", "copy", "excerpt", "scraps"],
)
def test_what_is_no_evidence_is_inconclusive(verifier, known, unknown, cause):
    found = verifier.compare(known, unknown)
    assert (found.verdict, found.log10_lr, found.probability) == ("inconclusive", 0, 0.5)
    assert cause in found.warnings[0]


@pytest.mark.parametrize("extra", [OTHER.upper(), UNKNOWN, "?!"], ids=["flaw", "copy", "marks"])
def test_one_bad_known_text_is_left_out(verifier, clean, extra):
    found = verifier.compare([KNOWN, extra], UNKNOWN)
    assert found.log10_lr == clean
    assert "known text 2" in found.warnings[0]


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"jay/1.txt": KNOWN, "papers/a.txt": OTHER, "papers/b.txt": UNKNOWN}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_what_a_wildcard_sweeps_in(cli, models, files, clean):
    def compare(*arguments):
        return json.loads(cli("compare", "-m", models, "--json", "-k", *arguments).out)

    itself = compare("jay/1.txt", files / "papers/b.txt", "papers/b.txt")
    assert itself["log10_lr"] == clean
    assert "b.txt is the questioned one" in itself["warnings"][0]
    assert "count as known: a.txt" in compare("jay", "papers/a.txt", "papers/b.txt")["warnings"][0]
    assert compare("jay", "-k", "papers/a.txt", "papers/b.txt")["warnings"] == []


def test_a_document_in_two_formats_counts_once(cli, models, files, clean):
    (files / "jay/1.html").write_text(f"<nav>Home</nav><p>{KNOWN}</p>")
    result = cli("compare", "-m", models, "-k", "jay", "papers/b.txt")
    assert f"{clean:+.2f}" in result.out
    assert "jay/1.html: HTML, 400 words; dropped menus and page furniture (1 word)" in result.out
    assert "jay/1.txt repeats jay/1.html" in result.err


def test_a_report_replaces_no_text_and_is_never_read_as_one(verifier, files, clean):
    with pytest.raises(VerifierError, match="would overwrite"):
        verifier.compare(files / "jay", UNKNOWN, report="papers/../jay/1.txt")
    assert (files / "jay/1.txt").read_text() == KNOWN
    for _ in range(2):
        assert verifier.compare(files / "jay", UNKNOWN, report="jay/r.html").log10_lr == clean


def test_details_check_a_language_that_is_named(models, tmp_path):
    write_corpus(tmp_path / "corpus", [(Problem("P", (KNOWN,), UNKNOWN), False)], "nl")
    Verifier(models).run(tmp_path / "corpus", tmp_path, details=tmp_path / "d.csv")
    assert "seem to be in english, not dutch" in (tmp_path / "d.csv").read_text("utf-8")


def test_run_treats_problems_as_compare_does(verifier, tmp_path):
    problems = [
        Problem("clean", (KNOWN,), UNKNOWN),
        Problem("shared", (f"{KNOWN} {PASSAGE}",), f"{PASSAGE} {UNKNOWN}"),
        Problem("tags", (KNOWN.replace(", ", ",<nl>"),), UNKNOWN),
        Problem("capitals", (KNOWN.upper(),), UNKNOWN.upper()),
        Problem("short", (KNOWN,), write(101, 0, 50)),
    ]
    write_corpus(corpus := tmp_path / "corpus", [(problem, False) for problem in problems], "en")
    (corpus / "clean/knwon02.txt").write_text(OTHER)
    (corpus / "stray").mkdir()
    (corpus / "stray/text.txt").write_text(OTHER)
    told = []
    (run,) = verifier.run(corpus, tmp_path, details=tmp_path / "d.csv", tell=told.append)
    answers = read_answers(run.path)
    assert answers["clean"] == answers["shared"] == answers["tags"] != answers["capitals"] == 0.5
    with (tmp_path / "d.csv").open(encoding="utf-8") as file:
        cautions = {row["id"]: row["cautions"] for row in csv.DictReader(file)}
    causes = ["knwon02.txt", "share passages", "Dropped: tags", "capitals", "only 50 words"]
    assert all(cause in cautions[p.id] for p, cause in zip(problems, causes, strict=True))
    assert "1 of 5 has passages on both sides (shared)." in run.warnings
    assert all(part in " ".join(told) for part in ("stray holds no problem", "knwon02", "(short)"))
