import csv
import json

import openpyxl
import pytest

from verifier import VerifierError
from verifier.case.reading import Reader
from verifier.corpus.collection import read_collection

ROWS = [("Núñez", "One", 'Dijo: "sí, ya";\ny se fue.'), ("Lee", "Two", "So, we left.")]


def fill(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"The text of {name}")
    return folder


def contents(collection):
    return [(text.author, text.work, text.text.strip()) for text in collection.texts]


@pytest.mark.parametrize(
    ("names", "authors"),
    [
        ("ann/1.txt ann/old/2.md bo/1.txt", ["ann", "ann", "bo"]),
        ("ann/Hamlet_essay.txt bo/Lear_essay.txt", ["ann", "bo"]),
        ("unzipped/ann/1.txt unzipped/bo/1.txt", ["ann", "bo"]),
        ("Austen_Emma.txt Dickens_Hard_Times.txt", ["Austen", "Dickens"]),
        ("livy_1.txt others/cicero_1.txt others/varro_1.txt", ["livy", "cicero", "varro"]),
        ("1.txt 2.txt", [None, None]),
        ("essay_1.txt letter_1.txt", [None, None]),
        ("2020_spring.txt 2021_spring.txt", [None, None]),
        ("blog_1.txt blog_2.txt", [None, None]),
        ("P1/known01.txt P1/unknown.txt P2/unknown.txt", [None] * 3),
    ],
)
def test_who_wrote_what_in_a_folder(tmp_path, names, authors):
    collection = read_collection(fill(tmp_path, *names.split()))
    assert [text.author for text in collection.texts] == authors


def test_a_file_without_an_author_is_named(tmp_path):
    fill(tmp_path, "Ann_1.txt", "Bo_1.txt", "stray.txt")
    assert "stray.txt" in read_collection(tmp_path).notes[0]
    with pytest.raises(VerifierError, match=r"who wrote what.*stray\.txt"):
        read_collection(tmp_path, need_authors=True)


def test_every_unread_file_is_named_at_once(tmp_path):
    fill(tmp_path, "ann/1.txt", "ann/old.doc", "bo/1.txt", "bo/photo.png", "bo/.DS_Store")
    (tmp_path / "bo/loop").symlink_to(tmp_path)
    old, loop, photo = sorted(read_collection(tmp_path).notes)
    assert ("old.doc" in old, "loop" in loop, "photo.png" in photo) == (True, True, True)
    (tmp_path / "ann/2.txt").write_text("")
    (tmp_path / "bo/2.txt").write_bytes(bytes(range(256)))
    with pytest.raises(VerifierError, match=r"(?s)2\.txt is empty.*2\.txt is not text.*photo"):
        read_collection(tmp_path)


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")]
)
def test_a_table_as_a_spreadsheet_saves_it(tmp_path, delimiter, encoding):
    with (path := tmp_path / "t.csv").open("w", encoding=encoding, newline="") as file:
        rows = [["Essays, 2020"], [], [" Author", "WORK", "Text "], ROWS[0], ["", "", ""], ROWS[1]]
        csv.writer(file, delimiter=delimiter).writerows(rows)
    assert contents(read_collection(path)) == ROWS


def test_workbooks_and_json_lines(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Essays")
    for row in [("author", "work", "text"), *ROWS, (17, "Three", "Mine.")]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    collection = read_collection(tmp_path / "t.xlsx")
    assert contents(collection) == [*ROWS, ("17", "Three", "Mine.")]
    assert "sheet Sheet has no" in collection.notes[0]
    lines = (json.dumps({"text": t, "author": a, "work": w}) for a, w, t in ROWS)
    (tmp_path / "t.jsonl").write_text("\n".join(lines))
    assert contents(read_collection(tmp_path / "t.jsonl")) == ROWS


def test_a_course_platforms_export(tmp_path):
    (path := tmp_path / "t.csv").write_text(
        "Surname,First name,Grade,Online text\n"
        "Lee,Ann,7,<p>Salt &amp; ice</p>\nlee,ann,8,More\nBerg,Bo,,-\nKim,Jo,,\n"
    )
    collection = read_collection(path, need_authors=True)
    assert [text.text.strip() for text in collection.by_author["Ann Lee"]] == ["Salt & ice", "More"]
    notes = " ".join(collection.notes)
    assert all(part in notes for part in ("row 4 has no words", "row 5 (Jo Kim)", "one author"))


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("author,text\nAnn,So, we left\n", "row 2 has more cells"),
        ('author,text\nAnn,"Open\nBo,Next\n', "row 2 has a quotation mark"),
        ("author,text,text\nAnn,A,B\n", "two columns"),
        ("who,text\nAnn,A\n", "no column headed 'author'"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, table, cause):
    (tmp_path / "t.csv").write_text(table)
    with pytest.raises(VerifierError, match=cause):
        read_collection(tmp_path / "t.csv", need_authors=True)


def test_questioned_texts_keep_their_order_and_come_once(tmp_path):
    fill(tmp_path, "a.txt", "b.txt")
    texts = Reader("utf-8", False).texts([tmp_path / "b.txt", tmp_path], "text").texts
    assert [text.path.name for text in texts] == ["b.txt", "a.txt"]
