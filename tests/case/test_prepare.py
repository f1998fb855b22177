"""Every task treats an awkward case alike: each is asked the same question in its own way."""

import tomllib
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.corpus import Problem, read_answers
from verifier.corpus.authors import write_corpus

FIRST, SECOND, QUESTIONED = (write(100, n, 450) for n in range(3))
RIVAL, PASSAGE = write(101, 0, 450), write(100, 7, 120)
FRENCH = " ".join(
    tomllib.loads((Path(__file__).parents[1] / "released/texts.toml").read_text("utf-8"))["french"]
)


def revised(text):
    """A shorter draft, with one word in forty gone."""
    return " ".join(word for n, word in enumerate(text.split(), 1) if n % 40)


def compare(verifier, known, questioned, folder):
    return verifier.compare(known, questioned).log10_lr


def attribute(verifier, known, questioned, folder):
    return verifier.attribute({"Ada": known, "Ben": RIVAL}, questioned).table[0][0]


def screen(verifier, known, questioned, folder):
    try:
        return verifier.screen({"Ada": known}, {"Ada": questioned}).submissions[0].log10_lr
    except VerifierError as error:
        assert "No submission can be screened" in str(error)
        return 0


def sections(verifier, known, questioned, folder):
    (part,) = verifier.sections(questioned, known=known).parts
    return part.log10_lr


def run(verifier, known, questioned, folder):
    folder = Path(mkdtemp(dir=folder))
    write_corpus(folder / "in", [(Problem("P", tuple(known), questioned), True)])
    return read_answers(verifier.run(folder / "in", folder / "out", jobs=1)[0].path)["P"] - 0.5


TASKS = [compare, attribute, screen, sections, run]


@pytest.fixture(scope="module")
def verifier(general):
    return Verifier(general.models)


def test_all_tasks_give_a_plain_case_one_ratio(verifier, tmp_path):
    *ratios, answer = (task(verifier, [FIRST, SECOND], QUESTIONED, tmp_path) for task in TASKS)
    # What `attribute` learns from its candidates comes on top of that ratio.
    (text,) = verifier.attribute({"Ada": [FIRST, SECOND], "Ben": RIVAL}, QUESTIONED).texts
    ratios[1] = next(each.general_log10_lr for each in text.candidates if each.author == "Ada")
    assert ratios == pytest.approx([ratios[0]] * 4) and ratios[0] > 0.3
    assert answer + 0.5 == pytest.approx(1 / (1 + 10 ** -ratios[0]), abs=6e-4)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    "known",
    [
        [FIRST, SECOND, revised(FIRST)],
        [revised(SECOND), FIRST, FIRST + " ", SECOND],
        [FIRST, SECOND, write(100, 5).upper()],
        [FIRST, FRENCH, SECOND],
        [f"{FIRST} {PASSAGE}", f"{PASSAGE} {SECOND}"],
    ],
    ids=["draft", "copies", "flaw", "language", "signature"],
)
def test_what_is_no_evidence_on_the_known_side_changes_nothing(verifier, task, known, tmp_path):
    clean = task(verifier, [FIRST, SECOND], QUESTIONED, tmp_path)
    assert task(verifier, known, QUESTIONED, tmp_path) == pytest.approx(clean)


# To `screen`, a student's earlier draft of a submission is a finding, so it is not scored.
@pytest.mark.parametrize("task", [compare, attribute, sections, run])
@pytest.mark.parametrize(
    "version",
    [QUESTIONED, revised(QUESTIONED), f"{RIVAL[::-1]} {QUESTIONED}"],
    ids=["copy", "draft", "whole"],
)
def test_a_version_of_the_questioned_text_is_no_known_one(verifier, task, version, tmp_path):
    clean = task(verifier, [FIRST], QUESTIONED, tmp_path)
    assert task(verifier, [FIRST, version], QUESTIONED, tmp_path) == pytest.approx(clean)


@pytest.mark.parametrize("task", TASKS)
def test_a_passage_on_both_sides_is_no_evidence(verifier, task, tmp_path):
    quoting = f"{QUESTIONED} {PASSAGE}"
    # A document keeps all its text, so that its places stay as they are.
    clean = task(verifier, [FIRST], quoting if task is sections else QUESTIONED, tmp_path)
    assert task(verifier, [f"{PASSAGE} {FIRST}"], quoting, tmp_path) == pytest.approx(clean)


def test_a_known_text_that_is_quoted_whole_does_not_stay_in_the_questioned_one(verifier):
    reply = write(101, 1, 200)
    expected = verifier.compare([SECOND], reply).log10_lr
    assert verifier.compare([FIRST, SECOND], f"{reply} {FIRST}").log10_lr == pytest.approx(expected)


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize(
    ("questioned", "options"),
    [(FRENCH, {}), (QUESTIONED.upper(), {}), (FRENCH, {"language": "english"})],
    ids=["languages", "flaw", "named"],
)
def test_what_cannot_be_compared_is_inconclusive(general, task, questioned, options, tmp_path):
    assert task(Verifier(general.models, **options), [FIRST], questioned, tmp_path) == 0


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("genre", [None, "essays"])
def test_a_wrong_language_is_inconclusive(task, genre, tmp_path):
    assert task(Verifier(language="dutch", genre=genre), [FIRST], QUESTIONED, tmp_path) == 0
    assert task(Verifier(language="english", genre=genre), [FIRST], QUESTIONED, tmp_path) != 0


@pytest.mark.parametrize("task", [compare, run])
def test_a_language_of_the_users_own_is_never_wrong(general, task, tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/old-notes").symlink_to(general.models / "english")
    verifier = Verifier(tmp_path / "models", language="old-notes")
    assert task(verifier, [FIRST], QUESTIONED, tmp_path) > 0


def test_a_text_that_was_left_out_costs_no_validation(verifier):
    clean = verifier.compare([FIRST], QUESTIONED)
    found = verifier.compare([FIRST, FRENCH, revised(QUESTIONED)], QUESTIONED)
    assert (found.validation, found.advice) == (clean.validation, clean.advice) and clean.validation


def test_a_flaw_of_all_candidates_is_scored_only_where_the_questioned_text_has_it(verifier):
    loud = {"Ada": FIRST.upper(), "Ben": RIVAL.upper()}
    alike, unlike = verifier.attribute(loud, [QUESTIONED.upper(), SECOND]).texts
    assert alike.candidates[0].log10_lr > alike.candidates[1].log10_lr
    assert "every known text is in capitals" in unlike.verdict


@pytest.mark.parametrize("task", [compare, screen, sections, run])
def test_a_flaw_of_both_sides_alone_is_inconclusive(verifier, task, tmp_path):
    assert task(verifier, [FIRST.upper()], QUESTIONED.upper(), tmp_path) == 0


@pytest.mark.parametrize("task", TASKS)
def test_the_language_of_both_sides_counts_even_where_most_text_is_in_another(
    verifier, task, tmp_path
):
    known = [FRENCH, FRENCH[9:], FRENCH[20:], FIRST]
    clean = task(verifier, [FIRST], QUESTIONED, tmp_path)
    assert task(verifier, known, QUESTIONED, tmp_path) == pytest.approx(clean)
