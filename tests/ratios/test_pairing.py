"""Whoever asks for problems, a same-author problem never has one work on both sides."""

import json
from itertools import islice
from random import Random

import numpy as np
import pytest

from tests.synthetic import write
from verifier import VerifierError
from verifier.corpus import open_corpus
from verifier.corpus.authors import read_authors
from verifier.ratios.pairing import AuthoredText, draw_trials, make_problems, trial_pairs
from verifier.text.document import Document
from verifier.text.profile import Profile
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.recombination import balanced

# Six authors, each with two works of three chapters.
ORIGIN = {write(author, n, 60): (author, n // 3) for author in range(6) for n in range(6)}
PIECES = [
    AuthoredText(Profile(Document(text)), *origin, number)
    for number, (text, origin) in enumerate(ORIGIN.items())
]


@pytest.fixture(params=["folders", "table"])
def collection(request, tmp_path):
    if request.param == "table":
        rows = ({"author": f"a{a}", "work": f"w{w}", "text": t} for t, (a, w) in ORIGIN.items())
        (tmp_path / "texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return tmp_path / "texts.jsonl"
    for number, (text, (author, work)) in enumerate(ORIGIN.items()):
        (folder := tmp_path / f"texts/a{author}/w{work}").mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(text)
    return tmp_path / "texts"


def assert_true_and_across_works(problems):
    assert [same for *_, same in problems].count(True) * 2 == len(problems) >= 30
    for known, unknown, same in problems:
        assert {ORIGIN[text][0] == ORIGIN[unknown][0] for text in known} == {same}
        assert ORIGIN[unknown] not in map(ORIGIN.get, known)


def test_the_problems_command_keeps_works_apart(cli, collection, tmp_path):
    assert cli("problems", collection, "-o", tmp_path / "corpus").code == 0
    truth = (corpus := open_corpus(tmp_path / "corpus")).truth()
    assert_true_and_across_works([(p.known, p.unknown, truth[p.id]) for p in corpus.problems()])


def test_training_on_a_collection_keeps_works_apart(collection):
    dataset = Dataset.of([Source("texts", authors=read_authors(collection))])
    examples = balanced(dataset, dataset, np.random.default_rng(0), made=0.5).examples
    assert_true_and_across_works(
        [([text.text for text in e.case.known], e.case.unknown.text, e.same) for e in examples]
    )


def test_authors_of_one_work_each_give_no_problems():
    authors = [[[write(author, n, 60) for n in range(3)]] for author in range(3)]
    with pytest.raises(VerifierError, match="two different works"):
        make_problems(authors)


def test_the_draw_is_the_one_that_recalibrated_answers_rest_on():
    trials = draw_trials(PIECES, 4, Random(0))
    assert [[piece.source for piece in (*t.known, t.unknown)] for t in trials] == [
        [0, 1, 5],
        [0, 1, 21],
        [6, 7, 8, 9],
        [6, 7, 8, 16],
    ]


def test_an_impostor_is_a_listed_author_with_a_questioned_text():
    pairs = trial_pairs(PIECES, Random(0), (1,), {0: [4]}, {PIECES[25].text})
    others = [other for _, other in islice(pairs, 60)]
    assert {trial.unknown for trial in others if trial.known[0].author == 0} == {PIECES[25]}
    assert len({trial.unknown.author for trial in others if trial.known[0].author == 1}) > 1
