import pytest

from verifier.case.reading import Reader


@pytest.mark.parametrize(
    ("earlier", "new"),
    [
        (
            "{task}/{name}_7{n}_assignsubmission_file/essay.txt",
            "{name}_9_assignsubmission_file/a.txt",
        ),
        ("{task}/{name}_55_7{n}_My essay.txt", "{name}_LATE_55_9_essay.txt"),
        ("{task}/{name}_essay.txt", "{name}/essay.txt"),
        ("{name}/{task}_1.txt", "{name}/exam_1.txt"),
    ],
)
def test_students_are_paired_in_any_layout(tmp_path, earlier, new):
    for name in ("Ann Lee", "Bo"):
        places = [f"earlier/{earlier}".format(name=name, task=t, n=len(t)) for t in ("lab", "quiz")]
        for place in (*places, f"new/{new}".format(name=name)):
            (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / place).write_text(f"This is by {name}")
    read = Reader("utf-8", False).course(tmp_path / "earlier", tmp_path / "new")
    for collection, works in zip((read.known, read.questioned), (2, 1), strict=True):
        assert list(collection.by_author) == ["Ann Lee", "Bo"]
        for name, texts in collection.by_author.items():
            assert len({text.work for text in texts if text.text.strip().endswith(name)}) == works
