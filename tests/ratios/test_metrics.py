import json
from math import isfinite, log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import brier_score_loss, f1_score, roc_auc_score

from verifier.ratios.metrics import METRICS, auc, c_at_1, cllr, score_all

answers = st.one_of(st.sampled_from([0.0, 0.5, 1.0]), st.integers(0, 1000).map(lambda n: n / 1000))
problems = st.lists(st.tuples(st.booleans(), answers), max_size=40)


def arrays(rows):
    return np.array([row[0] for row in rows], bool), np.array([row[1] for row in rows], float)


def test_an_example_worked_out_on_paper():
    # Two hits, a miss, a false alarm, one correct rejection, and one of each class unanswered.
    truth = np.array([True, True, True, True, False, False, False])
    given = np.array([0.9, 0.8, 0.5, 0.2, 0.8, 0.5, 0.1])
    expected = {
        "auc": (3 + 2.5 + 1.5 + 1) / 12,
        "c_at_1": (3 + 2 * 3 / 7) / 7,
        "f1": 2 / 3,
        "f05u": 2.5 / (2.5 + 0.75 + 1),
        "brier": 1 - 1.84 / 7,
    }
    expected["overall"] = sum(expected.values()) / 5
    expected["final"] = 18 / 49
    expected["cllr"] = -(log2(0.9 * 0.8 * 0.5 * 0.2) / 4 + log2(0.2 * 0.5 * 0.9) / 3) / 2
    assert score_all(truth, given) == pytest.approx(expected)


def test_silence_earns_nothing_and_costs_one_bit():
    scores = score_all(np.array([True, False, False]), np.full(3, 0.5))
    assert (scores["auc"], scores["c_at_1"], scores["f1"], scores["cllr"]) == (0.5, 0, 0, 1)


def test_a_certain_mistake_costs_what_three_decimals_allow():
    assert cllr(np.array([True, False]), np.array([0.0, 1.0])) == pytest.approx(log2(2000))


@pytest.mark.parametrize("label", [True, False])
def test_auc_of_one_class_is_chance(label):
    assert auc(np.full(3, label), np.array([0.1, 0.6, 0.9])) == 0.5


@given(problems)
def test_every_metric_is_a_bounded_float(rows):
    for name, value in score_all(*arrays(rows)).items():
        assert type(value) is float and isfinite(value)
        assert 0 <= value <= (11 if name == "cllr" else 1)


@given(problems, st.randoms())
def test_order_does_not_matter(rows, random):
    shuffled = random.sample(rows, len(rows))
    assert score_all(*arrays(shuffled)) == pytest.approx(score_all(*arrays(rows)))


@given(problems)
def test_swapping_the_classes_changes_only_the_f_measures(rows):
    truth, given = arrays(rows)
    for name in ("auc", "c_at_1", "final", "brier", "cllr"):
        assert METRICS[name](~truth, 1 - given) == pytest.approx(METRICS[name](truth, given))


@given(problems)
def test_withdrawing_a_wrong_answer_never_lowers_c_at_1(rows):
    assert c_at_1(*arrays([*rows, (True, 0.5)])) >= c_at_1(*arrays([*rows, (True, 0.1)]))


@given(problems)
def test_agreement_with_scikit_learn(rows):
    truth, given = arrays([*rows, (True, 0.7), (False, 0.7)])
    scores, answered = score_all(truth, given), given != 0.5
    assert scores["auc"] == pytest.approx(roc_auc_score(truth, given))
    assert scores["brier"] == pytest.approx(1 - brier_score_loss(truth, given))
    assert scores["f1"] == pytest.approx(f1_score(truth[answered], given[answered] > 0.5))


@pytest.fixture
def reference(pan_data):
    if not (pan_data.parent / "reference").is_dir():
        pytest.skip("no reference answers beside PAN_DATA")
    return pan_data.parent / "reference"


def test_the_official_2015_evaluator_is_matched(pan_data, reference):
    def read(path):
        return dict(line.split() for line in path.read_text("utf-8-sig").splitlines() if line)

    truth = read(next(pan_data.glob("**/pan15*training*english*/truth.txt")))
    given = read(reference / "pan15/answers.txt")
    scores = score_all(*arrays([(truth[id] == "Y", float(given.get(id, 0.5))) for id in truth]))
    assert (scores["auc"], scores["c_at_1"]) == pytest.approx((0.774, 0.693), abs=5e-4)
    assert scores["final"] == pytest.approx(0.53638, abs=5e-6)


def test_the_official_2023_evaluator_is_matched(reference):
    def read(name, field):
        rows = map(json.loads, (reference / "pan20" / name).read_text().splitlines())
        return {row["id"]: row[field] for row in rows}

    truth, given = read("truth.jsonl", "same"), read("answers.jsonl", "value")
    scores = score_all(*arrays([(truth[id], given[id]) for id in truth]))
    names = ("auc", "c_at_1", "f05u", "f1", "brier", "overall")
    assert [round(scores[name], 3) for name in names] == [0.866, 0.801, 0.819, 0.809, 0.852, 0.829]
