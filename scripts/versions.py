"""Test the ends of the declared ranges: `lowest` libraries, or the pinned ones on `python PATH`."""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from scripts.manifest import ROOT

EXTRAS = ("train", "cluster", "report", "documents", "web")
# A small part of the tests, chosen for the libraries that they call.
TESTS = (
    "tests/model/test_formats.py::test_every_released_format_answers_as_it_did",
    "tests/case/test_language.py::test_the_general_identifier_needs_no_temporary_folder",
    "tests/strategies/test_topic.py",
    "tests/training/test_estimator.py::test_cross_val_score",
    "tests/training/parallel/test_workers.py::test_a_local_worker_that_is_killed",
    "tests/training/parallel/test_workers.py::test_a_cluster_that_loses_a_worker",
    "tests/report/test_comparison.py::test_the_report_says_how_to_repeat_it",
    "tests/documents/test_reader.py",
    "tests/documents/test_encodings.py",
    "tests/corpus/test_collection.py::test_workbooks_and_json_lines",
    "tests/cli/test_commands.py::test_evaluate",
    "tests/web/test_guards.py::test_no_request_names_a_path",
    "tests/web/test_guards.py::test_an_upload_over_the_limit_is_refused_before_it_is_sent",
    "tests/web/test_guards.py::test_nothing_is_left_when_it_stops",
)
# The English plays model is the one with a topic strategy.
RUNS = ((), ("--genre", "plays"))


def lowest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = (each for extra in EXTRAS for each in project["optional-dependencies"][extra])
    # An extra may name others of our own, which are among `EXTRAS`.
    declared = [*project["dependencies"], *(e for e in extras if not e.startswith(project["name"]))]
    if unbounded := [each for each in declared if not re.match(r"[^;]*[>=]=", each)]:
        raise SystemExit(f"pyproject.toml declares no lowest version of {', '.join(unbounded)}.")
    return [each.replace(">=", "==", 1) for each in declared]


def answers(python: str | Path, options: tuple[str, ...], output: Path) -> bytes:
    command = ("run", "-i", "examples/corpus", "-o", output, *options)
    subprocess.run([python, "-m", "verifier", *command], cwd=ROOT, check=True)
    return (output / "answers.txt").read_bytes()


def check(python: str, requirements: list[str], scratch: Path) -> None:
    subprocess.run([python, "-m", "venv", scratch / "venv"], check=True)
    inside = scratch / "venv/bin/python"
    install = ("pip", "install", "--quiet", "--no-compile", "--only-binary=:all:")
    package = (f".[{','.join(EXTRAS)}]", "pytest", "hypothesis", "pandas", "psutil", "python-docx")
    subprocess.run([inside, "-m", *install, *package, *requirements], cwd=ROOT, check=True)
    subprocess.run(
        [inside, "-m", "pytest", "--quiet", "--disable-warnings", *TESTS], cwd=ROOT, check=True
    )
    for options in RUNS:
        if answers(inside, options, scratch) != answers(sys.executable, options, scratch):
            raise SystemExit(f"The answers differ from the pinned versions': {options}")
    print("The same answers as with the pinned versions.")


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            if sys.argv[1] == "lowest":
                check(sys.executable, lowest(), Path(folder))
            else:
                check(sys.argv[2], ["--constraint", "constraints.txt"], Path(folder))
    except subprocess.CalledProcessError as error:
        raise SystemExit(str(error)) from error
