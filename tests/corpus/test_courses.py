"""Course downloads and other layouts of a class. All names and texts are model-written."""

import tempfile
from contextlib import suppress
from pathlib import Path, PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.packing import packed, saved
from verifier import VerifierError
from verifier.case.reading import Reader
from verifier.corpus.authors import read_authors
from verifier.corpus.collection import read_collection
from verifier.corpus.labels import UnnamedError
from verifier.corpus.layouts import labellings
from verifier.corpus.platforms import by_platform

PEOPLE = "Ann Ash|Ann Birch|Bo Ash|Jan van Dijk|Zoë O'Neil|Li Wu|Eve Lee-Elm|Ida Núñez".split("|")  # noqa: SIM905
DATE = "2024-01-1{task}-09-00-0{n}"
FORMS = {
    "Moodle's": [
        "{name}_7{task}{n}_assignsubmission_file/essay.txt",
        "{name}_7{task}{n}_assignsubmission_file_my_essay.txt",
        "{name}_7{task}{n}_assignsubmission_onlinetext_/onlinetext.html",
    ],
    "Canvas's": [
        "{login}_40{n}_90{task}{n}_My essay.txt",
        "{login}_LATE_40{n}_90{task}{n}_Essay_1 - Final.txt",
    ],
    "Blackboard's": [
        "Essay {task}_{login}_attempt_" + DATE + "_essay.txt",
        "ENG101_Essay_{task}_{login}_poging_" + DATE + "_my_essay.txt",
    ],
    "Turnitin's": ["2104455{task}{n} - {name} - my_journey - {task}.txt"],
    "Classroom": ["{name} - Essay {task}.txt", "Essay {task} - {name}.txt"],
    "file names": ["{name}_essay {task}.txt"],
}


def download(form, task, people=PEOPLE, folder=""):
    def place(n, name):
        return form.format(name=name, login=name.lower().replace(" ", ""), n=n, task=task)

    return {f"{folder}{place(n, name)}": f"By {name}, {task}" for n, name in enumerate(people)}


def writers(collection):
    """Whom the texts under each author say that they are by."""
    return sorted(
        sorted({text.text.partition(",")[0].removeprefix("By ") for text in texts})
        for texts in collection.by_author.values()
    )


def authors(tmp_path, names, need_authors=True):
    collection = read_collection(saved(tmp_path / "c", names.split("|")), need_authors=need_authors)
    return {name: len(texts) for name, texts in collection.by_author.items()}


@pytest.mark.parametrize(("rule", "form"), [(r, form) for r in FORMS for form in FORMS[r]])
@settings(max_examples=10)
@given(
    people=st.lists(st.sampled_from(PEOPLE), min_size=2, unique=True),
    packing=st.sampled_from(["folders", "zips", "merged", "one zip"]),
)
def test_every_student_is_found_once(rule, form, people, packing):
    tasks = {f"Essay {task}": download(form, task, people) for task in (1, 2)}
    files = {f"{task}/{name}": text for task in tasks for name, text in tasks[task].items()}
    if packing == "zips":
        files = {f"{task}.zip": packed(own) for task, own in tasks.items()}
    elif packing == "merged":
        files = tasks["Essay 1"] | tasks["Essay 2"]
    with tempfile.TemporaryDirectory() as folder:
        earlier = saved(Path(folder, "earlier.zip" if packing == "one zip" else "earlier"), files)
        new = saved(Path(folder, "new.zip"), download(form, 3, people, "submissions/"))
        case = Reader("auto", False).course(earlier, new)
        population, to_train_on = read_collection(earlier), read_authors(earlier)
    for collection in (case.known, case.questioned, population):
        assert writers(collection) == sorted([name] for name in people)
        assert list(collection.by_author) == list(case.known.by_author)
        assert rule in collection.summary
    assert [len(works) for works in to_train_on] == [2] * len(people)


_PIECES = "Ann|bo|van|_| - |/|12|210445526|(1)|anon|Essay|_attempt_2024-01-10-09-00-00|x.zip| |é"


@given(
    st.lists(st.lists(st.sampled_from([*_PIECES.split("|"), "_7_assignsubmission_"]))),
    st.booleans(),
)
def test_any_names_give_authors_from_those_names_whatever_their_order(names, need_authors):
    places = sorted({PurePath(f"{''.join(pieces).strip('/')}.txt") for pieces in names})

    def read(places):
        with suppress(UnnamedError):
            found = by_platform(places)
            return [found] if found else labellings(places, need_authors, False)
        return []

    assert read(places) == read(places[::-1])
    for place, label in (pair for each in read(places) for pair in each.labels.items()):
        assert label.author.strip()
        assert label.author.replace("_", " ") in str(place).replace("_", " ")


