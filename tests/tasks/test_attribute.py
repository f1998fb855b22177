import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError
from verifier.case import recalibration
from verifier.case.prepare import prepare
from verifier.case.reading import Reader
from verifier.case.scorer import Scorer
from verifier.support.forks import Fork, can_fork
from verifier.support.progress import silent
from verifier.tasks import second_core
from verifier.tasks.candidates import Candidates
from verifier.tasks.discriminant import Discriminant
from verifier.tasks.results.attribution import HeldOutWork
from verifier.tasks.text_map import coordinates
from verifier.tasks.weighting import Weighting

BY_BEN, BY_DI, BY_NOBODY = write(201, 9, 600), write(203, 9, 600), write(299, 9, 600)


@pytest.fixture(scope="module")
def result(verifier, writers):
    return verifier.attribute(writers, [BY_BEN, BY_DI, BY_NOBODY])


def test_it_names_the_author_and_not_an_outsider(result):
    assert [text.best for text in result.texts] == ["Ben", "Di", None]
    assert np.argmax(result.table, axis=1)[:2].tolist() == [1, 3]
    for text in result.texts:
        shares = [each.probability for each in text.candidates]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) + text.someone_else == pytest.approx(1)


def test_a_held_out_work_does_not_meet_itself(verifier, writers, result):
    assert result.accuracy["works"] == result.accuracy["right_first"] == 18
    mislabelled = {**writers, "Ada": [*writers["Ada"], BY_DI]}
    held = verifier.attribute(mislabelled, BY_BEN).held_out
    assert [work.first for work in held if work.author == "Ada"] == ["Ada"] * 3 + ["Di"]


def test_the_map_puts_a_text_beside_its_author(result):
    (point,) = (each for each in result.points if each.text == "questioned text 1")
    known = [each for each in result.points if each.author]
    distances = {
        author: np.mean(
            [np.hypot(p.x - point.x, p.y - point.y) for p in known if p.author == author]
        )
        for author in result.prior
    }
    assert "Ben" in sorted(distances, key=distances.get)[:2]


def test_scaling_recovers_a_rectangle():
    corners = np.array([[0, 0], [0, 0], [4, 0], [4, 3], [0, 3]])
    squares = np.square(corners[:, None] - corners).sum(axis=2)
    found = coordinates(7.0 - squares)
    assert np.square(found[:, None] - found).sum(axis=2) == pytest.approx(squares, abs=1e-9)


def test_names_and_order_change_no_score(verifier, writers, result):
    renamed = {name[::-1].title(): texts[::-1] for name, texts in reversed(writers.items())}
    other = verifier.attribute(renamed, [BY_NOBODY, BY_DI, BY_BEN])
    ours, theirs = (np.sort(each.table, axis=1) for each in (result, other))
    assert theirs[::-1] == pytest.approx(ours, abs=1e-6)


def test_the_questioned_text_among_a_candidates_is_left_out(verifier, writers, result):
    found = verifier.attribute({**writers, "Ada": [*writers["Ada"], BY_BEN]}, [BY_BEN, BY_DI])
    assert found.table[0] == pytest.approx(result.table[0], abs=1e-6)
    assert any("Ada, text 4 is largely the same text" in each for each in found.warnings)


def test_quotations_and_flaws_are_no_evidence(verifier, writers, result):
    quoting = f"{BY_BEN} {' '.join(writers['Ada'][0].split()[:150])}"
    quoted, shouted = verifier.attribute(writers, [quoting, BY_DI.upper()]).texts
    assert (quoted.words, quoted.best) == (600, "Ben")
    assert "150 words" in quoted.warnings[0]
    assert (shouted.best, {each.log10_lr for each in shouted.candidates}) == (None, {0})
    assert "capitals" in shouted.verdict


def test_a_text_counts_once_and_for_one_author(verifier, writers):
    ada, ben, cy = writers["Ada"], writers["Ben"], writers["Cy"]
    found = verifier.attribute({"A": [*ada, ada[0]], "B": ben, "C": [*cy, ben[0]]}, BY_BEN)
    assert [work.author for work in found.held_out] == list("AAABBCCC")
    assert sum("Left out" in each for each in found.warnings) == 3


def test_one_candidate_is_refused(verifier, writers):
    with pytest.raises(VerifierError, match="two or more candidates"):
        verifier.attribute({"Ada": writers["Ada"]}, BY_BEN)


