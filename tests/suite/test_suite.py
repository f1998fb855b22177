"""The make targets, on a made-up stand-in for one PAN corpus and its test set."""

import json
import shutil
import sys

import pytest

from tests import synthetic
from verifier.cli.app import main
from verifier.model.bundle import Bundle
from verifier.support.outputs import guard_outputs


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("suite")
    synthetic.corpus(root / "data/a/b/pan14-training-corpus", genre="essays")
    synthetic.corpus(root / "data/a/pan14-test-corpus2", 100, 8, 24, genre="essays")
    command = f"suite train -i {root}/data -o {root}/models --recipe quick -j 1"
    with pytest.raises(SystemExit, match="0"):
        main(command.split())
    return root


def test_training_leaves_the_test_corpus_alone(data):
    entries = Bundle.open(data / "models/english").entries
    assert entries.keys() == {"essays"}
    for entry in entries.values():
        assert [(each["name"], each["problems"]) for each in entry["corpora"]] == [("EE", 48)]


def test_without_domains_the_general_models_are_kept(cli, data, general, tmp_path):
    models = shutil.copytree(general.models, tmp_path / "models")
    result = cli("suite", "train", "-i", data / "data", "-o", models, "--recipe", "quick", "-j", 1)
    assert "the general models are kept as they are" in result.err
    before, after = (Bundle.open(each / "english") for each in (general.models, models))
    assert after.entries == before.entries | {"essays": after.entries["essays"]}
    assert after.model("general").resources["background"].spaces


@pytest.mark.parametrize(
    ("afterwards", "code", "message"),
    [
        ("", 0, "TRAINING data"),
        ("s/ 0[.].*/ 0.700/", 1, "Fell by more than 0.02: EE"),
        ("1d", 2, "not one well-formed line a problem"),
    ],
)
def test_smoke(cli, data, tmp_path, afterwards, code, message):
    script = tmp_path / "entrypoint.sh"
    script.write_text(
        f'#!/bin/sh\n"{sys.executable}" -m verifier run "$@"\n'
        f"sed -i.old '{afterwards}' \"$6/answers.txt\"\n"
    )
    script.chmod(0o755)
    options = ("-i", data / "data", "-m", data / "models", "--entrypoint", script)
    result = cli("suite", "smoke", *options)
    assert result.code == code
    assert message in result.out + result.err


def test_evaluate_scores_the_test_corpus_beside_the_published(cli, data, tmp_path):
    result = cli("suite", "evaluate", "-i", data / "data", "-m", data / "models", "-o", tmp_path)
    label, frozen, _, best, *_, folder = result.out.splitlines()[2].strip("| ").split("|")
    assert (label.strip(), float(best), folder.strip()) == ("EE", 0.513, "pan14-test-corpus2")
    assert float(frozen) > 0.7


def test_validate(cli, data, tmp_path):
    options = ("--recipe", "quick", "--folds", "2", "-j", "1", "--work", tmp_path)
    assert "| plain stack " in cli("suite", "validate", "-i", data / "data", *options).out
    results = json.loads((tmp_path / "validation.json").read_text())
    guard_outputs([tmp_path / "validation.json"])
    assert results.keys() == {"corpora", "strangers", "cross-corpus"}
    assert results["corpora"]["EE"]["systems"]["frozen"]["auc"] > 0.9


@pytest.fixture(scope="module")
def with_system(data, tmp_path_factory):
    models = shutil.copytree(data / "models", tmp_path_factory.mktemp("system") / "models")
    with pytest.raises(SystemExit, match="0"):
        main(f"suite train -i {data}/data -o {models} --system frery14 -j 1".split())
    return models


def test_a_papers_system_is_one_tree_that_answers_alone(cli, data, with_system, tmp_path):
    default, system = cli("inspect", with_system).out.split("# frery14/english/essays")
    assert "Weight by strategy: frery 100%" in system and "frery" not in default
    test, details = data / "data/a/pan14-test-corpus2", tmp_path / "details.csv"
    options = ("-m", with_system, "--system", "Frery14", "--details", details)
    result = cli("run", "-i", test, "-o", tmp_path / "out", *options)
    assert result.code == 0 and "system frery14, language english" in result.err
    assert "frery" in details.read_text() and "similarity" not in details.read_text()


def test_a_system_is_not_trained_without_the_corpora_of_its_year(cli, data, tmp_path):
    result = cli("suite", "train", "-i", data / "data", "-o", tmp_path, "--system", "moreau15")
    assert result.code == 2 and "no training corpus of 2015" in result.err


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--system frery14 --genre plays", 0, "genre essays (the system's nearest model"),
        ("--system frery14 --language french", 2, "frery14 has no model for french"),
        ("--system moreau15", 2, "no folder of bundles named moreau15"),
        ("--system bagnall15", 2, "not one of the papers' systems: moreau15, frery14"),
    ],
)
def test_a_system_says_what_it_does_with_another_corpus(
    cli, data, with_system, tmp_path, options, code, message
):
    test = data / "data/a/pan14-test-corpus2"
    result = cli("run", "-i", test, "-o", tmp_path, "-m", with_system, *options.split())
    assert result.code == code and message in result.err


def test_evaluate_scores_a_system_on_the_corpora_of_its_year(cli, data, with_system, tmp_path):
    lines = cli("suite", "evaluate", "-i", data / "data", "-m", with_system, "-o", tmp_path).out
    header, _, row, _ = ([c.strip() for c in line.split("|")] for line in lines.splitlines())
    cells = dict(zip(header, row, strict=True))
    assert float(cells["Our frery14"]) > 0.4 and cells["Our moreau15"] == ""
