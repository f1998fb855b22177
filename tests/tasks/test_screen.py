import csv
import json
import math

import numpy as np
import pytest
from scipy.stats import norm

from tests.synthetic import write
from verifier import VerifierError
from verifier.tasks.thresholds import implied_share

PROMPT = (
    "Describe a place in your town that has changed since you were a child, and say whether you "
    "think that the change was for the better. "
)


@pytest.fixture(scope="module")
def new(writers):
    """Fresh texts by everyone but Cy, whose text Ed wrote."""
    honest = {name: write(200 + number, 9, 400) for number, name in enumerate(writers)}
    return {**honest, "Cy": write(204, 8, 400)}


@pytest.fixture(scope="module")
def result(verifier, writers, new):
    return verifier.screen(writers, new, threshold=1.5)


def test_the_ghost_written_text_comes_first(result):
    first, *others = result.submissions
    assert (first.author, first.most_like, first.flagged) == ("Cy", "Ed", True)
    assert not any(each.flagged or each.most_like == each.author for each in others)
    assert (result.threshold.ratio, result.threshold.flagged) == (1.5, 1)


def test_one_earlier_text_is_enough(verifier, writers, new):
    found = verifier.screen({name: texts[0] for name, texts in writers.items()}, new)
    assert found.submissions[0].author == "Cy"


def test_the_prompt_changes_nothing(verifier, writers, new, result):
    found = verifier.screen(writers, {name: PROMPT + text for name, text in new.items()})
    scores = [[each.log10_lr for each in case.submissions] for case in (found, result)]
    assert scores[0] == pytest.approx(scores[1], abs=1e-6)
    assert any("prompt" in each and "6 texts" in each for each in found.warnings)


def test_those_who_cannot_be_weighed_are_listed_apart(verifier, writers, new):
    earlier = {**writers, "Ben": write(201, 0, 60)}
    changed = {"Ada": write(200, 9, 50), "Di": writers["Di"][0], "Gil": write(299, 0)}
    handed_in = {name.upper(): text for name, text in (new | changed).items() if name != "Flo"}
    found = verifier.screen(earlier, handed_in)
    assert [each.author for each in found.submissions] == ["Cy", "Ed"]
    causes = {
        "Ada": "it has only 50 words",
        "Ben": "the earlier work has only 60 words",
        "Di": "repeats its student's earlier work",
        "GIL": "no earlier work",
        "Flo": "no submission",
    }
    assert [each.author for each in found.apart] == list(causes)
    assert all(causes[each.author] in each.reason for each in found.apart)


def test_a_copy_of_a_classmates_text_is_shown_and_not_cut(verifier, writers, new):
    first = verifier.screen(writers, {**new, "Cy": new["Ada"]}).submissions[0]
    assert (first.author, first.most_like, first.words) == ("Cy", "Ada", 400)
    assert "shares passages with submissions, Ada" in first.warnings[0]


def test_honest_flags_are_counted_on_the_earlier_work(verifier, writers, new):
    earlier = {name: [write(200 + n, k) for k in range(5)] for n, name in enumerate(writers)}
    earlier["Ada"].append(write(299, 0))
    used = verifier.screen(earlier, new, threshold=1.01).threshold
    assert (used.honest_share, used.honest) == pytest.approx((1.5 / 32, 6 * 1.5 / 32))


def test_the_implied_share_of_calibrated_ratios():
    # Calibrated log ratios with variance 4 have a mean of -2 for two authors, and +2 for one.
    different = norm.ppf(np.linspace(0, 1, 20_001)[1:-1], -2, 2) / math.log(10)
    assert implied_share(different, -1) == pytest.approx(norm.cdf(-math.log(10), 2, 2), rel=0.01)


def test_nothing_to_screen_says_why(verifier, writers):
    with pytest.raises(VerifierError, match="Zed: there is no earlier work"):
        verifier.screen(writers, {"Zed": write(299, 0)})
    with pytest.raises(VerifierError, match="ratio above 1"):
        verifier.screen(writers, writers, threshold=0.1)


def test_the_command(cli, models, writers, new, save, tmp_path):
    with (submissions := tmp_path / "new.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("author", "text"), *new.items(), ("=1+1", write(299, 0))])
    given = ("screen", save("earlier", writers), submissions, "-m", models)
    run = cli(*given, "--json", "--csv", table := tmp_path / "table.csv")
    listed = json.loads(run.out)
    assert (listed[0]["author"], listed[0]["text"]) == ("Cy", f"{submissions}, row 4")
    assert [each["log10_lr"] for each in listed] == sorted(each["log10_lr"] for each in listed)
    assert "Not screened: =1+1" in run.err
    rows = list(csv.DictReader(table.open()))
    assert float(rows[0]["log10_lr"]) == pytest.approx(listed[0]["log10_lr"], abs=1e-4)
    assert (rows[-1]["author"], rows[-1]["verdict"]) == ("'=1+1", "not screened")
    assert "a reason to talk" in cli(*given).out


def test_no_submission_moves_anothers_ratio(verifier, writers, new, result):
    swapped = verifier.screen(writers, {**new, "Ada": write(298, 0, 400), "Ben": write(297, 0)})
    before, after = ({s.author: s.log10_lr for s in each.submissions} for each in (result, swapped))
    assert [after[name] for name in ("Cy", "Di")] == pytest.approx([before["Cy"], before["Di"]])
    assert after["Ada"] < before["Ada"]


def test_a_flag_takes_the_thresholds_evidence_against(verifier, writers, new, result):
    against = 10 ** -result.submissions[0].log10_lr
    for ratio, flags in ((against * 0.99, 1), (against * 1.01, 0)):
        found = verifier.screen(writers, new, threshold=ratio)
        assert sum(each.flagged for each in found.submissions) == found.threshold.flagged == flags
