"""`make tira-run`, against a stand-in that treats the output folder as TIRA's client does."""

import os
import shutil
import subprocess

import pytest

from scripts import tira_client
from scripts.manifest import ROOT

CLIENT = """#!/bin/sh
[ -z "$(ls -A "$8")" ] || exit 2
touch "$8/.tracking"
[ -z "$ANSWER" ] || echo "$ANSWER" >"$8/answers.txt"
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    (tmp_path / "tira-run").write_text(CLIENT)
    (tmp_path / "tira-run").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(tira_client, "OUTPUT", tmp_path / "out/tira")

    def run(answer, *options, corpus="examples/corpus"):
        monkeypatch.setenv("ANSWER", answer)
        tira_client.run("frozen", corpus, *options)
        return (tira_client.OUTPUT / "answers.txt").read_text().strip()

    return run


def test_it_works_twice(run):
    assert (run("A 0.1"), run("A 0.9")) == ("A 0.1", "A 0.9")


def test_a_crash_fails_and_loses_nothing(run):
    run("A 0.1")
    with pytest.raises(SystemExit, match="no answers"):
        run("")
    assert run("", "--dry-run", "true") == "A 0.1"
    assert list(tira_client.OUTPUT.parent.iterdir()) == [tira_client.OUTPUT]


def test_the_answers_do_not_replace_the_input(run):
    with pytest.raises(SystemExit, match="would be replaced"):
        run("A 0.1", corpus=tira_client.OUTPUT / "corpus")


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs a clone")
def test_a_windows_clone_keeps_the_entrypoint_runnable(tmp_path):
    as_on_windows = ("git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/")
    subprocess.run([*as_on_windows, "entrypoint.sh"], cwd=ROOT, check=True)
    assert (tmp_path / "entrypoint.sh").read_bytes().startswith(b"#!/bin/sh\n")
