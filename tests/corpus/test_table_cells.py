"""Tables whose cells name files, or hold lists of texts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.packing import packed, saved
from verifier import VerifierError
from verifier.corpus.collection import read_collection
from verifier.corpus.rows import items_of

BLIND = {f"Participant_{n}_assignsubmission_file/essay.txt": f"Essay {n}" for n in (1, 2, 3)}
FIRST, SECOND, THIRD = BLIND


def contents(collection):
    return [(text.author, text.text.strip()) for text in collection.texts]


def test_a_table_says_whose_each_file_is(tmp_path):
    rows = f"Student;File name\nAnn;new.zip\\{FIRST}\nBo;./new.zip/{SECOND.partition('/')[0]}\n;x\n"
    saved(tmp_path, {"new.zip": packed(BLIND), "who.csv": rows})
    collection = read_collection(tmp_path / "who.csv", need_authors=True)
    assert contents(collection) == [("Ann", "Essay 1"), ("Bo", "Essay 2")]
    assert collection.texts[0].name == f"{tmp_path}/new.zip/{FIRST}"
    assert "row 4 has no author" in collection.notes[-1]


@pytest.mark.parametrize("name", ["new", "new.zip"])
def test_a_folder_may_hold_its_table(tmp_path, name):
    files = BLIND | {"Authors.csv": f"author,file\nAnn,{FIRST}\nBo,{SECOND}\n"}
    collection = read_collection(saved(tmp_path / name, files), need_authors=True)
    assert contents(collection) == [("Ann", "Essay 1"), ("Bo", "Essay 2")]
    assert [THIRD in note for note in collection.notes] == [True]


def test_a_typed_name_finds_a_macs_file(tmp_path):
    archive = packed({"Zoe\u0308/Cafe\u0301.txt": "Mine."})
    saved(tmp_path, {"a.zip": archive, "t.csv": "author,file\nZoë,a.zip/Zoë/café.txt\n"})
    assert contents(read_collection(tmp_path / "t.csv")) == [("Zoë", "Mine.")]


def test_another_table_of_that_name_changes_nothing(tmp_path):
    saved(tmp_path, {"authors.csv": "author,born\nAnn,1990\n", "Ann_1.txt": "A", "Bo_1.txt": "B"})
    assert contents(read_collection(tmp_path)) == [("Ann", "A"), ("Bo", "B")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Bo,gone.txt", r"row 3: .*gone\.txt cannot be read"),
        (f"Bo,{FIRST}", r"row 3 gives .* to Bo, and an earlier row to Ann"),
        ("Bo,../private.txt", r"row 3 names .*private\.txt, which is outside"),
        ("Bo,a\0.txt", "row 3 has something other than a file's name"),
        (f"Bo,{'a' * 300}.txt", r"row 3: .*cannot be read"),
    ],
)
def test_a_wrong_row_is_refused(tmp_path, row, cause):
    saved(tmp_path, ["private.txt"])
    saved(tmp_path / "new", BLIND | {"authors.csv": f"author,file\nAnn,{FIRST}\n{row}\n"})
    with pytest.raises(VerifierError, match=cause):
        read_collection(tmp_path / "new")


def test_each_item_of_a_list_is_a_text(tmp_path):
    records = [
        {"author_id": 0, "syms": ["It's so.\nWe left.", None, 'We said "no".']},
        {"author_id": [1], "syms": ["We ran.", "We sat."], "title": ["Day", "Day"]},
        {"author_id": 2, "syms": [17, 4]},
        {"author_id": 3, "syms": ["We", "ran"]},
        {"author_id": 4, "syms": {"body": "We hid."}},
        {"author_id": [5, 6], "syms": "We wrote it."},
    ]
    saved(tmp_path, {"t.jsonl": "\n".join(map(json.dumps, records))})
    collection = read_collection(tmp_path / "t.jsonl")
    texts = "It's so.\nWe left.", 'We said "no".', "We ran.", "We sat."
    assert contents(collection) == list(zip("0011", texts, strict=True))
    assert [len({text.work for text in own}) for own in collection.by_author.values()] == [2, 1]
    causes = "numbers or objects", "a list of words", "numbers or objects", "several authors"
    assert all(cause in note for cause, note in zip(causes, collection.notes[1:], strict=True))


@given(st.lists(st.text()), st.sampled_from([json.dumps, str]))
def test_a_list_is_read_back_however_it_was_spelt(texts, spell):
    assert items_of(spell(texts)) == texts


@given(st.text("ab ,.\\"))
def test_prose_in_brackets_stays_whole(words):
    cell = f"[Aside] {words} [Exit]"
    assert items_of(cell) == [cell]
