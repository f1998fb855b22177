import csv
import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.documents.outline import Division
from verifier.tasks import blocks, sections

BY_ADA, BY_BEN, MORE_BY_ADA = write(200, 9, 1000), write(201, 9, 800), write(200, 8, 900)


def words_before(result):
    return [len(result.text[:place].split()) for place in result.changes]


def test_a_change_from_the_known_author_is_found(verifier, writers):
    result = verifier.sections(f"{BY_ADA} {BY_BEN}", known=writers["Ada"])
    assert words_before(result) == pytest.approx([1000], abs=120)
    assert result.parts[0].log10_lr > 0 > result.parts[1].log10_lr
    assert result.sections[2].log10_lr > result.sections[-3].log10_lr
    for spans in (result.sections, result.parts):
        assert "".join(result.text[each.start : each.end] for each in spans) == result.text


def test_an_inserted_passage_has_two_changes_and_an_author(verifier, writers):
    result = verifier.sections(f"{BY_ADA} {BY_BEN} {MORE_BY_ADA}", candidates=writers)
    assert words_before(result) == pytest.approx([1000, 1800], abs=120)
    assert [part.author for part in result.parts] == ["Ada", "Ben", "Ada"]


def test_a_document_is_set_against_itself(verifier):
    result = verifier.sections(f"{BY_ADA} {MORE_BY_ADA} {BY_BEN}")
    assert words_before(result) == pytest.approx([1900], abs=120)
    assert result.sections[-1].log10_lr < result.sections[5].log10_lr


@pytest.mark.parametrize("against", ["known", "candidates", "itself"])
def test_one_author_shows_no_change(verifier, writers, against):
    given = {"known": {"known": writers["Ada"]}, "candidates": {"candidates": writers}}
    result = verifier.sections(f"{BY_ADA} {MORE_BY_ADA}", **given.get(against, {}))
    assert (result.against, result.changes, len(result.parts)) == (against, (), 1)


def test_the_document_is_not_its_own_known_text(verifier, writers):
    result = verifier.sections(BY_BEN, known=[*writers["Ada"], BY_BEN])
    assert result.parts[0].log10_lr < 0
    assert "known text 4 is largely the same" in result.warnings[0]


def test_what_cannot_be_done_is_refused(verifier, writers):
    with pytest.raises(VerifierError, match="has 250 words"):
        verifier.sections(write(200, 0))
    with pytest.raises(VerifierError, match="not both"):
        verifier.sections(BY_ADA, known=writers["Ada"], candidates=writers)
    assert len(verifier.sections("Two words", known=writers["Ada"]).sections) == 1


@given(
    st.lists(st.sampled_from(["word ", "end. ", "\n\n", "字", "。", "?! ", "é" * 9]), min_size=1)
)
def test_blocks_tile_any_text(pieces):
    text = "A " + "".join(pieces) * 60
    borders = blocks.cut(text)
    assert (borders[0], borders[-1]) == (0, len(text))
    assert all(np.diff(borders) > 0)


def test_blocks_end_with_sentences_and_are_not_too_many():
    text = "One two three four five six seven. " * 100
    assert [text[a:b][-2:] for a, b in pairwise(blocks.cut(text))] == [". "] * 7
    assert len(blocks.cut(text * 100)) == blocks.MOST_BLOCKS + 1


def test_places_count_the_characters_that_text_prints(cli, models, writers, save, tmp_path):
    document = tmp_path / "joint.html"
    document.write_text(f"<nav>Home</nav><p>Cafe\u0301 😀 {BY_ADA}</p><p>{BY_BEN}</p>", "utf-8")
    known = save("known", {"Ada": writers["Ada"]})
    given = ("sections", "-k", known, document, "-m", models)
    found = json.loads(cli(*given, "--json", "--csv", table := tmp_path / "table.csv").out)
    printed = cli("text", document).out
    assert found["sections"][-1]["end"] == len(printed)
    assert found["changes"] == [printed.index(BY_BEN)]
    assert [row["part"] for row in csv.DictReader(table.open())] == list("1" * 10 + "2" * 8)
    assert "seems to change once" in cli(*given).out


def test_a_block_starts_at_a_heading_and_the_higher_one_first():
    text = "One two three four five six seven. " * 100
    act, scene = Division(35 * 31, ("Act",), True), Division(35 * 30, ("Scene",), False)
    assert scene.start in blocks.cut(text, [scene])
    assert {act.start, scene.start} & {*blocks.cut(text, [act, scene])} == {act.start}


