"""docs/tutorial.md, run as written on the shipped models, and the reference's JSON keys."""

import csv
import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from verifier.cli.app import app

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


def keys(value, by_name=()):
    """At every depth, but not in the objects `by_name`, whose keys are data such as authors."""
    if isinstance(value, list):
        return set().union(*(keys(each, by_name) for each in value))
    if isinstance(value, dict):
        return set(value) | keys([value[key] for key in value if key not in by_name], by_name)
    return set()


def documented(command):
    (row,) = re.findall(rf"^\| `{command} --json` \|(.*)", REFERENCE, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", row))


def test_every_command_is_tried_below():
    tried = ("text", "compare", "attribute", "sections", "screen", "cluster", "run", "evaluate")
    assert sum(len(commands(name)) for name in tried) == fenced("sh").count("verifier ")


def test_every_option_is_in_the_manual():
    manual = REFERENCE + (ROOT / "docs" / "training.md").read_text(encoding="utf-8")
    options = {
        option
        for command in get_command(app).commands.values()
        for parameter in command.params
        for option in parameter.opts
        if option.startswith("--")
    }
    assert "--window" in options
    assert options - set(re.findall(r"--[\w-]+", manual)) == set()


def test_one_suspect(cli):
    (text,) = commands("text")
    assert cli(*text).out.startswith("Why do we keep things?")
    full, by_style = (cli(*command) for command in commands("compare"))
    for run in (full, by_style):
        assert "support for the same author" in run.out
        assert "it counts for only" in run.err and "Cllr-min" in run.out
    assert "Tippett" in Path("out/suspect.html").read_text(encoding="utf-8")
    assert "No clear sign of a language model" in full.out
    answer = json.loads(cli(*commands("compare")[0], "--json").out)
    by_name = "votes", "dropped", "found", "false_flags"
    assert keys(answer, by_name) == documented("compare")


def test_several_candidates(cli):
    plain, with_priors = commands("attribute")
    assert "Of 14 known works" in cli(*plain).out
    assert [row["best"] for row in rows("out/who.csv")] == ["F", ""]
    (text,) = json.loads(cli(*with_priors, "--json").out)
    assert text["candidates"][0]["log10_lr"] == pytest.approx(
        float(rows("out/who.csv")[0]["log10_lr F"]), abs=1e-4
    )
    assert keys(text) == documented("attribute")


def test_a_joint_text(cli):
    (sections,) = commands("sections")
    found = json.loads(cli(*sections, "--json").out)
    joint = Path("examples/joint.txt").read_text(encoding="utf-8")
    assert found["changes"] == [joint.index("In terms of demand")]
    assert [part["author"] for part in found["parts"]] == ["A", "D"]
    assert keys(found, ("summary", "validation", "candidates")) == documented("sections")


def test_a_class(cli):
    (screen,) = commands("screen")
    listed = json.loads(cli(*screen, "--json").out)
    assert [each["author"] for each in listed if each["flagged"]] == [listed[0]["author"]] == ["D"]
    assert listed[0]["flagged_for"] == ["another person"]
    assert keys(listed) == documented("screen")


def test_no_known_authors(cli):
    (cluster,) = commands("cluster")
    listed = json.loads(cli(*cluster, "--json").out)
    by_author = {each["author"]: each for each in listed}
    (first,) = (each for each in listed if each["text"].endswith("first.txt"))
    assert len({each["cluster"] for each in listed}) == 7
    assert first["cluster"] == by_author["F"]["cluster"]
    assert by_author["C"]["cluster"] == by_author["G"]["cluster"] == 1
    assert "Group 1: 4 texts, unstable" in cli(*cluster).out
    assert keys(listed) == documented("cluster")


def test_a_pan_corpus(cli):
    (run,), (evaluate,) = commands("run"), commands("evaluate")
    cli(*run)
    assert len(Path("out/demo/answers.txt").read_text(encoding="utf-8").splitlines()) == 4
    assert "c_at_1" in cli(*evaluate).out


def test_the_python(capsys):
    exec(fenced("python"), {})
    who, first, changes, hands = capsys.readouterr().out.splitlines()
    assert (who.startswith("['F', None]"), first, len(eval(changes))) == (True, "D", 1)
    assert "14 texts" in hands
