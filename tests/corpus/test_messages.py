"""Messages as collections by sender, and the picking of one author."""

import re
import zipfile
from pathlib import Path

import pytest

from tests.messages import ANN, BO, EXPORTS, mail, mbox, save, whatsapp
from tests.synthetic import collection, write
from verifier import VerifierError
from verifier.corpus.collection import read_collection


def authors(path):
    found = read_collection(Path(path), need_authors=True).by_author
    return {who: " ".join(w for t in own for w in t.text.split()) for who, own in found.items()}


@pytest.mark.parametrize("name", EXPORTS)
def test_short_messages_become_works_that_divide_no_day(tmp_path, name):
    said = [
        ("Ann", day, f"d{day} {write(1, day * 9 + n, 9)}") for day in range(1, 29) for n in range(9)
    ]
    texts = read_collection(save(tmp_path / name, EXPORTS[name](said))).texts
    messages = [line for text in texts for line in text.text.split("\n") if line]
    assert sorted(messages) == sorted(text for *_, text in said)
    days = {(day, text.work) for text in texts for day in re.findall(r"d\d+", text.text)}
    assert len(days) == 28
    assert len({work for _, work in days}) == len({text.name for text in texts}) == 3


def test_a_thread_is_one_work(tmp_path):
    subjects = ["Soup", "Bread", "Re: soup", "AW: [club] Fwd: Soup"]
    mails = [mail(ANN, f"m{n} {write(1, n, 700)}", each, n + 1) for n, each in enumerate(subjects)]
    texts = read_collection(save(tmp_path / "a.mbox", mbox(mails))).texts
    works = {text.text[:2]: text.work for text in texts}
    assert works["m0"] == works["m2"] == works["m3"] != works["m1"]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ("1 2 3", ["ann@example.org", "bo@example.org"]),
        ("inbox/1 inbox/2 sent/3", ["ann@example.org", "bo@example.org"]),
        ("ash/1 berg/2 ash/3", ["ash", "berg"]),
        ("Ash_1 Berg_2 Ash_3", ["Ash", "Berg"]),
    ],
)
def test_a_folder_of_mail_goes_by_sender_unless_it_is_sorted(tmp_path, places, expected):
    for day, (place, sender) in enumerate(zip(places.split(), (ANN, BO, ANN), strict=True), 1):
        save(tmp_path / f"{place}.eml", mail(sender, f"on {day}.", day=day))
    assert authors(tmp_path) == dict(zip(expected, ["on 1. on 3.", "on 2."], strict=True))


def test_a_chat_in_an_authors_folder_is_not_taken_for_theirs(tmp_path):
    collection(tmp_path, 1, 2, texts=1)
    save(tmp_path / "1/chat.txt", whatsapp([("Ann", 1, "so"), ("Bo", 1, "no")]))
    found = read_collection(tmp_path)
    assert len(found.texts) == 2
    assert "holds messages by 2 senders" in found.notes[0]


def test_picking_a_sender(tmp_path):
    forger = "Ann Ash <ann@example.net>"
    path = save(
        tmp_path / "a.mbox", mbox([mail(ANN, "hers."), mail(BO, "his."), mail(forger, "no.")])
    )
    for name in ("bo berg", "BO@example.org", BO):
        assert authors(f"{path}::{name}") == {"bo@example.org": "his."}
    assert list(authors(f"{path}::{ANN}::Bo Berg").values()) == ["hers.", "his."]
    with pytest.raises(
        VerifierError, match=r"'Ann Ash' could be .*example\.org.*example\.net|could be .*net.*org"
    ):
        authors(f"{path}::Ann Ash")
    with pytest.raises(VerifierError, match=f"no text by 'Cy'. Its authors are .*'{BO}'"):
        authors(f"{path}::Cy")


def test_a_number_is_picked_however_it_is_spaced(tmp_path):
    path = save(
        tmp_path / "a.txt",
        whatsapp([("\u202a+44 7700 900\u2011123\u202c", 1, "so"), ("Bo", 1, "no")]),
    )
    assert list(authors(f"{path}::+447700900123").values()) == ["so"]


def test_picking_from_any_collection(tmp_path):
    folder = collection(tmp_path / "a::b", 1, 2, texts=1)
    assert list(authors(folder)) == ["1", "2"]
    assert authors(f"{folder}::2") == authors(f"{folder}/::2") == {"2": write(2, 0)}
    table = save(tmp_path / "t.csv", "author,text\nAnn,hers\nBo,his\n")
    assert authors(f"{table}::bo") == {"Bo": "his"}
    with pytest.raises(VerifierError, match="missing cannot be read"):
        authors(f"{tmp_path}/missing::Bo")


def test_an_address_in_place_of_a_name_picks_nobody_else(tmp_path):
    forger = '"ann@example.org" <x@example.net>'
    path = save(tmp_path / "a.mbox", mbox([mail(ANN, "hers."), mail(forger, "no.")]))
    assert authors(f"{path}::ann@example.org") == {"ann@example.org": "hers."}


def test_answers_in_an_authors_folder_are_warned_of(tmp_path):
    collection(tmp_path, 1, 2, texts=1)
    for name, sender in (("a", ANN), ("b", BO)):
        save(tmp_path / f"1/{name}.eml", mail(sender, "It is so."))
    assert read_collection(tmp_path).notes == (
        f"Messages from '{ANN}', '{BO}' are taken to be by 1.",
    )


@pytest.mark.parametrize("name", EXPORTS)
def test_a_zipped_export(tmp_path, name):
    with zipfile.ZipFile(path := tmp_path / "Club.zip", "w") as archive:
        archive.writestr(name, EXPORTS[name]([("Ann", 1, "hers."), ("Bo", 1, "his.")]))
        archive.writestr("IMG-1.jpg", b"\xff\xd8")
    assert list(authors(path).values()) == ["hers.", "his."]
    assert list(authors(f"{path}::Bo").values()) == ["his."]