def test_the_command(cli, models, writers, save, tmp_path):
    candidates = save("candidates", {"=Ada": writers["Ada"], "Ben": writers["Ben"]})
    (questioned := tmp_path / "letter.txt").write_text(BY_BEN)
    given = ("attribute", candidates, questioned, "-m", models, "--prior", "=Ada=3")
    run = cli(*given, "--outsider", "0.2", "--json", "--csv", table := tmp_path / "table.csv")
    (text,) = json.loads(run.out)
    ben, ada = text["candidates"]
    assert (text["text"], ben["author"]) == (str(questioned), "Ben")
    odds = 10 ** (ben["log10_lr"] - ada["log10_lr"]) / 3
    assert ben["probability"] / ada["probability"] == pytest.approx(odds)
    assert "Someone else 0.2, =Ada 0.6, Ben 0.2" in run.err
    (row,) = csv.DictReader(table.open())
    assert float(row["log10_lr =Ada"]) == pytest.approx(ada["log10_lr"], abs=1e-4)
    assert "Of 6 known works" in cli(*given).out

    known = candidates / "Ben" / "0.txt"
    for outputs in (
        ["--csv", known],
        ["--report", questioned],
        ["--csv", table, "--report", table],
    ):
        assert "overwrite" in cli(*given, *outputs).err
    assert known.read_text() == writers["Ben"][0]


def test_every_fault_is_named_at_once(cli, models, tmp_path):
    run = cli("attribute", tmp_path / "nobody", tmp_path / "nothing.txt", "-m", models)
    assert (run.code, "nobody" in run.err, "nothing.txt" in run.err) == (2, True, True)


def test_a_held_out_work_helps_to_fit_nothing(general, writers, monkeypatch):
    """Each is scored under a population that has none of its chapters, but most other works."""
    rows = [(a, n, text) for a, own in writers.items() for n, text in enumerate(own)]
    seen, grid = [], Scorer.grid
    monkeypatch.setattr(Scorer, "grid", lambda *given: seen.append(given) or grid(*given))
    Verifier(general.models).attribute(writers, BY_BEN)
    folds = [each for each in seen if len(each[0].reference) < len(rows)]
    assert sorted(u for *_, asked in folds for u in asked) == sorted(text for *_, text in rows)
    for scorer, sides, asked in folds:
        fitted = {text.text for text in scorer.reference.documents}
        assert scorer.is_recalibrated and len(fitted) == 12 and fitted.isdisjoint(asked)
        assert {text.text for side in sides for text in side} == fitted


def test_the_chapters_of_a_work_are_left_out_together(verifier, writers, tmp_path):
    for author, own in writers.items():
        for name, text in zip(("book/1", "book/2", "essay"), own, strict=True):
            (path := tmp_path / f"{author}/{name}.txt").parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    reader = Reader("utf-8", False)
    documents = reader.case(reader.authors(tmp_path, "all"), reader.one(BY_BEN, "it"))
    candidates = Candidates(prepare(documents, verifier._settings), silent)
    works = candidates.held_out()
    assert len(works) == 12
    for blind, fold in candidates.folds(works):
        fitted = {(text.author, text.work) for text in blind.route.population.members}
        assert fitted.isdisjoint((held.text.author, held.text.work) for held in fold)
        assert all(len(held.others) == 1 + (held.text.work != "book") for held in fold)


def test_the_learner_never_sees_the_work_that_tests_it(verifier, writers, monkeypatch):
    seen, measure = [], Discriminant.measure
    monkeypatch.setattr(
        Discriminant,
        "measure",
        lambda self, texts: seen.append((self, texts)) or measure(self, texts),
    )
    verifier.attribute({name: writers[name] for name in ("Ada", "Ben")}, BY_BEN)
    *folds, (whole, _) = seen
    assert len(whole.specimens) == sum(len(texts) for _, texts in folds) == 6
    for learnt, texts in folds:
        assert len(learnt.specimens) == 4
        assert {specimen.plain.text for specimen in learnt.specimens}.isdisjoint(texts)


def test_two_candidates_are_told_apart_by_what_the_general_model_cannot_see(verifier):
    def text(number, mark):
        return write(210, number, 600).replace(",", mark)

    dashed = {"Ann": [text(n, " -") for n in range(5)], "Bo": [text(n, " —") for n in (5, 6)]}
    found = verifier.attribute(dashed, [text(7, " —"), text(7, " -")], outsider=0).texts
    assert [each.candidates[0].author for each in found] == ["Bo", "Ann"]
    assert min(each.candidates[0].probability for each in found) > 0.9
    # One text cannot be by both, so typography must not decide who is named.
    assert any(each.best is None and "only by typography" in each.verdict for each in found)
    assert any("—" in marker.habit for marker in found[0].markers)


