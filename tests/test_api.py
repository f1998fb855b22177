"""Released names and arguments. These lists may grow, and never shrink."""

import inspect
from dataclasses import fields

import pytest

import verifier
from verifier import Comparison, RunResult, Verifier, VerifierError, train


@pytest.mark.parametrize(
    ("function", "positional", "keywords"),
    [
        (Verifier, "models", "language genre adapt reference encoding"),
        (Verifier.compare, "self known unknown", "report"),
        (Verifier.run, "self corpus output", "details jobs tell progress"),
        (
            train,
            "corpora models",
            "recipe language genre seed jobs scheduler work encoding tell progress",
        ),
    ],
)
def test_released_calls_still_bind(function, positional, keywords):
    signature, names = inspect.signature(function), positional.split()
    bound = signature.bind(*names, **dict.fromkeys(keywords.split()))
    assert [bound.arguments[name] for name in names] == names


def test_released_names():
    assert {"Comparison", "RunResult", "Verifier", "VerifierError", "train"} <= {*verifier.__all__}
    comparison = "probability log10_lr verdict language genre warnings votes cllr"
    assert {field.name for field in fields(Comparison)} >= set(comparison.split())
    assert {field.name for field in fields(RunResult)} >= {"path", "problems", "faults"}


def test_the_library_returns_faults_and_never_prints(models, corpus, tmp_path, capfd):
    spoilt = min(corpus.glob("*/unknown.txt"))
    spoilt.write_text("")
    (result,) = Verifier(str(models)).run(str(corpus), str(tmp_path / "out"))
    assert (result.path, result.problems) == (tmp_path / "out/answers.txt", 24)
    assert [str(spoilt) in fault for fault in result.faults] == [True]
    assert capfd.readouterr() == ("", "")


def test_bad_input_raises_the_one_error(tmp_path):
    with pytest.raises(VerifierError, match="holds no bundles"):
        Verifier(tmp_path)
