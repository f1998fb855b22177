"""What `verifier evaluate` owes to PAN's evaluators."""

import json
import re

from pytest import approx


def evaluate(cli, folder, answers, *options):
    (folder / "truth.txt").write_text("A Y\nB Y\nC N\nD N\n")
    (folder / "answers.txt").write_text(answers)
    files = ("--truth", folder / "truth.txt", "--answers", folder / "answers.txt")
    return cli("evaluate", *files, *options)


def test_a_perfect_2013_file_is_perfect(cli, tmp_path):
    result = evaluate(cli, tmp_path, "A Y 0.9\nB Y\nC N 0.2\nD N 0.1\n", "--json")
    assert (json.loads(result.out)["final"], result.err) == (1, "")


def test_the_official_keys_and_both_years_overall(cli, tmp_path):
    result = evaluate(cli, tmp_path, "A 0.9\nB 0.4\nC 0.1\nD 0.5\n", "-o", tmp_path)
    written = (tmp_path / "evaluation.prototext").read_text()
    figures = {key: float(n) for key, n in re.findall(r'key: "(.*)"\s*value: "(.*)"', written)}
    # One hit, one miss, one right denial and one unanswered.
    auc, c1, f1, f05u, brier = 3 / 4, 2.5 / 4, 2 / 3, 1.25 / 1.75, 1 - 0.63 / 4
    expected = {"auc": auc, "c@1": c1, "F1": f1, "f_05_u": f05u, "brier": brier}
    expected |= {"overall": sum(expected.values()) / 5, "overall_2020": (auc + c1 + f1 + f05u) / 4}
    expected |= {"AUC": auc, "C1": c1, "finalScore": auc * c1}
    assert {key: figures[key] for key in expected} == approx(expected, abs=6e-4)
    assert "PAN 2021 to 2023" in result.err
