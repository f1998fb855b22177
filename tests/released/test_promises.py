"""The release 84e8488 keeps its promises: its bundles answer as they did, and its callers work.

`84e8488.json` was recorded with that release's own code. Never record it with any other.
"""

import io
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.released import observe

RELEASE = "84e8488"
RECORD = json.loads(Path(__file__).with_name(f"{RELEASE}.json").read_text())


@pytest.fixture(scope="module")
def released_models(tmp_path_factory):
    """From the history, since `models/` is retrained."""
    command = ["git", "archive", "--format=zip", "-0", RELEASE, "models"]
    root = Path(__file__).parents[2]
    archive = shutil.which("git") and subprocess.run(command, cwd=root, capture_output=True).stdout
    if not archive:
        pytest.skip(f"needs git, and a clone whose history reaches {RELEASE}")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder := tmp_path_factory.mktemp("released"))
    return folder / "models"


@pytest.mark.parametrize("name", RECORD["answers"])
def test_a_released_model_answers_as_it_did(name, released_models, tmp_path):
    now = observe.answers(released_models, *name.split("/"), tmp_path)
    recorded = RECORD["answers"][name]
    # The release made a case's own texts its Reference, which was wrong.
    corrected = recorded["blended"] | {"compare": recorded["stored"]["compare"]}
    for way, then in (recorded | {"blended": corrected}).items():
        assert now[way]["mode"] == then["mode"], way
        for key in ("run", "learners", "compare"):
            assert now[way][key] == pytest.approx(then[key], abs=0.01), (way, key)


@pytest.mark.parametrize("command", RECORD["flags"])
def test_a_released_command_line_still_parses(command):
    now, then = observe.flags()[command], RECORD["flags"][command]
    assert set(now["options"]) >= set(then["options"])
    assert set(now["required"]) <= set(then["required"])
    assert now["arguments"] == then["arguments"]


def test_released_outputs_keep_their_shape(released_models, tmp_path):
    now, then = observe.formats(released_models, tmp_path), RECORD["formats"]
    assert now["answers.txt"] == then["answers.txt"]
    assert now["details.csv"][: len(then["details.csv"])] == then["details.csv"]
    for name, parts in then.items():
        assert set(now[name]) >= set(parts), name
