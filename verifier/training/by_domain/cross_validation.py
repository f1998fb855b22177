"""Leaving each kind of text out in turn, and fitting models to the trials that this gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.case.scorer import Evidence
from verifier.model.ensemble import Ensemble
from verifier.model.model import Model
from verifier.ratios.validation_scores import ValidationScores
from verifier.reference import Reference
from verifier.strategies.kernel import BACKGROUND
from verifier.support.errors import VerifierError
from verifier.text.normalise import TYPOGRAPHY
from verifier.training.by_domain.background import fit_background
from verifier.training.by_domain.combining import evidence_on, fit_ensemble
from verifier.training.by_domain.domains import Split, splits
from verifier.training.by_domain.trials import TrialSet, measure_trials
from verifier.training.data.dataset import Source
from verifier.training.data.plans import ModelPlan, identity_of
from verifier.training.fitting import Fit, rounded_figures
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import OWN, PLAIN, Recipe

_TEXTS_A_DOMAIN = 1000
_STORED_SCORES = 4000
_NAMED_KINDS = 4

_Resources = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Plans that learn from the same domains, and so share their splits, resources and trials.

    `resources` are by split. `ensembles[plan name, fold]` saw none of that fold's trials, and
    the ensembles under the fold None saw all.
    """

    plans: Sequence[ModelPlan]
    splits: Mapping[str, Split]
    resources: Mapping[str, _Resources]
    trials: Sequence[TrialSet]
    ensembles: Mapping[tuple[str, int | None], Mapping[str, Ensemble]]

    @staticmethod
    def of(plans: Sequence[ModelPlan], seed: int, runner: Runner) -> "CrossValidation":
        domains = [domain.up_to(_TEXTS_A_DOMAIN) for domain in plans[0].all_sources]
        found = {split.name: split for split in splits(domains, plans[0].recipe.domains.folds)}
        seen = {name: split.seen for name, split in found.items()}
        resources = _fit_resources("Background models for the folds", plans, seen, seed, runner)
        identity = seed, [plan.identity for plan in plans]
        tasks = {name: (split, resources[name], seed) for name, split in found.items()}
        measured = runner.run("Trials", measure_trials, [p.recipe for p in plans], tasks, identity)
        trials = [each for own in measured.values() for each in own]

        keys, fits = [], {}
        for plan in plans:
            # A language with few domains of its own needs the others' as much as its own.
            has_enough = len(plan.sources) >= plan.recipe.domains.enough_own
            auxiliary = {each.name for each in plan.companions if has_enough}
            for fold in (*sorted({split.fold for split in found.values()}), None):
                left_out = {name for name, split in found.items() if split.fold == fold}
                keys.append((plan.name, fold))
                fits[str(keys[-1])] = plan.name, plan.recipe, left_out, auxiliary
        fitted = runner.run("Calibrating", _ensembles, trials, fits, identity)
        return CrossValidation(plans, found, resources, trials, {k: fitted[str(k)] for k in keys})

    def answered(self, plan: ModelPlan, mode: str) -> Iterator[tuple[TrialSet, Ensemble, Evidence]]:
        """The trials of the plan's own sources, each with an ensemble that never saw them."""
        own = {source.name for source in plan.sources}
        for trials in self.trials:
            if trials.mode == mode and trials.domain in own:
                ensemble = self.ensembles[plan.name, self.splits[trials.split].fold][mode]
                yield trials, ensemble, evidence_on(trials, ensemble)

    def final_fits(self, seed: int, runner: Runner) -> dict[str, Fit]:
        """Each plan's model, with resources that are fitted to all of its own sources."""
        keys = {plan.name: str(identity_of(plan.sources)) for plan in self.plans}
        sources = {keys[plan.name]: plan.sources for plan in self.plans}
        resources = _fit_resources("Background models", self.plans, sources, seed, runner)
        return {plan.name: self.fit(plan, None, resources[keys[plan.name]]) for plan in self.plans}

    def fit(self, plan: ModelPlan, fold: int | None, resources: _Resources) -> Fit:
        """The plan's model without this fold. Its validation scores are those of all folds."""
        ensembles, figures = {}, {}
        for mode, ensemble in self.ensembles[plan.name, fold].items():
            scores = self._validation_scores(plan, mode)
            ensembles[mode] = replace(ensemble, validation=scores)
            answers = 1 / (1 + 10 ** -scores.log10_lr.astype(float))
            figures[mode] = {"problems": len(answers), **rounded_figures(scores.same, answers)}
        model = Model(Reference.of([]), ensembles, TYPOGRAPHY, resources)
        return Fit(model, {"cross_validated": figures, "strategies": {}, "evaluations": 0})

    def _validation_scores(self, plan: ModelPlan, mode: str) -> ValidationScores:
        """They leave out what is out of distribution, since such a case is given no figures."""
        rows, used = [], {}
        for trials, ensemble, evidence in self.answered(plan, mode):
            if trials.scenario in (PLAIN, OWN):
                used[trials.domain] = self.splits[trials.split]
                is_far = ensemble.calibrator.is_out_of_distribution(evidence.conditions)
                group = np.full(len(is_far), list(used).index(trials.domain), np.int16)
                columns = evidence.log10_lr.astype(np.float32), trials.same, trials.sizes, group
                rows.append([column[~trials.topical & ~is_far] for column in columns])
        if len({same for row in rows for same in row[1].tolist()}) < 2:
            raise _too_few(plan.name)
        log10_lr, same, sizes, groups = map(np.concatenate, zip(*rows, strict=True))
        # Trials come in twos, so an even step would take one class alone.
        kept = slice(None, None, len(same) // _STORED_SCORES // 2 * 2 + 1)
        return ValidationScores(log10_lr[kept], same[kept], sizes[kept], groups[kept], _basis(used))


def cross_validate(plans: Sequence[ModelPlan], seed: int, runner: Runner) -> list[CrossValidation]:
    """One for each set of plans that can share it."""
    groups: dict[str, list[ModelPlan]] = {}
    for plan in plans:
        groups.setdefault(str((identity_of(plan.all_sources), plan.recipe.domains)), []).append(
            plan
        )
    return [CrossValidation.of(group, seed, runner) for group in groups.values()]


def _basis(domains: Mapping[str, Split]) -> str:
    language, *others = {split.language for split in domains.values()}
    kinds = sorted({name.removeprefix(f"{split.language}-") for name, split in domains.items()})
    where = ", ".join(kinds) if len(kinds) <= _NAMED_KINDS else f"{len(kinds)} kinds of text"
    unseen = "kind" if all(split.is_new_kind for split in domains.values()) else "author"
    return (
        f"problems in {'several languages' if others else language.title()} "
        f"({where.replace('-', ' ')}), with each {unseen} left out of the fit in turn"
    )


def _fit_resources(
    stage: str,
    plans: Sequence[ModelPlan],
    sources: Mapping[str, Sequence[Source]],
    seed: int,
    runner: Runner,
) -> dict[str, _Resources]:
    if not any(plan.recipe.resources for plan in plans):
        return {name: {} for name in sources}
    identity = seed, {name: identity_of(own) for name, own in sources.items()}
    return runner.run(stage, _resources, seed, {n: (own,) for n, own in sources.items()}, identity)


def _resources(seed: int, sources: Sequence[Source]) -> _Resources:
    return {BACKGROUND: fit_background(sources, seed)}


def _ensembles(
    trials: Sequence[TrialSet], name: str, recipe: Recipe, left_out: set[str], auxiliary: set[str]
) -> dict[str, Ensemble]:
    ensembles = {}
    for mode in recipe.modes:
        sets = [each for each in trials if each.mode == mode and each.split not in left_out]
        if all(each.domain in auxiliary for each in sets):
            raise _too_few(name)
        ensembles[mode] = fit_ensemble(recipe, mode, sets, auxiliary)
    return ensembles


def _too_few(name: str) -> VerifierError:
    return VerifierError(
        f"{name}: there are too few authors with two works to leave some out and still calibrate. "
        "Give a dozen or more in each collection, or use --recipe default."
    )
