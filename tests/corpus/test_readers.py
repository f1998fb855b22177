import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.synthetic import authors
from verifier import VerifierError
from verifier.corpus import Problem, open_corpus, read_answers, read_truth, round_answer
from verifier.corpus.answers import write_answers
from verifier.documents.plain import unix_lines
from verifier.ratios.pairing import make_problems

IDS = st.text("abXY01_-é", min_size=1, max_size=6)
TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=20).map("a".__add__)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("readers")


@pytest.mark.parametrize(
    "content",
    [
        "A Y\nB N\n",
        "\ufeffA\ty\r\n\r\n\ufeffB  n ",
        '{"id": "A", "same": true}\n{"same": false, "id": "B", "authors": [1, 2]}',
    ],
)
def test_truth(tmp_path, content):
    (tmp_path / "truth.txt").write_bytes(content.encode())
    assert read_truth(tmp_path / "truth.txt") == {"A": True, "B": False}


@pytest.mark.parametrize("line", ["B NaN", "B 1.2", "B", "A 0.2"])
def test_a_bad_answer_is_named_by_its_line(tmp_path, line):
    (tmp_path / "answers.txt").write_text(f"A 0.9\n{line}\n")
    with pytest.raises(VerifierError, match=r"answers\.txt, line 2"):
        read_answers(tmp_path / "answers.txt")


def test_rounding_never_withdraws_an_answer():
    assert list(map(round_answer, [0.5004, 0.4996, 0.5, 0.1234])) == [0.501, 0.499, 0.5, 0.123]


@given(st.dictionaries(IDS, st.floats(0, 1), min_size=1), st.sampled_from(["a.txt", "a.jsonl"]))
def test_answers_come_back(folder, answers, name):
    write_answers(folder / name, answers.items())
    assert read_answers(folder / name) == pytest.approx(answers, abs=0.001)


@given(st.dictionaries(IDS, st.tuples(TEXTS, TEXTS), min_size=1), st.booleans())
def test_pairs_come_back(folder, pairs, escaped):
    lines = (json.dumps({"id": k, "pair": v}, ensure_ascii=escaped) for k, v in pairs.items())
    (folder / "pairs.jsonl").write_bytes("\n".join(lines).encode())
    expected = [Problem(name, (unix_lines(a),), unix_lines(b)) for name, (a, b) in pairs.items()]
    assert list(open_corpus(folder).problems()) == expected


@given(st.binary(max_size=60) | st.text('{}[]":,idpar 1\n', max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused_in_words(folder, content):
    (path := folder / "pairs.jsonl").write_bytes(content)
    for problem in open_corpus(folder).problems():
        assert "pairs.jsonl, line" in problem.reason
    with suppress(VerifierError):
        assert all(0 <= value <= 1 for value in read_answers(path).values())


def test_made_problems_are_balanced_true_and_blind_to_order():
    texts = authors(0, 5)
    author = {text: number for number, own in enumerate(texts) for text in own}
    made = make_problems(texts, 30, known=2)
    assert Counter(same for _, same in made) == {True: 15, False: 15}
    for problem, same in made:
        assert problem.unknown not in problem.known
        assert {author[text] == author[problem.unknown] for text in problem.known} == {same}
    assert make_problems([own[::-1] for own in texts[::-1]], 30, known=2) == made
