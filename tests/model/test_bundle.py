import json
import shutil

import pytest

from verifier import VerifierError, train
from verifier.model.bundle import Bundle


@pytest.fixture
def bundle(models, tmp_path):
    return shutil.copytree(models / "english", tmp_path / "models/english")


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("pattern", "change", "cause"),
    [
        ("*.npz", lambda data: data[:-9], "truncated or altered"),
        ("*.npz", lambda data: data[:99] + b"x" + data[100:], "truncated or altered"),
        ("*.json", lambda data: data[:-9], "truncated"),
        ("*.json", lambda data: data.replace(b'"slope": ', b'"slope": -'), "was altered"),
        ("*.json", lambda data: data.replace(b'"format": ', b'"format": 9'), "format 9"),
    ],
)
def test_a_damaged_or_newer_bundle_is_refused_by_name(
    answer, corpus, bundle, pattern, change, cause
):
    (path,) = bundle.glob(pattern)
    edit(path, change)
    result = answer(corpus, "-m", bundle)
    assert (result.code, result.answers) == (2, None)
    assert str(path) in result.err
    assert cause in result.err


def test_a_checkout_with_other_line_ends_opens(answer, corpus, bundle):
    edit(bundle / "manifest.json", lambda data: data.replace(b"\n", b"\r\n"))
    assert answer(corpus, "-m", bundle).answers == answer(corpus).answers


def test_retraining_one_genre_keeps_the_others(training_corpus, bundle):
    general = Bundle.open(bundle).entries["general"]
    for recipe in ("quick", "frery14"):
        train(training_corpus, bundle.parent, recipe=recipe, genre="notes", jobs=1)
    entries = Bundle.open(bundle).entries
    assert entries["general"] == general
    assert entries["notes"]["recipe"]["name"] == "frery14"
    files = {"manifest.json", general["file"], entries["notes"]["file"]}
    assert {path.name for path in bundle.iterdir()} == files


def test_a_crash_while_storing_leaves_the_old_bundle(training_corpus, bundle, monkeypatch):
    before = json.loads((bundle / "manifest.json").read_text())

    def fill_the_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("verifier.model.bundle._readable", fill_the_disk)
    with pytest.raises(VerifierError, match="No space left"):
        train(training_corpus, bundle.parent, recipe="frery14", jobs=1)
    assert Bundle.open(bundle).entries == before["models"]
    assert len(Bundle.open(bundle).model("general").reference) > 0