def test_parts_go_by_their_chapters_and_every_output_agrees(verifier, writers):
    texts = BY_ADA, BY_BEN, write(201, 8, 600), MORE_BY_ADA
    document = "".join(f"Chapter {n}\n\n{text}.\n\n" for n, text in enumerate(texts, 1))
    result = verifier.sections(document, candidates=writers)
    assert result.changes == tuple(result.text.index(f"Chapter {n}") for n in (2, 4))
    assert [p.label for p in result.parts] == ["Chapter 1", "Chapter 2 to Chapter 3", "Chapter 4"]
    assert result.summary.headline == "The author seems to change twice: Ada, then Ben, then Ada"
    assert "Chapter 2 to Chapter 3: " in result.summary.found
    header, *rows = result.rows()
    found = {tuple(row[header.index(key)] for key in ("part", "author", "label")) for row in rows}
    assert found == {
        (part, author, f"Chapter {n}")
        for n, (part, author) in enumerate([(1, "Ada"), (2, "Ben"), (2, "Ben"), (3, "Ada")], 1)
    }
    assert all(each.log10_lr == each.candidates[each.author] for each in result.sections)
    assert json.loads(result.json())["summary"]["headline"] == result.summary.headline


def test_no_change_stands_between_two_parts_by_one_author(verifier, writers, monkeypatch):
    monkeypatch.setattr(sections, "find_changes", lambda *_: [7, 19])
    result = verifier.sections(f"{BY_ADA} {MORE_BY_ADA} {BY_BEN}", candidates=writers)
    assert [part.author for part in result.parts] == ["Ada", "Ben"]
    assert words_before(result) == pytest.approx([1900], abs=50)


def test_the_summary_owns_up_to_a_plot_that_strays(verifier, writers, monkeypatch):
    monkeypatch.setattr(sections, "find_changes", lambda *_: [])
    mixed = verifier.sections(f"{BY_ADA} {MORE_BY_ADA} {BY_BEN}", candidates=writers)
    assert "leans another way" in mixed.summary.found
    assert "leans" not in verifier.sections(BY_ADA, candidates=writers).summary.found


def test_the_plotted_evidence_is_that_of_the_window(verifier, writers):
    document, known = f"{BY_ADA} {BY_BEN}", writers["Ada"]
    result = verifier.sections(document, known=known, window=400)
    starts = [each.start for each in result.sections]

    def text(first, end):
        return result.text[starts[first] : starts[end]]

    middle = result.sections[10]
    assert result.window == pytest.approx(400, abs=5)
    assert middle.log10_lr == pytest.approx(verifier.compare(known, text(8, 12)).log10_lr, abs=1e-6)
    sides = text(6, 10), text(10, 14)
    across = [verifier.compare(*pair).log10_lr for pair in (sides, sides[::-1])]
    assert middle.across_log10_lr == pytest.approx(np.mean(across), abs=1e-6)
    assert [each.across_log10_lr for each in result.sections[:3]] == [None] * 3


def test_a_part_by_no_candidate_is_named_only_if_none_is_allowed_for(verifier, writers):
    # A third of these words are drawn at Ben's rates, and the rest at a stranger's.
    halves = zip(BY_BEN.split(), write(300, 0, 800).split(), strict=True)
    document = " ".join(pair[n % 3 > 0] for n, pair in enumerate(halves))
    two = {name: writers[name] for name in ("Ben", "Cy")}
    assert verifier.sections(document, candidates=two).parts[0].author is None
    assert verifier.sections(document, candidates=two, outsider=0).parts[0].author == "Ben"
    with pytest.raises(VerifierError, match="below 1"):
        verifier.sections(document, candidates=two, outsider=1)


def test_the_false_one_has_fletchers_three_acts(pan_data):
    if not (folder := pan_data.parent / "cases/false-one").is_dir():
        pytest.skip("The False One and its authors' other plays are not beside PAN_DATA")
    result = Verifier().sections(folder / "FalseOne.txt", candidates=folder / "candidates")
    assert [(part.label, part.author) for part in result.parts] == [
        ("Actus Primus", "Massinger"),
        ("Actus Secundus to Actus Quartus", "Fletcher"),
        ("Actus Quintus", "Massinger"),
    ]


@pytest.mark.parametrize("window", [-1, 299, 5001, float("nan")])
def test_a_window_out_of_range_is_refused(verifier, window):
    with pytest.raises(VerifierError, match="300 to 5,000 words"):
        verifier.sections(BY_ADA, window=window)


def test_error_rates_are_quoted_only_for_what_was_tested(verifier, writers):
    result = verifier.sections(f"{BY_ADA} {BY_BEN}", known=writers["Ada"])
    assert result.summary.errors.startswith("Not known")
    tested = replace(result, is_as_tested=True, validation=object())
    assert "marked a change in" in tested.summary.errors
    assert "missed" in replace(tested, changes=(), parts=tested.parts[:1]).summary.errors


def test_a_document_that_was_not_searched_is_not_said_to_have_no_change(verifier, writers):
    for document in (write(200, 9, 400), f"{BY_ADA} {BY_BEN}".upper()):
        summary = verifier.sections(document, known=writers["Ada"]).summary
        assert summary.headline == "No change of author could be looked for"
