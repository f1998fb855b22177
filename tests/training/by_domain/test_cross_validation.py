"""What is said to be left out is left out, in every language."""

import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests import synthetic
from verifier.case.scorer import Scorer
from verifier.model.bundle import Bundle
from verifier.model.model import FROZEN, GENERAL
from verifier.ratios.pairing import draw_trials
from verifier.training.by_domain import cross_validation
from verifier.training.by_domain.combining import evidence_on, fit_ensembles
from verifier.training.by_domain.cross_validation import CrossValidation
from verifier.training.by_domain.domains import pieces_of, splits
from verifier.training.data.plans import ModelPlan
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.loading import load_recipe

RECIPE = replace(load_recipe("general"), modes=(FROZEN,))
NAMES = (
    *("english-blogs", "english-drama", "english-mail", "english-novels", "english-usenet"),
    *("dutch-novels", "dutch-parliament", "french-parliament", "french-mail", "czech-novels"),
)


def authors(domains):
    return {author for domain in domains for author in domain.authors}


@pytest.fixture(scope="module")
def plan():
    """Dealt in each language by the order of their names, the two sets of notes would part."""
    names = ("english-notes", "english-mail", "dutch-notes")
    first, second, dutch = (synthetic.domain(n, 400 + 20 * k, 12, k) for k, n in enumerate(names))
    return ModelPlan("english", GENERAL, RECIPE, (first, second), (dutch,))


@pytest.fixture(scope="module")
def done(plan, small_domains):
    return CrossValidation.of([plan], 0, Runner())


def test_a_kind_is_held_out_in_one_fold_whatever_its_language(small_domains):
    domains = [synthetic.domain(name, 20 * n, 10) for n, name in enumerate(NAMES)]
    found = list(splits(domains, 4))
    new = [(domain, split.fold) for split in found for domain in split.new]
    assert sorted(domain.name for domain, _ in new) == sorted(set(NAMES) - {"czech-novels"})
    assert len({(domain.kind, fold) for domain, fold in new}) == 6
    for split in found:
        assert split.seen and authors(split.seen).isdisjoint(authors(split.new + split.familiar))
    assert list(splits(domains[::-1], 4)) == found


def test_a_single_kind_holds_out_each_author_once():
    domain = synthetic.domain(count=11)
    first, second = splits([domain], 4)
    assert (
        authors(first.familiar) == authors(second.seen) == {*domain.authors} - authors(first.seen)
    )
    assert authors(second.familiar) == authors(first.seen)
    assert first.fold != second.fold and not first.new


def test_a_familiar_kind_trains_no_weights_that_answer_it_as_a_new_one(small_domains, monkeypatch):
    domains = tuple(synthetic.domain(f"english-{n}", 30 * n, 16) for n in range(3))
    monkeypatch.setattr(cross_validation, "fit_ensembles", lambda _, sets, __: sets)
    done = CrossValidation.of([plan := ModelPlan("english", GENERAL, RECIPE, domains)], 0, Runner())
    assert {trials.is_new_kind for trials in done.trials} == {True, False}
    for split in done.splits.values():
        used = done.ensembles[plan.name, split.fold]
        assert {each.kind for each in used} == {domain.kind for domain in split.seen}
        assert split.name not in {each.split for each in used}


def test_the_labels_of_a_kind_in_any_language_cannot_move_its_answers(done, plan, monkeypatch):
    def turned(_, split, *__):
        own = (each for each in done.trials if each.split == split.name)
        return [replace(each, same=each.same ^ (each.domain == "dutch-notes")) for each in own]

    monkeypatch.setattr(cross_validation, "measure_trials", turned)
    monkeypatch.setattr(cross_validation, "_fit_resources", lambda *_: done.resources)
    again = CrossValidation.of([plan], 0, Runner())
    is_unmoved = {
        (trials.domain, np.array_equal(before.log10_lr, after.log10_lr))
        for (trials, _, before), (*_, after) in zip(
            done.answered(plan, FROZEN), again.answered(plan, FROZEN), strict=True
        )
    }
    assert is_unmoved == {("english-notes", True), ("english-mail", False)}


