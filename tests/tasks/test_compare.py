import json
import math
import re

import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.tasks.compare import verdict

KNOWN = [write(100, n, 600) for n in range(3)]
SAME, DIFFERENT = write(100, 3, 600), write(101, 0, 600)
SPANISH = " ".join(
    f"El día {n} fuimos al mercado y compramos {n} panes para casa." for n in range(40)
)
JARGON = " ".join(
    f"Quarterly earnings exceeded expectations, lifting shares {n}%." for n in range(50)
)


@pytest.fixture(scope="module")
def verifier(models):
    return Verifier(models)


def test_both_verdicts(verifier):
    same, different = verifier.compare(KNOWN, SAME), verifier.compare(KNOWN, DIFFERENT)
    assert same.verdict.endswith("support for the same author")
    assert different.verdict.endswith("support for different authors")
    assert (same.language, same.genre, same.warnings) == ("english", "general", ())
    assert math.log10(same.probability / (1 - same.probability)) == pytest.approx(same.log10_lr)
    assert all(same.votes[name] > vote for name, vote in different.votes.items())
    assert 0 < same.cllr < 1


@pytest.mark.parametrize(
    ("ratio", "expected"),
    [
        (1.9, "inconclusive"),
        (1 / 2.1, "weak support for different authors"),
        (11, "moderate support for the same author"),
        (1 / 101, "strong support for different authors"),
    ],
)
def test_verbal_scale(ratio, expected):
    assert verdict(math.log10(ratio)) == expected


def test_a_few_dozen_problems_support_no_great_ratio(models):
    assert 10 < 10 ** Verifier(models, keep_all=True).compare(SAME, SAME).log10_lr < 60


@pytest.mark.parametrize(
    ("unknown", "warning"),
    [
        (write(100, 3, 40), "questioned text has only 40 words"),
        (SPANISH, "mix english and spanish"),
        (DIFFERENT + " " + KNOWN[1][:200], "share passages"),
        (JARGON, "unlike those of the Reference"),
    ],
    ids=["short", "languages", "passages", "unlike"],
)
def test_warnings(verifier, unknown, warning):
    assert warning in " ".join(verifier.compare(KNOWN, unknown).warnings)


def test_a_mistyped_genre_is_named(verifier, models):
    comparison = Verifier(models, genre="esays").compare(KNOWN, SAME)
    assert comparison.log10_lr == verifier.compare(KNOWN, SAME).log10_lr
    (warning,) = comparison.warnings
    assert "no 'esays' model for english, so 'general' answers" in warning
    assert Verifier(models, genre="General").compare(KNOWN, SAME).warnings == ()


def test_a_language_without_a_bundle_is_unvalidated(verifier):
    comparison = verifier.compare(SPANISH, SPANISH[20:])
    assert (comparison.language, comparison.cllr) == ("spanish", None)
    assert "unvalidated" in comparison.warnings[-1]


@pytest.mark.parametrize(
    ("known", "unknown", "cause"),
    [([], SAME, "no known text"), (KNOWN, " ", "is empty"), (KNOWN, "?!", "no words")],
    ids=["none", "empty", "marks"],
)
def test_refusals(verifier, known, unknown, cause):
    with pytest.raises(VerifierError, match=cause):
        verifier.compare(known, unknown)


def test_files_folders_and_strings_agree(cli, verifier, models, tmp_path):
    paths = [tmp_path / f"{number}.txt" for number in range(4)]
    for path, text in zip(paths, [*KNOWN, SAME], strict=True):
        path.write_text(text)
    expected = verifier.compare(KNOWN, SAME)
    for known in (paths[:3], [tmp_path], [paths[2], "-k", paths[0], "-k", paths[1]]):
        found = json.loads(cli("compare", "-m", models, "--json", "-k", *known, paths[3]).out)
        assert found["log10_lr"] == expected.log10_lr
    assert found.keys() >= {"probability", "verdict", "language", "genre", "warnings"}
    printed = cli("compare", "-m", models, "-k", tmp_path, paths[3]).out
    assert re.search(
        rf"Verdict +{expected.verdict}\nProbability +{expected.probability:.3f}", printed
    )
