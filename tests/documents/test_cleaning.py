import csv
import shutil
from pathlib import Path

import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.corpus import find_corpora, open_corpus

ESSAY = Path(__file__).parents[1] / "fixtures/documents/essay"
HEADING = "Name: Marta Okonkwo\nCourse: HIST 204\n\n"
LIST = "\n\nReferences\n\nHarlow, P. (2011). The scales and the oven. Marlow: Ashby.\n"


def test_the_first_stage_takes_nothing_from_the_corpora_of_the_genre_models(pan_data):
    """If this fails, a rule belongs to the second stage."""
    corpora = [c for year in ("pan14", "pan15") for c in find_corpora(pan_data / year)]
    assert [(p.id, p.dropped) for c in corpora for p in c.problems() if p.dropped] == []


@pytest.fixture
def dressed(corpus, tmp_path):
    copy = shutil.copytree(corpus, tmp_path / "dressed")
    for path in copy.glob("*/*known*.txt"):
        path.write_text(HEADING + path.read_text("utf-8") + LIST, "utf-8")
    return copy


@pytest.mark.parametrize("options", [(), ("--adapt",)])
def test_in_run_a_general_model_gets_the_authors_words(answer, corpus, dressed, options):
    bare = answer(corpus, *options).answers
    assert answer(dressed, *options).answers == bare
    assert answer(dressed, "--keep-all", *options).answers != bare


def test_a_genre_model_and_training_get_a_corpus_as_it_is(dressed, tmp_path):
    assert next(open_corpus(dressed).problems()).unknown.endswith(LIST)
    scores = []
    for keep_all in (False, True):
        details = tmp_path / f"{keep_all}.csv"
        verifier = Verifier(language="english", genre="essays", keep_all=keep_all)
        verifier.run(dressed, tmp_path / str(keep_all), details=details)
        rows = csv.DictReader(details.read_text("utf-8").splitlines())
        scores.append([row["score"] for row in rows if row["genre"] == "essays"])
    assert scores[0] == scores[1] != []


def test_in_run_a_text_that_loses_most_or_all_is_named(answer, corpus):
    most, everything = sorted(corpus.glob("*/unknown.txt"))[:2]
    most.write_text(write(1, 0, 120) + LIST * 20)
    everything.write_text(LIST)
    result = answer(corpus)
    assert f"a text of which most was dropped ({most.parent.name})" in result.err
    assert f"In {everything.parent.name}, the unknown text has nothing but reference" in result.err
    assert result.answers[everything.parent.name] == 0.5


def test_a_dressed_essay_gets_the_ratio_of_the_bare_one(models):
    verifier, known = Verifier(models), write(1, 0, 400)
    bare = verifier.compare(known, ESSAY / "bare.txt").log10_lr
    assert verifier.compare(known, ESSAY / "double.pdf").log10_lr == pytest.approx(bare, abs=0.01)


def test_a_warning_comes_when_most_of_a_document_goes(cli, models, tmp_path):
    for name, lists in (("some", 2), ("most", 40)):
        (tmp_path / f"{name}.txt").write_text(write(1, lists, 300) + LIST * lists)
    result = cli("compare", "-m", models, "-k", tmp_path / "some.txt", tmp_path / "most.txt")
    assert "most.txt is not scored: it keeps" in result.err
    assert "some.txt is not scored" not in result.err


def test_text_shows_what_was_dropped_and_why(cli):
    shown = cli("text", ESSAY / "typed.docx")
    assert "Harlow, 2011" not in shown.out
    assert "\n  citations: (Harlow, 2011)\n" in shown.err
    listed = cli("text", "--dropped", ESSAY / "typed.docx").out.splitlines()
    assert "citations: (2011)" in listed
    assert "captions: Figure 1. Fines paid by bakers in each year, 1590 to 1640." in listed