@pytest.mark.parametrize(
    "form",
    [
        "Participant_7{task}{n}_assignsubmission_file/essay.txt",
        "Uczestnik_7{task}{n}_assignsubmission_file/essay.txt",
        "anon_q{task}Ax{n}_90{n}_essay.txt",
        "anon_12{task}{n}_90{n}_essay.txt",
        "Essay_attempt_" + DATE + "_essay.txt",
        "ENG101_Journey_attempt_" + DATE + "_essay.txt",
        "2104455{task}{n} - Anonymous - essay.txt",
        "2104455{task}{n} - essay.txt",
    ],
)
def test_anonymous_work_is_refused_but_serves_as_a_population(tmp_path, form):
    saved(tmp_path, download(form, 1, folder="meal/") | download(form, 2, folder="journey/"))
    with pytest.raises(VerifierError, match=r"nobody is named.*columns author and file"):
        read_collection(tmp_path, need_authors=True)
    population = read_collection(tmp_path)
    assert (len(population.texts), population.by_author) == (16, {})
    assert "read without authors" in population.notes[0]


@pytest.mark.parametrize("form", [FORMS["Moodle's"][0], FORMS["Turnitin's"][0]])
@pytest.mark.parametrize("tasks", [(1,), (1, 2)])
def test_namesakes_without_a_lasting_id_are_refused(tmp_path, form, tasks):
    for task in tasks:
        saved(tmp_path, download(form, task, [*PEOPLE, "Li Wu"]))
    with pytest.raises(VerifierError, match="more than one student may be called 'Li Wu',"):
        read_collection(tmp_path, need_authors=True)


@pytest.mark.parametrize(
    "names",
    [
        "Li Wu - Essay.txt|Li Wu - Essay(1).txt|Bo Ash - Essay.txt",
        "Li Wu_1_assignsubmission_file/a.txt|Li Wu_2_assignsubmission_file/scan.png"
        "|Bo_3_assignsubmission_file/a.txt",
    ],
)
def test_a_namesake_shows_in_a_second_file_even_if_it_is_not_read(tmp_path, names):
    with pytest.raises(VerifierError, match="may be called 'Li Wu',"):
        authors(tmp_path, names)


def test_canvas_ids_outweigh_names_across_both_sides(tmp_path):
    earlier = "ashann_400_901_a.txt", "wuli_402_902_a.txt", "elmeve_403_903_a.txt"
    new = "ashann_401_911_a.txt", "wuli_402_text.html", "firreve_403_913_a.txt"
    case = Reader("auto", False).course(saved(tmp_path / "a", earlier), saved(tmp_path / "b", new))
    assert list(case.known.by_author) == ["ashann (400)", "elmeve", "wuli"]
    assert list(case.questioned.by_author) == ["ashann (401)", "elmeve", "wuli"]
    assert "'elmeve', 'firreve' have one id" in case.notes[0]


def test_receipts_are_no_texts_and_user_names_may_have_underscores(tmp_path, cli):
    attempt = "ENG_101_{}_attempt_2024-01-10-09-00-00".format
    files = [attempt(user) + end for user in ("ann_ash", "bo_ash") for end in (".txt", "_a.txt")]
    collection = read_collection(saved(tmp_path, [*files, attempt("cy") + ".txt", "marks.txt"]))
    assert [(t.author, t.path.name) for t in collection.texts] == [
        ("ann_ash", files[1]),
        ("bo_ash", files[3]),
    ]
    notes = " ".join(collection.notes)
    for part in ("2 Blackboard receipts", "cy_attempt", "marks.txt names no student"):
        assert part in notes
    assert cli("text", *tmp_path.glob("ENG*")).out.count("The text of") == 2


def test_a_students_files_for_one_assignment_are_one_work(tmp_path):
    files = download(FORMS["Canvas's"][0], 1) | {"annash_400_999_b.zip": packed({"b.txt": "More"})}
    assert [
        len({t.work for t in own})
        for own in read_collection(saved(tmp_path, files)).by_author.values()
    ] == [1] * 8
    assert len(read_collection(tmp_path).by_author["annash"]) == 2


def test_a_class_is_not_one_known_author(tmp_path):
    reader = Reader("auto", False)
    reader.texts(saved(tmp_path / "a.zip", download(FORMS["Moodle's"][0], 1)), "known", True)
    with pytest.raises(VerifierError, match="several authors"):
        reader.finish()