def test_one_work_a_candidate_will_do(verifier, writers):
    found = verifier.attribute({name: own[:1] for name, own in writers.items()}, BY_DI, outsider=0)
    assert (found.texts[0].best, found.held_out) == ("Di", ())
    assert found.summary.headline == "The evidence points to Di"
    assert found.summary.errors.startswith("Not known")


def test_the_summary_gives_the_errors_of_the_answer_that_it_gave(result):
    works = [HeldOutWork("Ada", "", "Ada", named, "Cy") for named in ("Ada", "Ada", "Ben", None)]
    named = replace(result, held_out=(*works, *[replace(works[0], named_as_outsider=None)] * 8))
    assert named.summary.headline == "A candidate is named for 2 of 3 texts"
    assert "Ben for questioned text 1, and to Di for questioned text 2." in named.summary.found
    assert "a wrong name to 1 (the true rate may be as high as 1 in 3)" in named.summary.errors
    assert "off the list, it gave one to 4 " in named.summary.errors
    assert named.summary.next_step.startswith("Weigh this")
    assert replace(named, held_out=works).summary.next_step.startswith("Do not act")
    unnamed = replace(named, texts=result.texts[2:]).summary
    assert unnamed.headline == "No candidate can be named"
    assert "failed to name the true author of 2 " in unnamed.errors


def test_folds_are_taken_whole_until_there_are_enough_works(verifier, writers):
    reader = Reader("utf-8", False)
    documents = reader.case(reader.authors(writers, "all"), reader.one(BY_BEN, "it"))
    candidates = Candidates(prepare(documents, verifier._settings), silent)
    assert [len(candidates.held_out(enough)) for enough in (6, 7, 100)] == [6, 12, 18]


def test_steps_and_a_second_core_change_no_answer(verifier, writers, result, monkeypatch):
    forks = []
    monkeypatch.setattr("verifier.tasks.attribute._STEP", 1)
    monkeypatch.setattr(second_core, "_FEWEST_TEXTS", 0)
    monkeypatch.setattr(second_core, "available_cores", lambda: 2)
    monkeypatch.setattr(second_core, "Fork", lambda work: forks.append(Fork(work)) or forks[-1])
    if not can_fork():
        pytest.skip("this process cannot fork safely")
    asked = [BY_BEN, BY_DI, BY_NOBODY, *(write(200 + n % 6, 20 + n, 600) for n in range(9))]
    found = verifier.attribute(writers, asked[::-1])
    assert [fork.result() is not None for fork in forks] == [True, True]
    assert found.held_out == result.held_out
    assert np.array(found.table[:-4:-1]) == pytest.approx(np.array(result.table), abs=1e-6)


def test_a_crowd_of_candidates_makes_a_smaller_cohort_that_has_them_all(verifier, monkeypatch):
    monkeypatch.setattr(recalibration, "_ENOUGH_AUTHORS", 5)
    monkeypatch.setattr(recalibration, "_COHORT_OF_A_CROWD", 13)
    crowd = {str(a): [write(600 + a, n) for n in range(3)] for a in range(8)}
    reader = Reader("utf-8", False)
    documents = reader.case(reader.authors(crowd, "all"), reader.one(BY_BEN, "it"))
    scorer = prepare(documents, verifier._settings).route.scorer
    cohort = {text.text for text in scorer.reference.documents}
    assert sorted(len(cohort & set(own)) for own in crowd.values()) == [1] * 3 + [2] * 5
    assert scorer.is_recalibrated


def test_no_work_calibrates_its_own_check(verifier, writers, monkeypatch):
    fitted, checked, fit, apply = {}, [], Weighting.fit, Weighting.apply

    def noted_fit(prior, works):
        fitted[found := fit(prior, works)] = set(works.inside.general[:, 0].tolist())
        return found

    def noted_apply(weighting, scores):
        checked.append(fitted[weighting] & set(scores.general.ravel().tolist()))
        return apply(weighting, scores)

    monkeypatch.setattr(Weighting, "fit", noted_fit)
    monkeypatch.setattr(Weighting, "apply", noted_apply)
    verifier.attribute({name: writers[name] for name in ("Ada", "Ben")}, BY_BEN)
    assert sorted(map(len, fitted.values())) == [5] * 6 + [6]
    assert len(checked) > 12 and not any(checked)
