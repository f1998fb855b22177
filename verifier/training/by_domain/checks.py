"""How models do on the domains that were left out: alone, with a population, and when misled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from verifier.case.population import Population
from verifier.case.recalibration import population_scorer, sizes_of
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.ensemble import Ensemble
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, GENERAL, Model
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.figures import SUPPORT, figures
from verifier.ratios.metrics import auc
from verifier.ratios.pairing import draw_trials, shuffled
from verifier.ratios.validation_scores import ValidationScores
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.by_domain.combining import evidence_on
from verifier.training.by_domain.cross_validation import CrossValidation
from verifier.training.by_domain.domains import pieces_of
from verifier.training.by_domain.trials import TrialSet, on_the_same_topic
from verifier.training.data.dataset import Source
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import AUGMENTED, MISMATCHED, OWN, PLAIN

AUTHORS_ONLY = " (authors left out)"
_TITLES = {
    (FROZEN, PLAIN): "alone",
    (FROZEN, AUGMENTED): "alone, augmented",
    (ADAPTED, PLAIN): "with a Reference",
    (ADAPTED, OWN): "with the input as Reference",
    (ADAPTED, MISMATCHED): "with a Reference of another kind",
    (COHORT_FREE, PLAIN): "alone",
}
_FEWEST_WORDS, _MOST_KNOWN = 150, 3
_FEWEST_OF_A_CLASS = 20
_POPULATION, _ANSWERED_TEXTS, _TRIALS = 40, 200, 600

Row = dict[str, float]


def check(validations: Sequence[CrossValidation], seed: int, runner: Runner) -> dict[str, Any]:
    """`tables` has figures by recipe, scenario and domain, and `warning` by recipe and mode.

    They count trials with up to three known texts, and 150 words or more a text.
    """
    rows: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    warnings, tasks = defaultdict(list), {}
    for done, plan in ((each, plan) for each in validations for plan in each.plans):
        for mode in plan.recipe.modes:
            for trials, ensemble, evidence in done.answered(plan, mode):
                is_far = ensemble.calibrator.is_out_of_distribution(evidence.conditions)
                domain = trials.domain + AUTHORS_ONLY * (not done.splits[trials.split].is_new_kind)
                rows[f"{plan.recipe.name}, {_TITLES[mode, trials.scenario]}"][domain] += _row(
                    trials.sizes, trials.same, evidence.log10_lr, trials.topical, is_far
                )
                warnings[f"{plan.recipe.name}, {mode}"].append(_warned(trials, ensemble, is_far))
        # A population is slow to fit, so only a language's main model is tried with one.
        if plan.genre == GENERAL and plan.recipe.resources and ADAPTED in plan.recipe.modes:
            for split in (each for each in done.splits.values() if each.language == plan.language):
                model = done.fit(plan, split.fold, done.resources[split.name]).model
                for each in split.held_out:
                    label = each.name + AUTHORS_ONLY * (not split.is_new_kind)
                    tasks[f"{plan.recipe.name}, with a population", label, split.fold] = model, each

    identity = seed, [plan.identity for each in validations for plan in each.plans]
    named = {str(key): task for key, task in tasks.items()}
    found = runner.run("Populations", _with_population, seed, named, identity)
    for title, domain, fold in tasks:
        rows[title][domain] += found[str((title, domain, fold))]
    tables = {
        title: {domain: mean(own) for domain, own in sorted(table.items()) if own}
        for title, table in rows.items()
    }
    return {"tables": tables, "warning": {n: _rates(*np.hstack(w)) for n, w in warnings.items()}}


def mean(rows: Sequence[Row]) -> Row:
    keys = dict.fromkeys(key for row in rows for key in row)
    return {key: fmean(row[key] for row in rows if key in row) for key in keys}


def _warned(trials: TrialSet, ensemble: Ensemble, is_far: Bools) -> list[Bools]:
    """Which different authors would be called the same but for the warning, and which get it."""
    assert isinstance(ensemble.calibrator, ConditionCalibrator)
    never = replace(ensemble.calibrator, far=ensemble.calibrator.far + np.inf)
    unheeded = evidence_on(trials, replace(ensemble, calibrator=never)).log10_lr
    kept = ~trials.same & ~trials.topical & _is_ordinary(trials.sizes)
    return [unheeded[kept] >= SUPPORT, is_far[kept]]


def _rates(wrong: Bools, warned: Bools) -> Row:
    return {
        "wrong_if_warned": _share(wrong[warned]),
        "wrong_if_not": _share(wrong[~warned]),
        "warned_if_wrong": _share(warned[wrong]),
        "warned_if_not": _share(warned[~wrong]),
    }


def _with_population(seed: int, model: Model, domain: Source) -> list[Row]:
    """Up to half of the authors are the population, and the others' trials are answered."""
    chance = Random(f"{seed} {domain.fingerprint}")
    authors = shuffled(domain.authors, chance)
    size = min(_POPULATION, len(authors) // 2)
    members = (
        Text("", Prose(text), None, str(author), str(work))
        for author, works in enumerate(authors[:size])
        for work, texts in enumerate(works)
        for text in texts
    )
    others = replace(domain, authors=tuple(authors[size:])).up_to(_ANSWERED_TEXTS)
    if not (plain := draw_trials(pieces := pieces_of(others, chance), _TRIALS, chance)):
        return []
    scorer = population_scorer(model, Population(domain.name, tuple(members)))
    trials = plain + on_the_same_topic(plain[::4], pieces, chance)
    evidence, sizes = scorer.score(trial.case for trial in trials), sizes_of(trials)
    same, topical = np.array([t.same for t in trials]), np.arange(len(trials)) >= len(plain)
    is_far = scorer.ensemble.calibrator.is_out_of_distribution(evidence.conditions)
    rows = list(_row(sizes, same, evidence.log10_lr, topical, is_far))
    scores = scorer.ensemble.validation
    if rows and scorer.is_recalibrated and isinstance(scores, ValidationScores):
        ordinary = _is_ordinary(scores.sizes)
        rows[0]["printed_cllr"] = figures(scores.same[ordinary], scores.log10_lr[ordinary])["cllr"]
    return rows


def _row(
    sizes: Ints, same: Bools, log10_lr: Floats, topical: Bools, is_far: Bools
) -> Iterator[Row]:
    """Nothing if too few of the problems are of an ordinary size."""
    ordinary = _is_ordinary(sizes)
    plain, hard = ordinary & ~topical, ordinary & (same | topical)
    if min(same[plain].sum(), (~same[plain]).sum()) >= _FEWEST_OF_A_CLASS:
        yield {
            "auc": auc(same[plain], log10_lr[plain]),
            **figures(same[plain], log10_lr[plain]),
            "same_topic_auc": auc(same[hard], log10_lr[hard]),
            "same_topic_false_same": _share(log10_lr[ordinary & topical] >= SUPPORT),
            "warned": _share(is_far[plain]),
        }


def _is_ordinary(sizes: Ints) -> Bools:
    known, unknown, texts = sizes.T
    return np.asarray(
        (np.minimum(known / texts, unknown) >= _FEWEST_WORDS) & (texts <= _MOST_KNOWN)
    )


def _share(marks: Bools) -> float:
    return float(marks.sum() / max(len(marks), 1))
