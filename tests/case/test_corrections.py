"""What a Review shows is what its tasks are given, with the user's corrections and no others."""

import zipfile
from pathlib import Path

import pytest

from tests.synthetic import write
from verifier import VerifierError
from verifier.api.review import Review
from verifier.case.corrections import CorrectingReader
from verifier.case.reading import Reader
from verifier.corpus.texts import Intake
from verifier.support.previews import Corrections

CLASS = {f"class/{name}/{work}.txt": None for name in ("Ann", "Bo") for work in ("meal", "trip")}
CHAT = "".join(
    f"0{day}/11/2026, 09:0{n} - {name}: {write(n, day, 30)}\n"
    for day in (1, 2)
    for n, name in enumerate(("Ann", "Bo"))
)


@pytest.fixture
def files(tmp_path, monkeypatch):
    (tmp_path / "case").mkdir()
    monkeypatch.chdir(tmp_path / "case")

    def make(contents):
        for number, (name, content) in enumerate(contents.items()):
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(content or write(number, len(name), 60))

    return make


def reader(authors=None, left_out=()):
    return CorrectingReader(Intake(), Corrections(authors or {}, set(left_out)))


def who(read):
    return {text.name: text.author for text in read.texts}


def test_without_corrections_it_reads_as_the_command_line_does(files):
    strays = {
        "new/a.png": None,
        "class/marks.csv": "name,text\nAnn,Good work.",
        "class/x.txt": None,
    }
    files(CLASS | {"new/Ann_x.txt": None, "new/bo_x.txt": None} | strays)
    assert reader().course("class", "new") == Reader("auto", False).course("class", "new")


def test_a_preview_has_authors_words_and_what_could_not_be_read(files):
    files(CLASS | {"class/Bo/bad.docx": "no zip", "class/Bo/cited.txt": "So it was (Pike, 1998)."})
    preview = Review().preview_collection("class")
    assert who(preview) == {name: name.split("/")[1] for name in [*CLASS, "class/Bo/cited.txt"]}
    cited = next(text for text in preview.texts if "cited" in text.name)
    assert (cited.words, cited.dropped) == (3, {"citations": 2})
    assert cited.passages[1] == (" (Pike, 1998)", "citations")
    assert [line.split(" is ")[0] for line in preview.unread] == ["class/Bo/bad.docx"]


def test_corrections_are_applied_and_each_is_noted(files):
    files(CLASS | {"class/Bo/bad.docx": "no zip"})
    own = reader({"class/Ann/meal.txt": " bo "}, ["class/Ann/trip.txt"])
    read = own.authors("class", "candidates")
    assert len(read.by_author) == 1
    # Ann's meal is no part of Bo's work of that title.
    assert len({text.work for text in read.texts}) == len(read.texts) == 3
    notes = " ".join(own.finish())
    assert "Left out by the user: 'class/Ann/trip.txt'" in notes
    assert "named bo, not Ann, as the author of 'class/Ann/meal.txt'" in notes
    assert "Not read: class/Bo/bad.docx is damaged" in notes


def test_texts_without_names_are_shown_and_can_be_named(files):
    files({"loose/one.txt": None, "loose/two.txt": None, "loose/three.txt": None})
    preview = Review().preview_collection("loose")
    assert list(who(preview).values()) == [None] * 3
    assert not preview.unread
    own = reader({"loose/one.txt": "Ann", "loose/two.txt": "Bo"})
    assert who(own.authors("loose", "candidates")) == {
        "loose/one.txt": "Ann",
        "loose/two.txt": "Bo",
    }
    assert "Not read: no author is named for 'loose/three.txt'." in own.finish()
    (own := reader()).authors("loose", "candidates")
    with pytest.raises(VerifierError, match="No text with an author"):
        own.finish()


def test_a_typed_name_meets_the_same_student_on_the_other_side(files):
    files(CLASS | {"new/Ann_x.txt": None, "new/Robert_x.txt": None})
    documents = reader({"new/Robert_x.txt": "BO"}).course("class", "new")
    assert set(documents.questioned.by_author) == set(documents.known.by_author) == {"Ann", "Bo"}


