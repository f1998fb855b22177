"""What an opposing expert would look for in the report of `compare`, on the shipped models."""

import re
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from tests.report.conftest import Page
from tests.synthetic import write
from verifier import Verifier
from verifier.report.balance import Balance, Weight

EXAMPLES = Path(__file__).parents[2] / "examples"
KNOWN, FIRST = EXAMPLES / "writers" / "F", EXAMPLES / "disputed" / "first.txt"
CASES = {
    "same": (KNOWN, FIRST, {}),
    "different": (EXAMPLES / "writers" / "B", FIRST, {}),
    "note": (KNOWN, " ".join(FIRST.read_text("utf-8").split()[:57]), {}),
    "no bundle": (KNOWN, FIRST, {"language": "latin-verse"}),
    "population": (EXAMPLES / "writers" / "A", FIRST, {"reference": EXAMPLES / "writers"}),
}


@pytest.fixture(scope="module")
def reports():
    results = {name: Verifier(**more).compare(*case) for name, (*case, more) in CASES.items()}
    return {name: (result, Page(result.html())) for name, result in results.items()}


@pytest.mark.parametrize("case", CASES)
def test_the_answer_comes_before_any_statistics(reports, case):
    result, page = reports[case]
    opening = page.text[page.text.index("Authorship report ·") :].split(result.summary.next_step)[0]
    assert all(each in opening for each in (result.summary.found, result.summary.errors))
    assert not re.search("Cllr|log10|Tippett|SHA", opening)


def test_the_terminal_opens_with_the_same_answer(reports, cli):
    summary = reports["same"][0].summary
    printed = " ".join(cli("compare", "-k", KNOWN, FIRST).out.split())
    parts = " ".join(" ".join(part) for part in summary.parts)
    assert printed.startswith(f"{summary.headline}. {parts} Verdict")


@pytest.mark.parametrize("heading", ["Part", "Learner"])
@pytest.mark.parametrize("case", CASES)
def test_the_printed_parts_add_up_to_the_printed_whole(reports, case, heading):
    result, page = reports[case]
    rows = page.rows[page.rows.index(page.row(heading)) + 1 :]
    rows = rows[: [row[0] for row in rows].index("In all") + 2]
    *parts, sums, net = np.array([[float(cell or 0) for cell in row[1:]] for row in rows])
    assert np.min(parts) >= 0 and np.sum(parts, axis=0) == approx(sums)
    assert sums[0] - sums[1] == approx(net[0] - net[1])
    assert net[0] - net[1] == approx(result.log10_lr, abs=0.011)


@pytest.mark.parametrize("case", ["same", "different", "note", "population"])
def test_content_words_are_a_share_only_of_the_side_that_wins(reports, case):
    result, page = reports[case]
    side = 1 if result.log10_lr > 0 else 2
    weight, total = (page.row(name)[side] for name in ("Content words", "In all"))
    said = re.findall(r"Content words make up (\d+)%", page.text)
    assert [*map(int, said)] == approx(
        [100 * float(weight) / float(total)] if weight else [], abs=1
    )


def test_a_part_that_outweighs_the_ratio_is_set_against_its_own_side():
    shares = {"content": 0.814, "marks": 0.094, "none": 0, "common": -0.106, "rest": -0.398}
    balance = Balance([Weight(name, "", share) for name, share in shares.items()], 0.404)
    assert [each.name for each in balance.weights] == ["content", "marks", "common", "rest"]
    assert balance.pro - balance.contra == approx(0.4)
    portions = [balance.portion(name) for name in ("content", "none", "rest")]
    assert portions == approx([0.9, 0, -0.79], abs=0.011)


@pytest.mark.parametrize("case", ["same", "different", "no bundle", "population"])
def test_every_habit_counts_the_way_that_its_printed_rates_point(reports, case):
    lists = re.findall(r"<h3>[^<]*, (for one author|against)</h3>(.*?)(?=<h3|</details)",
                       reports[case][1].source, re.DOTALL)  # fmt: skip
    assert lists
    for way, markup in lists:
        for habit in markup.split('<div class="habit">')[1:]:
            cells = (row[1].replace("<0.01", "0") for row in Page(f"</style>{habit}").rows)
            known, questioned, *others = (float(cell) for cell in cells if cell != "–")
            low, high = sorted((known, questioned))
            if way == "against":
                assert high >= 1.9 * low and all(low <= rate <= high for rate in others), habit
            else:
                room = min((abs(r - own) for r in others for own in (low, high)), default=low)
                assert high - low <= room + 0.2, habit


def test_a_short_note_gets_a_short_report(reports):
    def words(case):
        return len(reports[case][1].text.split("Authorship report ·")[1].split())

    assert words("note") < min(1600, 0.6 * words("same"))
    assert reports["note"][1].source.count('<div class="habit">') <= 4


def test_a_distrusted_population_is_not_said_to_be_the_alternative(tmp_path):
    for number in range(12):
        (tmp_path / f"{number}.txt").write_text(write(number, 0))
    result = Verifier(reference=tmp_path).compare(KNOWN, FIRST)
    page = Page(result.html())
    assert any("counts for only" in warning for warning in result.warnings)
    assert "a writer like those of the population" not in page.text
    assert "texts of the population" not in page.text


def test_a_copy_gets_its_reason_and_nothing_that_looks_like_evidence():
    text = FIRST.read_text("utf-8")
    result = Verifier().compare(text, text)
    assert re.match("The texts were not weighed, because .* same text", result.summary.found)
    assert not re.search(
        'habit"|On balance|With this evidence|span class="level', result.html().split("</style>")[1]
    )
