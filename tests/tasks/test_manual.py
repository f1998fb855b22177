"""docs/tutorial.md, run as written on the shipped models, and the reference's JSON keys."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TUTORIAL = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def fenced(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", TUTORIAL, re.DOTALL | re.MULTILINE))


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
    (row,) = re.findall(rf"^\| `{command} --json` \|(.*)", REFERENCE, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", row))


def test_every_command_is_tried_below():
    tried = ("text", "compare", "attribute", "sections", "screen", "run", "evaluate")
    assert sum(len(commands(name)) for name in tried) == fenced("sh").count("verifier ")


def test_one_suspect(cli):
    (text,) = commands("text")
    assert cli(*text).out.startswith("Why do we keep things?")
    full, by_style = (cli(*command) for command in commands("compare"))
    for run in (full, by_style):
        assert "support for the same author" in run.out
        assert "it counts for only" in run.err and "Cllr-min" in run.out
    assert "Tippett" in Path("out/suspect.html").read_text(encoding="utf-8")
    answer = json.loads(cli(*commands("compare")[1], "--json").out)
    assert keys(answer) | keys(answer["validation"]) | keys(answer["texts"]) == documented(
        "compare"
    )


def test_several_candidates(cli):
    plain, with_priors = commands("attribute")
    assert "Of 14 known works" in cli(*plain).out
    assert [row["best"] for row in rows("out/who.csv")] == ["F", ""]
    (text,) = json.loads(cli(*with_priors, "--json").out)
    assert text["candidates"][0]["log10_lr"] == pytest.approx(
        float(rows("out/who.csv")[0]["log10_lr F"]), abs=1e-4
    )
    assert keys(text) | keys(text["candidates"]) == documented("attribute")


def test_a_joint_text(cli):
    (sections,) = commands("sections")
    found = json.loads(cli(*sections, "--json").out)
    joint = Path("examples/joint.txt").read_text(encoding="utf-8")
    assert found["changes"] == [joint.index("In terms of demand")]
    assert found["parts"][0]["author"] == "A"
    assert keys(found) | keys(found["parts"]) == documented("sections")


def test_a_class(cli):
    (screen,) = commands("screen")
    listed = json.loads(cli(*screen, "--json").out)
    assert [each["author"] for each in listed if each["flagged"]] == [listed[0]["author"]] == ["D"]
    assert keys(listed) == documented("screen")


def test_a_pan_corpus(cli):
    (run,), (evaluate,) = commands("run"), commands("evaluate")
    cli(*run)
    assert len(Path("out/demo/answers.txt").read_text(encoding="utf-8").splitlines()) == 4
    assert "c_at_1" in cli(*evaluate).out


def test_the_python(capsys):
    exec(fenced("python"), {})
    who, first, changes = capsys.readouterr().out.splitlines()
    assert (who.startswith("['F', None]"), first, len(eval(changes))) == (True, "D", 1)