def test_no_background_model_is_fitted_to_the_authors_that_it_is_tried_on(plan, monkeypatch):
    monkeypatch.setattr(cross_validation, "fit_background", lambda sources, _: authors(sources))

    def measure(_, split, resources, __):
        assert resources["background"].isdisjoint(authors(split.new + split.familiar))
        raise LookupError

    monkeypatch.setattr(cross_validation, "measure_trials", measure)
    with pytest.raises(LookupError):
        CrossValidation.of([plan], 0, Runner())


def test_trials_are_answered_as_the_scorer_would(done, plan):
    trials = next(done.answered(plan, FROZEN))[0]
    split = done.splits[trials.split]
    seed = f"0 {split.new[0].fingerprint}"
    pieces = pieces_of(split.new[0], Random(seed))
    cases = [trial.case for trial in draw_trials(pieces, 20, Random(f"{seed} 0"))]
    model = done.fit(plan, split.fold, done.resources[split.name]).model
    found = evidence_on(trials, model.ensembles).log10_lr
    assert found[:20] == pytest.approx(Scorer(model).score(cases).log10_lr, abs=1e-6)


def test_auxiliary_domains_do_not_say_what_is_out_of_distribution(done):
    def far(sets, auxiliary):
        return fit_ensembles(done.plans[0].recipe, sets, auxiliary)[FROZEN].calibrator.far

    strange = [
        replace(each, domain="x", conditions={k: v + 5 for k, v in each.conditions.items()})
        for each in done.trials
    ]
    own = far(done.trials, ())
    assert far([*done.trials, *strange], {"x"}) == pytest.approx(own)
    assert (far([*done.trials, *strange], ()) > own + 4).all()


def test_auxiliary_domains_count_for_less(done):
    contrary = [replace(each, domain="x", same=~each.same) for each in done.trials]

    def strength(auxiliary):
        ensemble = fit_ensembles(done.plans[0].recipe, [*done.trials, *contrary], auxiliary)
        return np.abs(evidence_on(done.trials[0], ensemble).log10_lr).mean()

    assert strength({"x"}) > 0.3 > strength(())


@pytest.mark.parametrize(("enough_own", "expected"), [(2, {"dutch-notes"}), (3, set())])
def test_companions_are_auxiliary_given_enough_own(done, plan, monkeypatch, enough_own, expected):
    monkeypatch.setattr(cross_validation, "_fit_resources", lambda *_: done.resources)
    monkeypatch.setattr(cross_validation, "measure_trials", lambda *_: done.trials)
    monkeypatch.setattr(cross_validation, "fit_ensembles", lambda *arguments: set(arguments[-1]))
    recipe = replace(RECIPE, domains=replace(RECIPE.domains, enough_own=enough_own))
    again = CrossValidation.of([replace(plan, recipe=recipe)], 0, Runner())
    assert again.ensembles[plan.name, None] == expected


def test_validation_leaves_each_domain_out(cli, general):
    result = cli("suite", "validate", "--section", "domains", *general.options)
    assert "| english-letters " in result.out
    tables = json.loads((general.work / "validation.json").read_text())["domains"]["tables"]
    assert [row["auc"] > 0.9 for row in tables["general, alone: new kinds"].values()] == [True] * 3
    assert tables["general, alone, augmented: new kinds"] != tables["general, alone: new kinds"]
    # Six authors are a population here, so one domain may go wrong.
    assert (
        sorted(row["auc"] for row in tables["general, with a population: new kinds"].values())[1]
        > 0.9
    )
    entries = [
        Bundle.open(each).entries[GENERAL] for each in general.work.glob("left-out/*/english")
    ]
    trained_on = {frozenset(each["name"] for each in entry["corpora"]) for entry in entries}
    assert list(map(len, trained_on)) == [2, 2, 2]
