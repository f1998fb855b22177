import json
import subprocess
import sys

import pytest
from pytest import approx

from tests import synthetic
from verifier.cli.validation import log_ratio
from verifier.corpus import open_corpus, read_truth
from verifier.corpus.authors import write_corpus
from verifier.support import errors


@pytest.fixture
def evaluation(tmp_path):
    (tmp_path / "truth.txt").write_text("A Y\nB Y\nC N\nD N\n")
    (tmp_path / "answers.txt").write_text("A 0.900\nB 0.300\nC 0.100\n")
    return "evaluate", "--truth", tmp_path / "truth.txt", "--answers", tmp_path / "answers.txt"


def test_evaluate(cli, evaluation, tmp_path):
    result = cli(*evaluation, "--json", "-o", tmp_path, "--plot", tmp_path / "plot.png")
    figures = json.loads(result.out)
    # D is missing and counts as 0.5. Three of four pairs are in order; two answers are right.
    assert [figures[key] for key in ("auc", "c_at_1", "final")] == approx([0.75, 0.625, 0.46875])
    assert "lacks 1 of the 4" in result.err
    assert 'key: "c_at_1"\n  value: "0.625"' in (tmp_path / "evaluation.prototext").read_text()
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_paired_test_tells_a_real_gap_from_none(cli, tmp_path):
    for name, values in {"truth": "YN", "good": (0.9, 0.1), "poor": (0.6, 0.6)}.items():
        (tmp_path / name).write_text("".join(f"P{n} {values[n % 2]}\n" for n in range(40)))
    command = ("evaluate", "--json", "--truth", tmp_path / "truth", "--answers", tmp_path / "good")
    real, none = (
        json.loads(cli(*command, "--against", tmp_path / n).out) for n in ("poor", "good")
    )
    assert real["p_values"]["c_at_1"] < 0.01
    assert none["p_values"]["c_at_1"] == 1
    assert real["intervals"]["c_at_1"] == [1, 1]


def test_a_missing_extra_gives_the_install_command(cli, evaluation, monkeypatch, tmp_path):
    monkeypatch.setattr(errors, "find_spec", lambda _: None)
    assert "pip install '.[report]'" in cli(*evaluation, "--plot", tmp_path / "plot.png").err
    assert "pip install '.[train]'" in cli("train", "-i", tmp_path, "-o", tmp_path).err


def test_from_authors_to_a_model(cli, tmp_path):
    for author, texts in enumerate(synthetic.authors(0, 12)):
        (folder := tmp_path / f"authors/{author}").mkdir(parents=True)
        for number, text in enumerate(texts):
            (folder / f"{number}.txt").write_text(text)
    corpus, models = tmp_path / "corpus", tmp_path / "models"
    assert cli("problems", tmp_path / "authors", "-o", corpus, "--genre", "notes").code == 0
    assert sum(read_truth(corpus / "truth.txt").values()) == 24
    assert "is not empty" in cli("problems", tmp_path / "authors", "-o", corpus).err

    assert cli("train", "-i", corpus, "-o", models, "--recipe", "quick", "-j", "1").code == 0
    shown = cli("inspect", models).out
    assert all(part in shown for part in ("# english/notes", "Recipe: quick", "| likelihood "))
    entry = json.loads(cli("inspect", models, "--json").out)["english"]["notes"]
    assert entry["validation"]["cross_validated"]["frozen"]["auc"] > 0.9


def test_validate(cli, training_corpus):
    result = cli("validate", "-i", training_corpus, "--recipe", "frery14", "--json", "-j", "1")
    systems = json.loads(result.out)["english/general"]["systems"]
    assert systems["plain stack"]["auc"] > 0.9
    assert systems["length only"]["auc"] == 0.5  # Every text has the same length.
    low, high = systems["frozen"]["intervals"]["auc"]
    assert low < systems["frozen"]["auc"] <= high


def test_training_on_pairs(cli, tmp_path):
    made = synthetic.labelled(0, 12, 40)
    pairs = ({"id": p.id, "pair": [p.known[0], p.unknown]} for p, _ in made)
    truth = ({"id": p.id, "same": same} for p, same in made)
    for name, records in {"pairs.jsonl": pairs, "truth.jsonl": truth}.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    result = cli("train", "-i", tmp_path, "-o", tmp_path / "m", "--recipe", "quick", "-j", "1")
    assert result.out == f"{tmp_path / 'm/english'}\n"


@pytest.mark.parametrize("command", ["train", "validate"])
@pytest.mark.parametrize(("labels", "cause"), [("YN", "too few authors"), ("YYY", "one class")])
def test_too_little_to_learn_from(cli, training_corpus, tmp_path, command, labels, cause):
    problems = zip(open_corpus(training_corpus).problems(), labels, strict=False)
    write_corpus(tmp_path / "few", [(p, label == "Y") for p, label in problems], "english")
    result = cli(command, "-i", tmp_path / "few", *["-o", tmp_path] * (command == "train"))
    assert result.code == 2
    assert cause in result.err


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "verifier", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "compare" in done.stdout
    assert "numpy" not in done.stderr


def test_a_printed_ratio_never_rounds_up_to_a_stronger_verdict():
    printed = [log_ratio(each) for each in (0.997, -1.998, 0.456, -0.001)]
    assert printed == ["+0.99", "-1.99", "+0.46", "+0.00"]
