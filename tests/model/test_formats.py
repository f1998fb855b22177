import csv
from pathlib import Path

import pytest

from verifier import Verifier
from verifier.model.bundle import FORMAT, Bundle, find_bundles
from verifier.suite.plan import BUNDLED

FIXTURES = Path(__file__).parents[1] / "fixtures"


def scores(details):
    with details.open(encoding="utf-8", newline="") as file:
        return [float(row[key]) for row in csv.DictReader(file) for key in ("answer", "score")]


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_every_released_format_answers_as_it_did(number, tmp_path):
    fixture = FIXTURES / f"format-{number}"
    details = tmp_path / "details.csv"
    Verifier(fixture, language="english").run(fixture / "pairs.jsonl", tmp_path, details=details)
    assert scores(details) == pytest.approx(scores(fixture / "details.csv"), abs=1.1e-3)
    bundle = Bundle.open(fixture / "english")
    assert bundle.model("notes").ensembles.keys() == {"frozen", "adapted", "cohort-free"}
    assert bundle.profiles.keys() == {"notes"}


def test_the_shipped_bundles_are_whole_and_small():
    folders = find_bundles(None)
    assert list(folders) == sorted([*BUNDLED, "other"])
    for folder in folders.values():
        bundle = Bundle.open(folder)
        assert "general" in bundle.entries
        assert all(bundle.model(genre).reference.lexicon.tagger is None for genre in bundle.entries)
    assert sum(path.stat().st_size for each in folders.values() for path in each.iterdir()) < 60e6
