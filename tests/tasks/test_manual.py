"""docs/casework.md, run as written on the shipped models."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "casework.md").read_text(encoding="utf-8")


def fenced(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE))


def commands(name):
    lines = map(shlex.split, fenced("sh").replace("\\\n", "").splitlines())
    return [arguments for _, *arguments in lines if arguments[0] == name]


def rows(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8-sig").splitlines()))


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def keys(value):
    if isinstance(value, list):
        return set().union(*map(keys, value))
    return set(value) if isinstance(value, dict) else set()


def documented(command):
    (row,) = re.findall(rf"^\| `{command}` \|(.*)", MANUAL, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", row))


def test_every_command_is_tried_below():
    tried = sum(len(commands(n)) for n in ("text", "compare", "attribute", "sections", "screen"))
    assert tried == fenced("sh").count("verifier ")


def test_the_forensic_linguist(cli):
    (text,) = commands("text")
    assert cli(*text).out.startswith("Why do we keep things?")
    full, by_style = (cli(*command) for command in commands("compare"))
    for run in (full, by_style):
        assert "support for the same author" in run.out
        assert "6 authors of examples/writers" in run.out
    assert "Tippett" in Path("out/suspect.html").read_text(encoding="utf-8")


def test_the_scholar(cli):
    plain, with_priors = commands("attribute")
    assert "Of 14 known works" in cli(*plain).out
    assert [row["best"] for row in rows("out/who.csv")] == ["F", ""]
    (text,) = json.loads(cli(*with_priors, "--json").out)
    assert text["candidates"][0]["log10_lr"] == pytest.approx(
        float(rows("out/who.csv")[0]["log10_lr F"]), abs=1e-4
    )
    assert keys(text) | keys(text["candidates"]) == documented("attribute")

    (sections,) = commands("sections")
    found = json.loads(cli(*sections, "--json").out)
    joint = Path("examples/joint.txt").read_text(encoding="utf-8")
    assert found["changes"] == [joint.index("In terms of demand")]
    assert found["parts"][0]["author"] == "A"
    assert keys(found) | keys(found["parts"]) == documented("sections")


def test_the_teacher(cli):
    (screen,) = commands("screen")
    listed = json.loads(cli(*screen, "--json").out)
    assert [each["author"] for each in listed if each["flagged"]] == [listed[0]["author"]] == ["D"]
    assert keys(listed) == documented("screen")


def test_the_python(capsys):
    exec(fenced("python"), {})
    who, first, changes = capsys.readouterr().out.splitlines()
    assert (who.startswith("['F', None]"), first, len(eval(changes))) == (True, "D", 1)