@pytest.mark.parametrize(
    ("contents", "authors"),
    [
        (CLASS, ["Ann", "Ann", "Bo", "Bo"]),
        ({"Ann_meal.txt": None, "Bo_meal.txt": None}, ["Ann", "Bo"]),
        ({"chat.txt": CHAT}, ["Ann", "Bo"]),
        ({"all.csv": f'author,text\nAnn,"{write(1, 1)}"\nBo,"{write(2, 1)}"'}, ["Ann", "Bo"]),
    ],
)
def test_a_stray_file_spoils_no_collection(files, contents, authors):
    files({f"all/{name}": text for name, text in (contents | {"late.txt": None}).items()})
    shown = who(Review().preview_collection("all"))
    assert shown.pop("all/late.txt") is None
    assert sorted(shown.values()) == authors
    read = reader({"all/late.txt": "Cy"}).authors("all", "candidates")
    assert list(read.by_author) == ["Ann", "Bo", "Cy"]


def test_anonymous_marking_is_not_guessed_at(files):
    files({f"new/Participant_{n}_assignsubmission_file_essay.txt": None for n in (71, 72, 73)})
    preview = Review().preview_collection("new")
    assert set(who(preview).values()) == {None}
    assert "anonymous marking" in " ".join(preview.notes)


def test_senders_are_shown_and_corrected_one_by_one(files):
    files({"chat.txt": CHAT})
    preview = Review().preview_texts(["chat.txt"])
    assert who(preview) == {"chat.txt::Ann": "Ann", "chat.txt::Bo": "Bo"}
    assert [text.words for text in preview.texts] == [60, 60]
    read = reader({"chat.txt::Bo": "Robert"}, ["chat.txt::Ann"]).authors("chat.txt", "candidates")
    assert {a: sum(t.words for t in own) for a, own in read.by_author.items()} == {"Robert": 60}


def test_a_document_is_read_again_only_if_it_or_the_options_have_changed(files, monkeypatch):
    def words(**options):
        return [t.words for t in Review(cache="cache", **options).preview_texts(["a.txt"]).texts]

    files({"a.txt": "So it was (Pike, 1998)."})
    assert words() + words(keep_all=True) == [3, 5]
    files({"a.txt": "So it was not (Pike, 1998)."})
    assert words() == [4]
    monkeypatch.setattr("verifier.documents.cache.read_document", None)
    assert words() == [4]


def test_the_reference_is_corrected_too(files):
    files(CLASS)
    review = Review(Corrections(left_out={"class/Bo/meal.txt"}), reference="class")
    assert len(review._settings.population.members) == 3


@pytest.mark.parametrize("table", ["list.csv", "all/authors.csv", "all.zip"])
@pytest.mark.parametrize("way", ["absolute", "../secret.txt", "../../secret.txt", "..\\secret.txt"])
def test_no_table_reaches_a_file_outside(files, tmp_path, table, way):
    (tmp_path / "secret.txt").write_text("Nobody may read these words.")
    rows = f"author,file\nAnn,{tmp_path / 'secret.txt' if way == 'absolute' else way}\nBo,own.txt"
    files({"own.txt": None, "all/own.txt": None, "list.csv": rows, "all/authors.csv": rows})
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name in ("authors.csv", "own.txt"):
            archive.write(f"all/{name}", name)
    review, path = Review(), table.removesuffix("/authors.csv")
    previews = [review.preview_collection(path), review.preview_texts(["list.csv"])]
    for preview in previews:
        assert list(who(preview).values()) == ["Bo"]
        assert "which is outside" in " ".join(preview.unread)


def test_no_name_of_a_sender_reaches_a_file_outside(files):
    # The folder makes the path exist here, as it does on Windows without one.
    files({"chat.txt": CHAT, "chat.txt::x/a.txt": None, "../secret.txt": None})
    with pytest.raises(VerifierError, match="leads out"):
        reader().texts(Path("chat.txt::x/../../secret.txt"), "known text #")
