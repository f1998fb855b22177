"""Outer evaluation of a whole recipe, on authors that no part of the training has seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.case.scorer import Scorer
from verifier.corpus import round_answer
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, Model
from verifier.ratios.intervals import bootstrap_intervals
from verifier.ratios.metrics import auc
from verifier.strategies.batch import Case
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.training.bundling import answer_cases
from verifier.training.data.dataset import Dataset, Example
from verifier.training.data.folds import group_problems, split_authors
from verifier.training.data.plans import ModelPlan
from verifier.training.data.recombination import balanced
from verifier.training.data.training_set import profiled, stored_reference
from verifier.training.fitting import FIGURES, fit, rounded_figures
from verifier.training.learners.regressors import fit_regressor
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.loading import load_recipe
from verifier.training.recipes.schema import Recipe

PLAIN_STACK = "plain stack"
PLAIN_ADAPTED = "plain stack, adapted"
LENGTH_ONLY = "length only"
_LENGTH_STRATA = 5


@dataclass(frozen=True, eq=False)
class HoldOut:
    """Train on one dataset and answer another. The controls train on `control_sources` alone."""

    recipe: Recipe
    train: Dataset
    test: Dataset
    control_sources: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class _Answers:
    labels: Bools
    sources: list[str]
    groups: Ints
    gaps: Floats
    by_system: dict[str, Floats]


def outer_folds(plan: ModelPlan, folds: int, seed: int) -> list[HoldOut]:
    dataset = Dataset.of(plan.all_sources)
    names = tuple(source.name for source in plan.sources)
    own = dataset.of_sources(names)
    split = split_authors(own, folds, seed)
    if len(split) < 2:
        raise VerifierError(f"{plan.name} has too few authors to hold any out.")
    random = np.random.default_rng(seed)
    return [
        HoldOut(
            plan.recipe, dataset.without(authors), balanced(own.only(authors), own, random), names
        )
        for authors in split
    ]


def validate(
    hold_outs: Mapping[str, Sequence[HoldOut]], seed: int, runner: Runner
) -> dict[str, Any]:
    """For each named set of hold-outs, every system's figures over their pooled answers."""
    tasks = {
        f"{name} {number}": (hold_out, seed)
        for name, each in hold_outs.items()
        for number, hold_out in enumerate(each)
    }
    answers = runner.spread("Validating", _run, tasks)
    return {
        name: _summarise([answers[f"{name} {number}"] for number in range(len(each))])
        for name, each in hold_outs.items()
    }


def _run(runner: Runner, hold_out: HoldOut, seed: int) -> _Answers:
    examples = sorted(profiled(hold_out.test).examples, key=lambda example: example.source)
    cases = [example.case for example in examples]

    def answer(model: Model, mode: str) -> Floats:
        """Each source is an input of its own."""
        inputs = (
            [e.case for e in examples if e.source == name] for name in sorted(hold_out.test.texts)
        )
        if mode == COHORT_FREE:
            model = replace(model, ensembles={mode: model.ensembles[mode]})
        return np.concatenate(
            [answer_cases(model, each, mode == ADAPTED) for each in inputs if each]
        )

    fitted = fit(hold_out.train, hold_out.recipe, seed, runner, ablate=True)
    by_system = {mode: answer(fitted.model, mode) for mode in hold_out.recipe.modes}
    own = hold_out.train.of_sources(hold_out.control_sources)
    plain = fit(own, load_recipe("quick"), seed, runner).model
    by_system |= {PLAIN_STACK: answer(plain, FROZEN), PLAIN_ADAPTED: answer(plain, ADAPTED)}
    examples_seen = balanced(own, own, np.random.default_rng(seed)).examples
    by_system[LENGTH_ONLY] = _length_only(examples_seen, cases)
    if hold_out.recipe.modes[0] == FROZEN:
        reference = stored_reference(hold_out.train, hold_out.recipe)
        for name, ensemble in (fitted.ablated | fitted.alone).items():
            alone = replace(fitted.model, ensembles={FROZEN: ensemble})
            by_system[name] = (
                Scorer(alone, reference.tabulate(ensemble.tables)).score(cases).answers
            )
    labels = np.array([example.same for example in examples])
    return _Answers(
        labels,
        [e.source for e in examples],
        group_problems(cases, hold_out.test),
        _gaps(cases),
        by_system,
    )


def _length_only(train: Sequence[Example], test: Sequence[Case]) -> Floats:
    """What the way a corpus was sampled gives away: a model of how far the lengths differ."""
    labels = np.array([example.same for example in train])
    control = fit_regressor("logistic", _gaps([e.case for e in train])[:, None], labels)
    return control.predict(_gaps(test)[:, None])


def _gaps(cases: Sequence[Case]) -> Floats:
    known = np.log1p([np.mean([text.length for text in case.known]) for case in cases])
    return np.asarray(np.abs(known - np.log1p([case.unknown.length for case in cases])))


def matched_auc(labels: Bools, answers: Floats, gaps: Floats) -> float:
    """AUC over only those pairs of problems whose gaps in length lie in the same fifth."""
    edges = np.quantile(gaps, np.arange(1, _LENGTH_STRATA) / _LENGTH_STRATA)
    strata = np.searchsorted(edges, gaps) == np.arange(_LENGTH_STRATA)[:, None]
    pairs = (strata & labels).sum(axis=1) * (strata & ~labels).sum(axis=1)
    values = [
        auc(labels[rows], answers[rows]) if n else 0.5
        for rows, n in zip(strata, pairs, strict=True)
    ]
    return float(np.average(values, weights=pairs)) if pairs.any() else 0.5


def _summarise(folds: Sequence[_Answers]) -> dict[str, Any]:
    labels = np.concatenate([fold.labels for fold in folds])
    sources = np.concatenate([fold.sources for fold in folds])
    groups = np.concatenate([fold.groups * len(folds) + n for n, fold in enumerate(folds)])
    gaps = np.concatenate([fold.gaps for fold in folds])
    systems = {}
    for system in folds[0].by_system:
        answers = np.array(
            [round_answer(p) for fold in folds for p in fold.by_system[system].tolist()]
        )
        intervals = bootstrap_intervals(labels, answers, groups=groups)
        systems[system] = {
            **rounded_figures(labels, answers),
            "auc_at_matched_lengths": round(matched_auc(labels, answers, gaps), 4),
            "intervals": {key: np.round(intervals[key], 3).tolist() for key in FIGURES},
            "sources": {
                str(name): rounded_figures(labels[sources == name], answers[sources == name])
                for name in np.unique(sources)
            },
        }
    return {"problems": len(labels), "folds": len(folds), "systems": systems}
