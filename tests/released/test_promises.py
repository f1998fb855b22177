"""Each release keeps its promises: its bundles answer as they did, and its callers still work.

Each record was made with that release's own code. Never make one with any other.
"""

import io
import json
import shutil
import subprocess
import zipfile
from functools import cache
from pathlib import Path

import pytest

from tests.released import observe
from verifier.model.bundle import Bundle, find_bundles

RECORDS = {
    release: json.loads(Path(__file__).with_name(f"{release}.json").read_text())
    for release in ("84e8488", "632f2a5")
}
# The breaks that the changelog announces.
REMOVED = {
    f"verifier {task}": {"--adapt"} for task in ("compare", "attribute", "screen", "sections")
}
REMOVED_COMMANDS = {"verifier suite paper"}


def each(part):
    found = ((release, name) for release, record in RECORDS.items() for name in record[part])
    return [(release, name) for release, name in found if name not in REMOVED_COMMANDS]


@pytest.fixture(scope="module")
def models_of(tmp_path_factory):
    """A release's bundles come from the history, since `models/` is retrained."""

    @cache
    def extract(release):
        command = ["git", "archive", "--format=zip", "-0", release, "models"]
        root = Path(__file__).parents[2]
        found = (
            shutil.which("git") and subprocess.run(command, cwd=root, capture_output=True).stdout
        )
        if not found:
            pytest.skip(f"needs git, and a clone whose history reaches {release}")
        zipfile.ZipFile(io.BytesIO(found)).extractall(folder := tmp_path_factory.mktemp(release))
        return folder / "models"

    return extract


@pytest.mark.parametrize(("release", "name"), each("answers"))
def test_a_released_model_answers_as_it_did(release, name, models_of, tmp_path):
    now = observe.answers(models_of(release), *name.split("/"), tmp_path)
    recorded = RECORDS[release]["answers"][name]
    # The first release made a case's own texts its Reference, which was wrong.
    corrected = recorded["blended"] | {"compare": recorded["stored"]["compare"]}
    for way, then in (recorded | {"blended": corrected}).items():
        assert now[way]["mode"] == then["mode"], way
        for key in ("run", "learners", "compare"):
            assert now[way][key] == pytest.approx(then[key], abs=0.01), (way, key)


@pytest.mark.parametrize(("release", "counts"), [("84e8488", (15, 0)), ("632f2a5", (29, 9))])
def test_every_released_model_and_resource_loads(release, counts, models_of):
    bundles = [Bundle.open(folder) for folder in find_bundles(models_of(release)).values()]
    models = [bundle.model(genre) for bundle in bundles for genre in bundle.entries]
    resources = [bundle.resource(key) for bundle in bundles for key in bundle.resources]
    assert (len(models), len(resources)) == counts
    for model in models:
        for ensemble in model.ensembles.values():
            assert all(model.resources[name] in resources for name in ensemble.resources)


@pytest.mark.parametrize(("release", "command"), each("flags"))
def test_a_released_command_line_still_parses(release, command):
    now, then = observe.flags()[command], RECORDS[release]["flags"][command]
    assert set(now["options"]) >= set(then["options"]) - REMOVED.get(command, set())
    assert set(now["required"]) <= set(then["required"])
    assert now["arguments"] == then["arguments"]


@pytest.mark.parametrize("release", RECORDS)
def test_released_outputs_keep_their_shape(release, models_of, tmp_path):
    now, then = observe.formats(models_of(release), tmp_path), RECORDS[release]["formats"]
    assert now["answers.txt"] == then["answers.txt"]
    assert now["details.csv"][: len(then["details.csv"])] == then["details.csv"]
    for name, parts in then.items():
        assert set(now[name]) >= set(parts), name
