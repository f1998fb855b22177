import json
import math
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from verifier.model.bundle import FORMAT, Bundle, store
from verifier.model.migration import migrated

FIXTURES = Path(__file__).parents[1] / "fixtures"
LINE = {"type": "calibration", "slope": 1, "bias": 0, "half_length": 20}


def ensemble(**fields):
    """A format 2 ensemble with 99 problems in its smaller class, after migration."""
    old = {
        "same_scores": {"values": [0.5] * 200},
        "different_scores": {"key": "a0"},
        "calibration": None,
    }
    entry = {"model": {"ensembles": {"frozen": old | fields}}, "resources": {}}
    manifest = {"format": 2, "models": {"notes": entry}, "resources": {}}
    return migrated(manifest, lambda *_: 99)["models"]["notes"]["model"]["ensembles"]["frozen"]


@pytest.mark.parametrize(
    ("fields", "low", "high", "soft"),
    [
        ({}, -2, 2, False),
        ({"calibration": LINE | {"bound": math.log(10)}}, -1, 1, False),
        ({"calibration": LINE | {"bound": math.log(1000)}}, -2, 2, False),
        ({"limits": [-math.log(10), math.log(1000)]}, -1, 3, True),
    ],
)
def test_bounds_are_those_that_format_2_worked_out(fields, low, high, soft):
    bounds = ensemble(**fields)["bounds"]
    assert bounds == pytest.approx({"type": "bounds", "low": low, "high": high, "soft": soft})


def test_the_calibrator_and_the_validation_are_those_that_format_2_used():
    line = LINE | {"bound": 3}
    assert ensemble()["calibrator"] == {"type": "calibrator"}
    assert ensemble(calibration=line)["calibrator"]["ceiling"] == 3
    assert len(ensemble()["validation"]["same"]["values"]) == 200
    new = ensemble(
        calibration=line, conditioning={"type": "conditioning"}, record={"type": "record"}
    )
    assert new["calibrator"] == {"type": "condition-calibrator"}
    assert new["validation"] == {"type": "validation-scores"}


@pytest.mark.parametrize("number", range(1, FORMAT))
def test_storing_into_an_earlier_format_keeps_the_other_models_whole(number, tmp_path):
    source = FIXTURES / f"format-{number}/english"
    old, folder = Bundle.open(source), shutil.copytree(source, tmp_path / "english")
    model = old.model("notes")
    store(
        folder, "essays", replace(model, ensembles={"frozen": model.ensemble("frozen")}), None, {}
    )
    new = Bundle.open(folder)
    assert json.loads((folder / "manifest.json").read_text())["format"] == FORMAT
    assert (new.entries["notes"], new.resources) == (old.entries["notes"], old.resources)
    assert all((folder / p.name).read_bytes() == p.read_bytes() for p in source.glob("*.npz"))
    assert [len(new.model(genre).ensembles) for genre in ("notes", "essays")] == [3, 1]
    assert len([*new.model("notes").resources.values()]) == number - 1
