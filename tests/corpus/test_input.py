"""Files as users save them give the clean answer, and bad input loses nothing."""

import json
import subprocess
import sys
import unicodedata

import pytest

from tests.synthetic import write
from verifier.corpus import Problem, read_answers
from verifier.corpus.authors import write_corpus
from verifier.documents import plain

KNOWN = ("Café life, naïvely. " + write(100, 0), write(100, 1))
UNKNOWN = "It's a café. " + write(100, 2)


@pytest.fixture
def small(tmp_path):
    problems = [Problem("A", KNOWN, UNKNOWN), Problem("B", KNOWN, write(101, 0))]
    write_corpus(tmp_path / "small", [(problem, True) for problem in problems], "english")
    return tmp_path / "small"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace(". ", ".\ufeff "),
        lambda text: text.replace(". ", ".\r\n\r\n") + "\r\n",
        lambda text: text.replace(", ", ",\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("'", "’"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["bom", "crlf", "cr", "no-break", "curly", "nfd"],
)
def test_saved_texts(answer, small, save):
    clean = answer(small).answers
    for path in small.glob("*/*.txt"):
        path.write_bytes(save(path.read_text("utf-8")).encode())
    assert answer(small).answers == clean


@pytest.mark.parametrize("language", ["English", "en", "en-GB"])
def test_names_and_litter(answer, small, language):
    clean = answer(small).answers
    (small / "A/unknown.txt").rename(small / "A/Unknown.TXT")
    (small / "A/known01.txt").rename(small / "A/known1.txt")
    (small / "__MACOSX/A").mkdir(parents=True)
    for litter in (".DS_Store", "A/._known02.txt", "__MACOSX/A/unknown.txt"):
        (small / litter).write_bytes(b"\0\5\26\7")
    (small / "contents.json").write_text(json.dumps({"language": language}), "utf-8-sig")
    result = answer(small.rename(small.with_name("ö [1] $x's *")))
    assert (result.code, result.answers) == (0, clean)


def test_an_ascii_locale(answer, small, models, tmp_path):
    clean = answer(small).answers
    (small / "contents.json").unlink()
    (small / "A").rename(small / "Άλφα")
    command = [sys.executable, "-m", "verifier", "run", "-i", small, "-o", tmp_path, "-m", models]
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    subprocess.run(command, env=ascii_only, check=True, capture_output=True)
    assert read_answers(tmp_path / "answers.txt") == {"Άλφα": clean["A"], "B": clean["B"]}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_an_encoding_is_told_or_named(answer, small, encoding):
    clean = answer(small).answers
    for path in small.glob("*/*.txt"):
        path.write_text(path.read_text("utf-8"), encoding)
    assert answer(small).answers == clean or encoding == "utf-16-le"
    refused = answer(small, "--encoding", "utf-8")
    assert refused.code == 1
    assert "known01.txt is not utf-8" in refused.err
    assert "--encoding" in refused.err
    assert answer(small, "--encoding", encoding).answers == clean


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text(" \n"), "unknown.txt is empty"),
        (lambda path: path.write_bytes(b"PK\3\4\0\0"), "unknown.txt is binary"),
        (lambda path: path.unlink(), "needs one unknown.txt"),
        (lambda path: path.write_bytes(b"a" * (plain.MAX_TEXT_BYTES + 1)), "limit of 16 MB"),
        (lambda path: path.unlink() or path.mkdir(), "unknown.txt cannot be read"),
    ],
    ids=["empty", "binary", "missing", "oversized", "folder"],
)
def test_a_bad_text_costs_only_its_problem(answer, small, spoil, cause):
    clean = answer(small).answers
    spoil(small / "A/unknown.txt")
    result = answer(small)
    assert (result.code, result.answers) == (1, {"A": 0.5, "B": clean["B"]})
    assert cause in result.err


def test_a_bad_line_costs_only_its_pair(answer, tmp_path):
    good = json.dumps({"id": "good", "pair": [KNOWN[1], UNKNOWN]})
    lines = ['{"id": "cut", "pair": ["a te', "", good, '{"id": "one", "pair": ["a"]}', "[]"]
    (tmp_path / "pairs.jsonl").write_text("\r\n".join(lines), "utf-8-sig")
    result = answer(tmp_path / "pairs.jsonl")
    assert result.code == 1
    assert result.answers.pop("good") > 0.5
    assert result.answers == {"cut": 0.5, "one": 0.5}
    assert all(f"pairs.jsonl, line {number}" in result.err for number in (1, 4, 5))


@pytest.mark.parametrize("options", [(), ("--adapt",), ("--language", "fr")])
def test_odd_texts_get_sensible_answers(answer, tmp_path, options):
    problems = [
        Problem("four", ("Just four words here.",), "And four more words."),
        Problem("marks", ("?!",), "... --"),
        Problem("same", (UNKNOWN,), UNKNOWN),
    ]
    write_corpus(tmp_path / "odd", [(problem, True) for problem in problems], "english")
    result = answer(tmp_path / "odd", *options)
    assert result.code == 0
    assert 0.4 < result.answers["four"] < 0.6
    assert result.answers["marks"] == 0.5
    assert result.answers["same"] > 0.7


def test_a_long_novel_is_answered(answer, small):
    def answer_for(author):
        (small / "A/unknown.txt").write_text(write(author, 5, 300_000))
        return answer(small).answers["A"]

    own, strangers = answer_for(100), answer_for(101)
    assert 0.5 != own > strangers


def test_an_unwritable_output_is_found_before_the_work(cli, small, models):
    result = cli("run", "-i", small, "-o", small / "truth.txt/out", "-m", models)
    assert result.code == 2
    assert "cannot be written" in result.err
    assert "language" not in result.err


def test_a_failed_run_leaves_the_old_answers(cli, small, models, tmp_path):
    (output := tmp_path / "out").mkdir()
    (output / "answers.txt").write_text("A 0.900\n")
    result = cli("run", "-i", small, "-o", output, "-m", models / "english", "--language", "fr")
    assert result.code == 2
    assert "no bundle for french" in result.err
    assert {path.name: path.read_text() for path in output.iterdir()} == {
        "answers.txt": "A 0.900\n"
    }


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere", "cannot be read"), ("", "holds no corpus")]
)
def test_no_corpus(answer, tmp_path, name, cause):
    result = answer(tmp_path / name)
    assert result.code == 2
    assert cause in result.err
