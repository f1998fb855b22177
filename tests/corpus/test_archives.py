"""A zip is a folder, within limits, and nothing in it reaches the disk."""

import hashlib
import stat
import tempfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.packing import packed, saved
from verifier import VerifierError
from verifier.case.reading import Reader
from verifier.corpus.collection import read_collection
from verifier.documents import archives

CLASS = {"ann/1.txt": "So we left.", "ann/2.md": "So we came.", "bo/1.txt": "And so on."}


def contents(path):
    return [(text.author, text.text.strip()) for text in read_collection(path).texts]


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("class.zip", CLASS),
        ("class.zip", {f"class/{name}": text for name, text in CLASS.items()}),
        ("class.zip", {name.replace("/", "\\"): text for name, text in CLASS.items()}),
        ("class.zip", {**CLASS, "__MACOSX/ann/._1.txt": "\0", "cy/": ""}),
        ("class.zip", {"all.ZIP": packed(CLASS)}),
        ("folder", {"all.zip": packed(CLASS)}),
        ("folder", {"ann.zip": packed(dict([*CLASS.items()][:2])), "bo/1.txt": "And so on."}),
        ("folder", {f"unpacked.zip/{name}": text for name, text in CLASS.items()}),
    ],
)
def test_a_zip_is_a_folder(tmp_path, name, files):
    collection = read_collection(saved(tmp_path / name, files))
    assert contents(tmp_path / name) == [*zip(("ann", "ann", "bo"), CLASS.values(), strict=True)]
    assert (len({text.work for text in collection.by_author["ann"]}), collection.notes) == (2, ())


def test_a_member_has_a_name_to_read_it_by_and_its_own_checksum(tmp_path):
    path = saved(tmp_path / "term.zip", {"class.zip": packed(CLASS)})
    text = read_collection(path).texts[-1]
    assert text.name == f"{path}/class.zip/bo/1.txt"
    assert text.sha256 == hashlib.sha256(b"And so on.").hexdigest()
    reader = Reader("auto", False)
    case = reader.case(
        reader.texts(path / "class.zip/ann", "known"),
        reader.texts(path / "class.zip/ann/2.md", "questioned"),
    )
    assert [text.text.strip() for text in case.known.texts] == ["So we left."]
    with pytest.raises(VerifierError, match=r"3\.txt cannot be read: No such file"):
        read_collection(path / "class.zip/ann/3.txt")


def test_a_zip_that_changed_is_read_anew(tmp_path):
    (text, *_) = read_collection(path := saved(tmp_path / "a.zip", CLASS)).texts
    assert text.sha256
    assert contents(saved(path, {"a.txt": "Anew."})) == [(None, "Anew.")]


def test_no_member_is_written_or_lost_whatever_its_name(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    names = "../a.txt", "a.txt", f"{tmp_path}/b.txt", "C:\\c.txt", "d.txt", "d.txt/e.txt"
    path = saved(tmp_path / "a.zip", names)
    texts = Reader("auto", False).texts(path, "text").texts
    assert sorted(text.text for text in texts) == sorted(f"The text of {name}" for name in names)
    assert list(tmp_path.iterdir()) == [path]


def test_names_from_a_mac_keep_their_accents(tmp_path):
    data = packed({"NuXXez/1.txt": "Ya.", "bo/1.txt": "So."}).replace(b"XX", "ñ".encode())
    (tmp_path / "a.zip").write_bytes(data)
    assert contents(tmp_path / "a.zip") == [("Nuñez", "Ya."), ("bo", "So.")]


def test_a_chat_in_a_zip_is_read_by_sender(tmp_path):
    chat = "12/03/2024, 09:15 - Ann: So we left early\n12/03/2024, 09:16 - Bo: And we came late\n"
    collection = read_collection(saved(tmp_path / "chat.zip", {"_chat.txt": chat}))
    assert list(collection.by_author) == ["Ann", "Bo"]


def test_links_and_pictures_are_named_and_not_read(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 100)
    link = zipfile.ZipInfo("bo/link.txt")
    link.external_attr = stat.S_IFLNK << 16
    files = {**CLASS, link: "../ann/1.txt", "bo/film.mp4": bytes(1000)}
    film, link = sorted(read_collection(saved(tmp_path / "a.zip", files)).notes)
    assert ("film.mp4 is not a document" in film, "link.txt is a link" in link) == (True, True)


def nested(depth):
    return packed({"in.zip": nested(depth - 1)} if depth > 1 else CLASS)


def locked():
    data = bytearray(packed({"a.txt": "So we left."}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (nested(4), r"in\.zip lies within 3 other zips"),
        (packed({f"{n}.txt": "So." for n in range(21)}), "holds over 20 files"),
        (packed({f"{n}.zip": packed(CLASS) for n in range(5)}), "holds over 20 files"),
        (packed({f"{n}.zip": packed({"a.txt": "So " * 200_000}) for n in "ab"}), "1 MB once"),
        (packed({"a/" * 50 + "a.txt": "So."}), "folders over 40 deep"),
        (packed(CLASS)[:-30], r"a\.zip is damaged"),
        (packed(CLASS, zipfile.ZIP_STORED).replace(b"left", b"lift"), r"ann/1\.txt is damaged"),
        (packed(CLASS, zipfile.ZIP_BZIP2), "a method that is not read"),
        (packed({"a.txt": "", "b.zip": "So."}), r"a\.zip/b\.zip is damaged"),
        (packed({"a.txt": ""}), r"a\.zip/a\.txt is empty"),
        (locked(), r"a\.txt is locked"),
        (packed({}), r"holds no \.txt files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_read_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(archives, "MAX_MEMBERS", 20)
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10**6)
    (tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(VerifierError, match=cause):
        read_collection(tmp_path / "a.zip")


def test_three_zips_deep_is_read(tmp_path):
    (tmp_path / "a.zip").write_bytes(nested(3))
    assert len(contents(tmp_path / "a.zip")) == 3


@given(st.sampled_from([1, 2]), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255))))
def test_damage_gives_no_traceback_and_no_new_word(depth, changes):
    data = bytearray(nested(depth))
    for place, byte in changes:
        data[int(place * len(data))] = byte
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.zip")).write_bytes(data)
        try:
            read = contents(path)
        except VerifierError as error:
            assert "a.zip" in str(error)
        else:
            assert {text for _, text in read} <= set(CLASS.values())
