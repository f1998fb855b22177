"""`cluster`, with the shipped models, since its weights were fitted on their ratios."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.support.summary import UNMEASURED
from verifier.tasks.cluster_errors import errors_for

WRITERS = Path(__file__).parents[2] / "examples/writers"
PROSE = {
    f"{path.parent.name}_{path.stem}": path.read_text("utf-8")
    for path in sorted(WRITERS.glob("[ABDEF]/*.txt"))
}
TEXTS = list(PROSE.values())


@pytest.fixture(scope="module")
def shipped():
    return Verifier()


@pytest.fixture(scope="module")
def plain(shipped):
    return shipped.cluster(TEXTS)


def clusters(result):
    return [text.cluster for text in result.texts]


def unnamed(texts):
    return [replace(text, text="", author=None) for text in texts]


def test_it_finds_the_writers_and_says_how_sure_it_is(plain):
    assert sorted(each.members for each in plain.clusters) == [(n, n + 1) for n in range(0, 10, 2)]
    assert plain.summary.headline == "The 10 texts seem to be by about 5 writers"
    assert "were by two people" in plain.summary.errors
    assert "It split about 2 in 3 of the sets by one person." in plain.summary.errors
    assert plain.errors.length.startswith("texts of 150")
    assert plain.texts[0].probability == plain.probabilities[0][1] > 0.7 > plain.probabilities[0][2]
    assert plain.agreement is None


def test_one_hand_and_all_different_are_both_answers(shipped):
    one = shipped.cluster([write(200, number, 600) for number in range(8)])
    assert (one.hands, one.one_hand > 0.5) == (1, True)
    assert "found one writer in" in one.summary.errors
    # Wilson's upper bound for 3 of 92 is .092.
    assert "as high as 1 in 11" in one.summary.errors and "split" not in one.summary.errors
    apart = shipped.cluster(TEXTS[::2])
    assert (apart.hands, apart.groups) == (5, [])
    assert apart.summary.headline.endswith("5 writers, all different")


def test_groups_are_not_asserted_while_one_writer_is_likelier(plain):
    doubted = replace(plain, one_hand=0.7)
    assert doubted.summary.headline == "The 10 texts may be by one writer, or by about 5"
    assert "as you asked" in replace(doubted, is_told=True).summary.headline


def test_the_matrix_has_what_compare_gives(shipped, plain):
    for first, second in ((0, 1), (7, 2)):
        ratio = shipped.compare(TEXTS[first], TEXTS[second]).log10_lr
        assert plain.log10_lr[first][second] == pytest.approx(ratio, abs=1e-5)
        assert plain.log10_lr[second][first] == plain.log10_lr[first][second]
    assert plain.log10_lr[3][3] is None


def test_neither_order_nor_names_nor_known_authors_move_anything(shipped, plain):
    assert unnamed(shipped.cluster(TEXTS[::-1]).texts)[::-1] == unnamed(plain.texts)
    # Five authors with two works each would be enough to calibrate on.
    for order, agreement in ((range(10), 1), ([*range(1, 10), 0], 0.5)):
        texts = [TEXTS[place] for place in order]
        result = shipped.cluster({f"W{n}": texts[n : n + 2] for n in range(0, 10, 2)})
        assert unnamed(result.texts) == unnamed(plain.texts[place] for place in order)
        assert (result.texts[2].author, result.agreement) == ("W2", agreement)
        assert f"known, {0 if agreement == 1 else 5} of 5 have two authors" in result.summary.found


def test_told_the_number_it_gives_that_many(shipped, plain):
    told = shipped.cluster(TEXTS, 3)
    assert (set(clusters(told)), told.joins) == ({1, 2, 3}, plain.joins)
    forced = told.clusters[0]
    assert (forced.weakest < 0.5, forced.is_stable, plain.clusters[0].is_stable) == (
        True,
        False,
        True,
    )
    assert replace(forced, stability=1).verdict == "may be two writers"
    assert told.summary.headline.endswith("3 writers as you asked")
    assert told.errors not in (None, plain.errors)


@pytest.mark.parametrize(
    ("texts", "authors", "fault"),
    [
        ([], None, "There is no text"),
        (TEXTS[:1], None, "from 2 to 2,000 texts, and was given 1"),
        ([f"Text number {n}." for n in range(2001)], None, "was given 2,001"),
        (TEXTS[:1] * 2, None, "Fewer than two of the texts can be compared"),
        *((TEXTS[:3], authors, "from 1 to 3") for authors in (0, 4, 1.5, "2")),
        ([*TEXTS[:3], TEXTS[0]], 4, "from 1 to 3"),
    ],
    ids=lambda value: len(value) if isinstance(value, list) else None,
)
def test_what_cannot_be_clustered_is_refused(shipped, texts, authors, fault):
    with pytest.raises(VerifierError, match=fault):
        shipped.cluster(texts, authors)


def test_too_much_text_is_refused(shipped, monkeypatch):
    monkeypatch.setattr("verifier.tasks.cluster.MOST_CHARACTERS", 3000)
    with pytest.raises(VerifierError, match="up to 3,000 characters"):
        shipped.cluster(TEXTS)


def test_a_copy_goes_with_its_source_and_an_unfit_text_stands_apart(shipped, plain):
    draft = TEXTS[0][: len(TEXTS[0]) * 2 // 3]
    result = shipped.cluster([*TEXTS, draft, draft[:600], write(300, 0).upper()])
    assert clusters(result) == [*clusters(plain), *clusters(plain)[:1] * 2, 6]
    assert [row[:10] for row in result.probabilities[:10]] == list(plain.probabilities)
    assert set(result.log10_lr[10]) == {None}
    assert "text 11 repeats text 1. It goes with that text" in result.texts[10].warnings[0]
    assert "in capitals" in result.texts[12].warnings[0]
    assert result.summary.headline.startswith("The 12 texts that could be compared")


def test_a_shared_prompt_ties_no_texts_together(shipped, plain):
    prompt = write(300, 0, 500)
    result = shipped.cluster([f"{prompt}\n\n{t}" if n % 2 else t for n, t in enumerate(TEXTS)])
    assert clusters(result) == clusters(plain)
    assert any("Passages that recur in the set are in 5 texts" in w for w in result.warnings)


def test_a_flaw_of_the_whole_set_is_scored_and_named(shipped):
    result = shipped.cluster([*(text.upper() for text in TEXTS[:5]), TEXTS[5]])
    assert all(text.point for text in result.texts)
    assert any("in capitals throughout. That is usual in the set" in w for w in result.warnings)
    unfit = shipped.cluster([TEXTS[0].upper(), "x[1] = {2}; " * 60])
    assert any(warning.startswith("No text is fit") for warning in unfit.warnings)


@pytest.mark.parametrize("options", [{"style_only": True}, {"language": "dutch"}])
def test_no_record_is_claimed_for_what_was_not_measured(options):
    assert Verifier(**options).cluster(TEXTS[:6]).summary.errors == UNMEASURED


def test_nor_for_a_far_larger_set_or_far_shorter_texts():
    sets = ((120, 500), (121, 500), (20, 80), (20, 30))
    found = [errors_for(np.full(texts, words), None) for texts, words in sets]
    assert [each and each.length[:5] for each in found] == ["texts", None, "parag", None]


def test_a_table_keeps_its_rows_without_an_author(cli, plain, tmp_path):
    with (tmp_path / "texts.csv").open("w", newline="", encoding="utf-8") as file:
        rows = ((name[0] * (name < "E"), text) for name, text in PROSE.items())
        csv.writer(file).writerows([("author", "text"), *rows])
    found = json.loads(cli("cluster", tmp_path / "texts.csv", "--json").out)
    assert [each["cluster"] for each in found] == clusters(plain)
    assert [each["author"] for each in found] == [*"AABBDD", *[None] * 4]


def test_the_command_lists_groups_and_writes_the_numbers(cli, tmp_path):
    names = [WRITERS / "A", WRITERS / "B", WRITERS / "A/meal.txt", WRITERS / "D/meal.txt"]
    outputs = "--csv", tmp_path / "t.csv", "--matrix", tmp_path / "m.csv"
    ran = cli("cluster", *names, "--authors", 3, *outputs)
    assert ran.out.startswith("The 5 texts, shared among 3 writers as you asked.")
    assert f"\n  {WRITERS / 'B/journey.txt'}\n  {WRITERS / 'B/meal.txt'}\n" in ran.out
    assert f"Each by itself\n  {names[3]}\n" in ran.out
    table, matrix = (
        [*csv.reader((tmp_path / name).read_text("utf-8").splitlines())]
        for name in ("t.csv", "m.csv")
    )
    assert [row[0] for row in table[1:]] == [row[0] for row in matrix[1:]] == matrix[0][1:]
    assert table[1][1] == table[2][1] != table[3][1]
    assert (matrix[1][1], float(matrix[1][2]) > 0 > float(matrix[1][3])) == ("", True)
