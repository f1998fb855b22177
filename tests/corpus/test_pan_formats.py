"""The files of PAN 2013, 2020 and 2021, as they are downloaded and submitted."""

import json

import numpy as np
import pytest

from tests.synthetic import labelled
from verifier import VerifierError
from verifier.corpus import find_corpora, open_corpus, read_answers, write_answers
from verifier.ratios.metrics import auc, c_at_1


def answers_of(folder, content, tell=None):
    (folder / "answers.txt").write_bytes(content.encode())
    return read_answers(folder / "answers.txt", tell)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("A Y\nB N\nC -\n", {"A": 1, "B": 0, "C": 0.5}),
        ("\ufeffA y 0.9\r\n\r\nB\tN\t0.25\r\nmy C - 0.5", {"A": 0.9, "B": 0.25, "my C": 0.5}),
        ("Letter M 0.9\nLetter N 0.8\n", {"Letter M": 0.9, "Letter N": 0.8}),
        ('{"id": "A", "value": [0.9]}', {"A": 0.9}),
    ],
)
def test_answers_as_submitted(tmp_path, content, expected):
    assert answers_of(tmp_path, content, pytest.fail) == expected


@pytest.mark.parametrize("line", ["C Y 1.5", "C Y NaN", "C 0.7", "C maybe", "A N"])
def test_a_bad_2013_answer_is_named_by_its_line(tmp_path, line):
    with pytest.raises(VerifierError, match=r"answers\.txt, line 3"):
        answers_of(tmp_path, f"A Y\nB N 0.1\n{line}\n")


def test_letters_decide_and_scores_rank(tmp_path):
    told = []
    answers = answers_of(tmp_path, "A Y 0.9\nB Y 0.4\nC Y 0.3\nD N 0.1\n", told.append)
    truth, given = np.array([True, True, False, False]), np.array(list(answers.values()))
    assert (auc(truth, given), c_at_1(truth, given)) == (1, 0.75)
    assert "for 2 of its problems, such as B" in told[0]
    answers = answers_of(tmp_path, "A N 0.6\nB N 1\nC - 0.9\n")
    assert answers["A"] < answers["B"] < answers["C"] == 0.5


def test_writing_2013s_format(tmp_path):
    write_answers(path := tmp_path / "a.txt", [("A", 0.7314), ("B", 0.4999), ("C", 0.5)], True)
    assert path.read_bytes() == b"A Y 0.731\nB N 0.499\nC - 0.500\n"


def test_the_flag_changes_the_format_and_not_the_answers(cli, models, answer, corpus, tmp_path):
    cli("run", "-i", corpus, "-o", tmp_path / "2013", "-m", models, "--pan13")
    path = tmp_path / "2013/answers.txt"
    assert {"Y", "N"} <= {line.split()[1] for line in path.read_text().splitlines()}
    assert read_answers(path) == answer(corpus).answers


def download(folder, name, first=0):
    rows = [(f"{name}{n}", *row) for n, row in enumerate(labelled(first, 4, 4))]
    pairs = ({"id": i, "fandoms": ["a", "b"], "pair": [p.known[0], p.unknown]} for i, p, _ in rows)
    truth = ({"id": i, "same": same} for i, _, same in rows)
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, pairs)))
    (folder / f"{name}-truth.jsonl").write_text("\n".join(map(json.dumps, truth)))
    return {i: same for i, _, same in rows}


def test_a_download_is_read_under_its_own_name(tmp_path):
    truth = download(tmp_path, "PAN20-small")
    (tmp_path / "answers.jsonl").write_text('{"id": "A", "value": 0.9}')
    for path in (tmp_path, tmp_path / "PAN20-small.jsonl"):
        assert open_corpus(path).truth() == truth
    (tmp_path / "PAN20-small-truth.jsonl").unlink()
    assert [problem.id for problem in open_corpus(tmp_path).problems()] == list(truth)


def test_downloads_in_one_folder_keep_their_own_truth_and_answers(cli, models, tmp_path):
    truths = {name: download(tmp_path / "in", name) for name in ("large", "small")}
    assert [corpus.truth() for corpus in find_corpora(tmp_path / "in")] == list(truths.values())
    run = ("run", "-i", tmp_path / "in", "-o", tmp_path / "out", "-m", models)
    assert cli(*run).code == 0
    for name, truth in truths.items():
        assert read_answers(tmp_path / f"out/{name}.jsonl/answers.jsonl").keys() == truth.keys()
    assert "large.jsonl is a file of pairs" in cli(*run, "--pan13").err
