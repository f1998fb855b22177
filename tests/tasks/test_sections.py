import csv
import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.synthetic import write
from verifier import VerifierError
from verifier.tasks import blocks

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
