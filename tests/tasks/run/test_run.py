"""Routing, and what an answer may and may not depend on."""

import csv
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests import synthetic
from verifier import train
from verifier.corpus import Problem, open_corpus, read_truth
from verifier.corpus.authors import write_corpus
from verifier.ratios.metrics import auc
from verifier.ratios.pairing import make_problems
from verifier.tasks.run import chunks

GREEK = "Το πρωί πήγαμε στην αγορά και αγοράσαμε ψωμί, τυρί και λίγα φρούτα για το σπίτι. " * 4


def auc_of(corpus, answers):
    truth = read_truth(corpus / "truth.txt")
    return auc(np.array(list(truth.values())), np.array([answers[name] for name in truth]))


def test_new_authors_are_answered_in_pans_format(answer, corpus, tmp_path):
    result = answer(corpus)
    assert result.code == 0
    assert "language english (from contents.json), genre general" in result.err
    assert re.fullmatch(rb"(P\d{4} 0\.\d{3}\n){24}", (tmp_path / "out0/answers.txt").read_bytes())
    assert auc_of(corpus, result.answers) > 0.9


def test_an_answer_depends_on_its_own_texts_alone(answer, corpus, tmp_path, monkeypatch):
    expected = answer(corpus, "-j", "1").answers
    few = list(open_corpus(corpus).problems())[:5]
    renamed = [Problem(f"z{9 - n}", p.known[::-1], p.unknown) for n, p in enumerate(few)]
    write_corpus(tmp_path / "few", [(problem, True) for problem in renamed])
    monkeypatch.setattr(chunks, "_CHUNK_TEXTS", 4)
    assert answer(corpus, "-j", "3").answers == expected
    found = answer(tmp_path / "few").answers
    assert [found[p.id] for p in renamed] == [expected[p.id] for p in few]
    assert answer(corpus / "P0003").answers == {"P0003": expected["P0003"]}


def test_adapting_ignores_how_often_a_text_recurs(answer, corpus):
    adapted = answer(corpus, "--adapt")
    assert re.search(r"Reference from \d\d texts of the input", adapted.err)
    assert adapted.answers != answer(corpus).answers
    assert auc_of(corpus, adapted.answers) > 0.9
    for number in range(5):
        shutil.copytree(corpus / "P0001", corpus / f"again{number}")
    assert adapted.answers.items() <= answer(corpus, "--adapt").answers.items()


def test_few_texts_are_blended_with_the_stored_reference(answer, corpus):
    assert "blended with 3 texts of the input" in answer(corpus / "P0001", "--adapt").err


def test_a_users_reference_keeps_answers_apart(answer, corpus, tmp_path):
    (background := tmp_path / "background").mkdir()
    for author in range(300, 330):
        (background / f"{author}.txt").write_text(synthetic.write(author, 0))
    whole = answer(corpus, "--reference", background)
    assert f"30 texts of {background}" in whole.err
    alone = answer(corpus / "P0002", "--reference", background)
    assert alone.answers["P0002"] == whole.answers["P0002"]


def test_each_problem_of_a_mixed_folder_gets_its_language(answer, corpus, tmp_path):
    expected = answer(corpus).answers
    (corpus / "contents.json").unlink()
    for name, unknown in {"G": GREEK, "mixed": synthetic.write(1, 1)}.items():
        (corpus / name).mkdir()
        (corpus / name / "known01.txt").write_text(GREEK[5:], "utf-8")
        (corpus / name / "unknown.txt").write_text(unknown, "utf-8")
    result = answer(corpus, "--details", tmp_path / "details.csv")
    assert expected.items() <= result.answers.items()
    assert "1 of 26 has texts in another language (mixed)" in result.err
    assert result.answers["mixed"] == 0.5
    assert "only a weaker method" in result.err
    with (tmp_path / "details.csv").open() as file:
        routes = {row["id"]: (row["language"], row["bundle"]) for row in csv.DictReader(file)}
    assert (routes["G"], routes["P0001"]) == (("greek", "other"), ("english", "english"))


def test_text_without_spaces_is_answered(answer, tmp_path):
    ideographs = {word: chr(0x4E00 + 7 * n) for n, word in enumerate(synthetic.WORDS)}
    authors = [
        [re.sub(r"(\w+)| ", lambda found: ideographs.get(found[0], ""), text) for text in texts]
        for texts in synthetic.authors(100, 8)
    ]
    write_corpus(tmp_path / "unspaced", make_problems(authors, 24), "zh")
    result = answer(tmp_path / "unspaced")
    assert "'other' answers" in result.err
    assert auc_of(tmp_path / "unspaced", result.answers) > 0.9


def letters(folder, first, problems, **named):
    """A second genre: short texts, and one known text a problem."""
    authors = [[synthetic.write(a, n, 80) for n in range(3)] for a in range(first, first + 14)]
    write_corpus(folder, make_problems(authors, problems, known=1), "english", **named)
    return folder


@pytest.fixture(scope="module")
def genres(models, tmp_path_factory):
    folder = tmp_path_factory.mktemp("genres")
    shutil.copytree(models, folder / "models")
    train(letters(folder / "letters", 0, 40, genre="Letters"), folder / "models", recipe="quick")
    return folder / "models"


@pytest.mark.parametrize(
    ("problems", "named", "options", "expected"),
    [
        (24, {}, (), r"letters \(2\d of 24 problems match it"),
        (18, {}, (), r"general \(fewer than 20 problems"),
        (18, {"genre": "letters"}, (), r"letters \(from contents.json"),
        (24, {"genre": "letters"}, ("--genre", "general"), r"general \(from --genre"),
        (24, {"genre": "poems"}, (), r"general \('poems'"),
    ],
)
def test_genre_routing(answer, genres, tmp_path, problems, named, options, expected):
    corpus = letters(tmp_path / "new", 100, problems, **named)
    assert re.search(f"genre {expected}", answer(corpus, "-m", genres, *options).err)


def test_an_unknown_genre_goes_to_the_general_model(answer, genres, corpus):
    result = answer(corpus, "-m", genres)
    assert "general (the problems match no stored genre)" in result.err
    assert result.answers == answer(corpus).answers


def test_pairs_get_the_answers_of_folders(answer, tmp_path):
    folders = letters(tmp_path / "folders", 100, 6)
    (tmp_path / "pairs").mkdir()
    records = (
        {"id": p.id, "fandoms": [], "pair": [p.known[0], p.unknown]}
        for p in open_corpus(folders).problems()
    )
    (tmp_path / "pairs/pairs.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert answer(tmp_path / "pairs").answers == answer(folders).answers
    first = (tmp_path / "out0/answers.jsonl").read_text().splitlines()[0]
    assert json.loads(first).keys() == {"id", "value"}


def test_a_folder_of_corpora_gets_a_folder_of_answers(answer, tmp_path):
    for name in ("a", "deep/b"):
        letters(tmp_path / "all" / name, 100, 2)
    assert answer(tmp_path / "all").code == 0
    written = {str(p.relative_to(tmp_path / "out0")) for p in tmp_path.glob("out0/**/*.txt")}
    assert written == {"a/answers.txt", "deep/b/answers.txt"}


def test_run_loads_no_training_code(models, corpus, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "verifier", "run", "-m", models]
    places = {"inputDataset": corpus, "outputDir": tmp_path / "out"}
    imports = subprocess.run(command, env=places, capture_output=True, text=True, check=True).stderr
    assert "verifier.model.bundle" in imports
    assert not re.search(r"sklearn|verifier\.training|gensim|py3langid", imports)