def grid(form, folders, names):
    return "|".join(form.format(a, b) for a in folders.split(",") for b in names.split(","))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (grid("{0}/{1}_{0}.txt", "meal,journey", "A,B,C"), "A,B,C"),
        (grid("{0}/{1}_{0}.txt", "A,B,C", "meal,journey"), "A,B,C"),
        (grid("{}/{}.txt", "Week 1,Week 2,Week 3", "ann,bo"), "ann,bo"),
        (grid("{}/{}/a.txt", "HW1,ENG101 Lab 2 - Acids", "ann,bo"), "ann,bo"),
        (grid("{}/{}.txt", "meal,journey", ",".join(PEOPLE[:4])), ",".join(PEOPLE[:4])),
        (
            grid("{}/{}.txt", "Ann Lee,Bo Ash", "Hard Times,Big Day,My Dog,Old Sea"),
            "Ann Lee,Bo Ash",
        ),
        (grid("{}/{}.txt", "ann essays,bo essays", "1,2"), "ann essays,bo essays"),
        (grid("{}/{} - 1.txt", "austen,eliot", "Hard Times,Old Sea"), "austen,eliot"),
        (grid("{}/{}_1_assignsubmission_file/a.txt", "meal", "Ann,Bo"), "Ann,Bo"),
        ("Li Wu/Li Wu_1_assignsubmission_/a.txt|Li Wu/Li Wu_2_assignsubmission_/a.txt", "Li Wu"),
        (grid("{}_{}_assignsubmission_/a.txt", "Li Wu", "1,2,3"), "Li Wu"),
        ("_401_901_a.txt|_402_902_a.txt|_403_903_a.txt", "401,402,403"),
        ("Ann Lee.txt|Bo Ash.txt", "Ann Lee,Bo Ash"),
        ("austen_1811_101_a.txt|austen_1813_102_b.txt|eliot_1860_103_c.txt", "austen,eliot"),
        (grid("{}_{}.txt", "Sam_Ash,Sam_Elm,Jo_Wu", "meal"), "Jo Wu,Sam Ash,Sam Elm"),
        (
            grid("{}_{}.txt", "Jan_van_Dijk,Jan_van_Dam,Jo_Wu", "meal,trip"),
            "Jan van Dam,Jan van Dijk,Jo Wu",
        ),
        (
            grid("{}_{}.txt", "Mary_Ann_Lee,Mary_Ann_Elm,Jo_Wu,Bo_Ash", "meal"),
            "Bo Ash,Jo Wu,Mary Ann Elm,Mary Ann Lee",
        ),
        ("Dickens_Hard_Times.txt|Dickens_Bleak_House.txt|Eliot_Silas_Marner.txt", "Dickens,Eliot"),
        (grid("{}_{}.txt", "Austen_Emma,Austen_Sanditon,Eliot_Romola", "1,2"), "Austen,Eliot"),
        (grid("{}_{}_draft.txt", "ann,bo,cy", "hamlet,lear"), "ann,bo,cy"),
    ],
)
def test_assignments_and_titles_are_not_authors(tmp_path, names, expected):
    assert list(authors(tmp_path, names)) == expected.split(",")


@pytest.mark.parametrize("files", ["1,2", "meal"])
def test_assignments_whose_files_name_nobody_are_refused(tmp_path, files):
    names = grid("{}/{}.txt", "Essay 1", files) + "|Essay 2/trip.txt"
    with pytest.raises(VerifierError, match="are named as assignments are"):
        authors(tmp_path, names)


def test_a_doubtful_layout_is_told_unless_the_submissions_settle_it(tmp_path):
    earlier = saved(tmp_path / "a", grid("{}/{}_1.txt", "meal,trip", "ann,bo,cy").split("|"))
    assert "('meal', 'trip') are taken for authors" in read_collection(earlier).notes[0]
    case = Reader("auto", False).course(earlier, saved(tmp_path / "b", ["ann_2.txt", "bo_2.txt"]))
    assert (list(case.known.by_author), case.notes) == (["ann", "bo", "cy"], ())


def test_one_sams_submission_does_not_meet_anothers_earlier_work(tmp_path):
    earlier = saved(tmp_path / "a", ["Sam_Ash_meal.txt", "Jo_Wu_trip.txt"])
    new = saved(tmp_path / "b", ["Sam_Elm_place.txt", "Jo_Wu_home.txt"])
    case = Reader("auto", False).course(earlier, new)
    assert case.known.by_author.keys() & case.questioned.by_author.keys() == {"Jo Wu"}


@pytest.mark.parametrize("form", ["{name} - Essay.txt", "{name}_essay.txt"])
def test_a_stray_file_is_named_and_makes_no_assignment_an_author(tmp_path, form):
    files = download(form, 1, folder="meal/") | download(form, 2, folder="trip/")
    collection = read_collection(saved(tmp_path, files | {"trip/final.txt": "Mine."}))
    assert writers(collection) == sorted([name] for name in PEOPLE)
    assert f"Not read: {tmp_path}/trip/final.txt names no student." in collection.notes


def test_a_course_code_is_no_student(tmp_path):
    with pytest.raises(VerifierError, match="does not say who wrote what"):
        authors(tmp_path, grid("{}_{}.txt", "ENG101", "ann,bo,cy"))


def test_two_platforms_in_one_collection_are_told(tmp_path):
    saved(tmp_path, download(FORMS["Moodle's"][0], 1) | download(FORMS["Canvas's"][0], 2))
    assert "listed twice" in read_collection(tmp_path, need_authors=True).notes[0]
