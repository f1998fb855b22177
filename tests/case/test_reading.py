"""Messages and picked authors in every task, and a questioned side of many texts."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.messages import ANN, BO, EXPORTS, mail, save, whatsapp
from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.corpus.authors import read_authors
from verifier.training.data.plans import plan_models
from verifier.training.recipes.loading import load_recipe

KNOWN, DISPUTED = write(100, 0, 600), write(100, 1, 600)
SPANISH = " ".join(f"El día {n} fuimos al mercado y compramos {n} panes." for n in range(30))


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


def said(who, text, size=10):
    words = text.split()
    starts = range(0, len(words), size)
    return [(who, 1 + n // 60, " ".join(words[n : n + size])) for n in starts]


@pytest.fixture
def club(tmp_path):
    messages = [each for n in range(6) for each in said(f"W{n}", write(200 + n, 0, 1200))]
    return save(tmp_path / "club.txt", whatsapp(sorted(messages, key=lambda each: each[1])))


@pytest.mark.parametrize("name", ["chat.txt", "result.json", "messages.html"])
def test_many_short_messages_score_as_the_same_words_in_one_file(verifier, tmp_path, name):
    path = save(tmp_path / name, EXPORTS[name](said("Anon", DISPUTED) + said("Bo", write(9, 0))))
    result = verifier.compare(KNOWN, Path(f"{path}::anon"))
    assert result.log10_lr == pytest.approx(verifier.compare(KNOWN, DISPUTED).log10_lr, abs=0.01)
    assert [(text.side, text.words) for text in result.texts] == [
        ("known", 600),
        ("questioned", 600),
    ]


def test_several_senders_need_a_name(verifier, club):
    for sides in ((club, DISPUTED), (KNOWN, club)):
        with pytest.raises(VerifierError, match=r"several authors.*'W\d', 'W\d'.*club.txt::W"):
            verifier.compare(*sides)
    with pytest.raises(VerifierError, match="several authors"):
        verifier.sections(club)
    with pytest.raises(VerifierError, match="looks like the name of a file"):
        verifier.compare(f"{club}::W1", DISPUTED)
    with pytest.raises(VerifierError, match="no known text"):
        verifier.compare(Path(f"{club}::W1"), Path(f"{club}::w1"))


def test_named_files_of_two_senders_are_warned_of(verifier, tmp_path):
    files = [save(tmp_path / f"{n}.eml", mail(who, write(1, n))) for n, who in enumerate((ANN, BO))]
    assert any("taken as one writer's" in w for w in verifier.compare(files, DISPUTED).warnings)


def test_a_questioned_folder_is_one_text_whatever_its_files_are_called(verifier, tmp_path):
    parts = [f"{text}." for *_, text in said("", DISPUTED, 100)]
    for folder, order in (("a", parts), ("b", parts[::-1])):
        for number, text in enumerate(order):
            save(tmp_path / folder / f"{number}.txt", f"{text}\nMarguerite")
    first, second = (verifier.compare(KNOWN, tmp_path / folder) for folder in "ab")
    assert first.log10_lr == second.log10_lr == verifier.compare(KNOWN, parts).log10_lr
    assert first.log10_lr == pytest.approx(
        verifier.compare(KNOWN, " ".join(parts)).log10_lr, abs=0.15
    )
    assert first.texts[-1].dropped == {"sign-offs and signed names": 6}
    assert first.texts[-1].name == f"{tmp_path / 'a'} (6 texts as one)"


def test_joining_hides_no_copy_and_no_other_language(verifier):
    result = verifier.compare(KNOWN, [DISPUTED, DISPUTED[:2000], SPANISH])
    assert result.log10_lr == pytest.approx(verifier.compare(KNOWN, DISPUTED).log10_lr)
    assert any("questioned text 2 repeats questioned text 1" in w for w in result.warnings)
    assert any("questioned text 3 seems to be in spanish" in w for w in result.warnings)


def test_a_questioned_mail_is_taken_out_of_the_work_that_holds_it(verifier, tmp_path):
    files = [save(tmp_path / f"{n}.eml", mail(ANN, write(100, n, 60), day=n + 1)) for n in range(5)]
    result = verifier.compare(tmp_path, files[2])
    assert sum(text.words for text in result.texts if text.side == "known") == 240
    assert f"Left out of the known texts: {files[2]} is the questioned one." in result.warnings


def test_the_report_and_the_json_name_what_was_read(cli, models, club, tmp_path):
    files = [save(tmp_path / f"notes/{n}.txt", write(201, n + 1)) for n in range(2)]
    given = "-k", f"{club}::W1", tmp_path / "notes"
    result = cli("compare", "-m", models, *given, "--json", "--report", tmp_path / "r.html")
    *known, questioned = json.loads(result.out)["texts"]
    assert all(text["name"].startswith(f"{club}::W1") for text in known)
    assert (questioned["side"], questioned["words"]) == ("questioned", 500)
    page = (tmp_path / "r.html").read_text()
    assert f"-k {club}::W1 -- {tmp_path / 'notes'}" in page
    assert all(hashlib.sha256(f.read_bytes()).hexdigest() in page for f in (club, *files))
    assert "notes (2 texts as one): text, 500 words" in cli("compare", "-m", models, *given).out


def test_no_output_replaces_a_collection_that_was_picked_from(models, club):
    picked, content = Path(f"{club}::W1"), club.read_bytes()
    with pytest.raises(VerifierError, match="among the input"):
        Verifier(models).compare(picked, DISPUTED, report=club)
    with pytest.raises(VerifierError, match="among the input"):
        Verifier(models, reference=picked).compare(KNOWN, DISPUTED, report=club)
    assert club.read_bytes() == content


def test_a_chat_is_a_collection_in_every_task(general, club, cli, tmp_path):
    verifier = Verifier(general.models)
    new = save(tmp_path / "new.txt", whatsapp(said("W2", write(202, 1, 1200))))
    (found,) = verifier.attribute(club, new).texts
    assert (found.text, found.words, found.candidates[0].author) == (f"{new}::W2", 1200, "W2")
    assert [(row.author, row.words) for row in verifier.screen(club, new).submissions] == [
        ("W2", 1200)
    ]
    assert verifier.sections(new, known=Path(f"{club}::W2")).name == f"{new}::W2"
    validation = Verifier(general.models, reference=club).compare(KNOWN, DISPUTED).validation
    assert "6 authors" in validation.basis
    assert [len(works) > 1 for works in read_authors(club)] == [True] * 6
    shown = cli("text", f"{club}::W3")
    assert shown.out.split() == write(203, 0, 1200).split()
    assert "WhatsApp, 1,200 words; dropped times and senders' names (480 words)" in shown.err


def test_training_on_picked_authors(club):
    (plan,) = plan_models(
        [Path(f"{club}::W1::W2")], load_recipe("quick"), "en", None, "utf-8", print
    )
    assert len(plan.sources[0].authors) == 2


def test_one_mail_among_a_tables_authors_does_not_make_them_one(verifier, tmp_path):
    save(tmp_path / "a.eml", mail(ANN, KNOWN))
    save(tmp_path / "b.txt", write(101, 0))
    table = save(tmp_path / "who.csv", "author,file\nAnn,a.eml\nBo,b.txt\n")
    with pytest.raises(VerifierError, match=r"several authors.*'Ann', 'Bo'"):
        verifier.compare(table, DISPUTED)
