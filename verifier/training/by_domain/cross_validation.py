"""Leaving each kind of text out in turn, and fitting models to the trials that this gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.case.scorer import Evidence
from verifier.model.ensemble import Ensemble
from verifier.model.model import ADAPTED, Model
from verifier.ratios.validation_scores import ValidationScores
from verifier.reference import Reference
from verifier.strategies.kernel import BACKGROUND
from verifier.support.errors import VerifierError
from verifier.text.hashing import digest
from verifier.text.normalise import TYPOGRAPHY
from verifier.training.by_domain.background import fit_background
from verifier.training.by_domain.combining import evidence_on, fit_ensembles
from verifier.training.by_domain.domains import Split, splits
from verifier.training.by_domain.trials import TrialSet, measure_trials
from verifier.training.data.dataset import Source
from verifier.training.data.plans import ModelPlan, identity_of
from verifier.training.fitting import Fit, rounded_figures
from verifier.training.parallel.runner import Runner
from verifier.training.recipes.schema import LONG, OWN, PLAIN, Recipe

_TEXTS_A_DOMAIN = 1000
_STORED_SCORES = 20_000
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
        plans = list(map(_with_kinds, plans))
        domains = [domain.up_to(_TEXTS_A_DOMAIN) for domain in plans[0].all_sources]
        found = {split.name: split for split in splits(domains, plans[0].recipe.domains.folds)}
        seen = {name: split.seen for name, split in found.items()}
        resources = _fit_resources("Background models for the folds", plans, seen, seed, runner)
        identity = seed, [plan.identity for plan in plans]
        tasks = {name: (split, resources[name], seed) for name, split in found.items()}
        measured = runner.run("Trials", measure_trials, [p.recipe for p in plans], tasks, identity)
        trials = [each for own in measured.values() for each in own]

        keys, fits = {}, {}
        for plan in plans:
            # A language with few domains of its own needs the others' as much as its own.
            has_enough = len(plan.sources) >= plan.recipe.domains.enough_own
            auxiliary = sorted(each.name for each in plan.companions if has_enough)
            for fold in (*sorted({split.fold for split in found.values()}), None):
                left_out = [split for split in found.values() if split.fold == fold]
                names = {split.name for split in left_out}
                kinds = {domain.kind for split in left_out for domain in split.new}
                # Plans that differ only in their language share a fit.
                keys[plan.name, fold] = key = f"{digest(plan.recipe, fold, auxiliary):x}"
                fits[key] = plan.name, plan.recipe, names, kinds, auxiliary
        fitted = runner.run("Calibrating", _ensembles, trials, fits, identity)
        ensembles = {name: fitted[key] for name, key in keys.items()}
        return CrossValidation(plans, found, resources, trials, ensembles)

    def answered(
        self, plan: ModelPlan, mode: str
    ) -> Iterator[tuple[TrialSet, Mapping[str, Ensemble], Evidence]]:
        """The trials of the plan's own sources, each with ensembles that never saw them."""
        own = {source.name for source in plan.sources}
        for trials in self.trials:
            if trials.mode == mode and trials.domain in own:
                ensembles = self.ensembles[plan.name, self.splits[trials.split].fold]
                yield trials, ensembles, evidence_on(trials, ensembles)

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
        model = Model(Reference.of([]), ensembles, TYPOGRAPHY, resources, pools_known=True)
        return Fit(model, {"cross_validated": figures, "strategies": {}, "evaluations": 0})

    def _validation_scores(self, plan: ModelPlan, mode: str) -> ValidationScores:
        """They leave out the cases that are given no figures, as being unlike the rest."""
        rows, used = [], []
        for trials, ensembles, evidence in self.answered(plan, mode):
            if trials.scenario in (PLAIN, LONG, OWN):
                calibrator, conditions = ensembles[mode].calibrator, evidence.conditions
                is_odd = calibrator.is_out_of_distribution(conditions)
                is_odd |= calibrator.are_apart(conditions)
                used.append(trials)
                names = (
                    np.full(len(is_odd), trials.domain),
                    np.array(calibrator.assumed_kinds(conditions)),
                )
                columns = evidence.log10_lr.astype(np.float16), trials.same, trials.sizes, *names
                rows.append([column[~trials.topical & ~is_odd] for column in columns])
        if len({same for row in rows for same in row[1].tolist()}) < 2:
            raise _too_few(plan.name)
        # Trials come in twos, so an even step would take one class alone.
        kept = slice(None, None, sum(len(row[0]) for row in rows) // _STORED_SCORES // 2 * 2 + 1)
        log10_lr, same, sizes, domains, kinds = (
            np.concatenate(c)[kept] for c in zip(*rows, strict=True)
        )
        sizes[:, 2] = 1  # The known side is pooled.
        groups = np.unique(domains, return_inverse=True)[1].astype(np.int16)
        taken, assumed = np.unique(kinds, return_inverse=True)
        basis = _basis({each.domain: self.splits[each.split].language for each in used}, used)
        found = tuple(taken.tolist()) if taken[-1] else ()
        return ValidationScores(
            log10_lr, same, sizes, groups, basis, found, assumed.astype(np.int16)
        )


def cross_validate(plans: Sequence[ModelPlan], seed: int, runner: Runner) -> list[CrossValidation]:
    """One for each set of plans that can share it."""
    groups: dict[str, list[ModelPlan]] = {}
    for plan in plans:
        groups.setdefault(str((identity_of(plan.all_sources), plan.recipe.domains)), []).append(
            plan
        )
    return [CrossValidation.of(group, seed, runner) for group in groups.values()]


def _basis(languages: Mapping[str, str], sets: Sequence[TrialSet]) -> str:
    """`languages` has that of each domain."""
    language, *others = set(languages.values())
    kinds = sorted({name.removeprefix(f"{each}-") for name, each in languages.items()})
    where = ", ".join(kinds) if len(kinds) <= _NAMED_KINDS else f"{len(kinds)} kinds of text"
    unseen = " and ".join(sorted({"kinds" if each.is_new_kind else "authors" for each in sets}))
    return (
        f"problems in {'several languages' if others else language.title()} "
        f"({where.replace('-', ' ')}), from {unseen} that were left out of the fit"
    )


def _with_kinds(plan: ModelPlan) -> ModelPlan:
    """The recipe's conditions, with a column for each kind of text where there is no cohort."""
    kinds = tuple(sorted({source.kind or source.name for source in plan.all_sources}))
    calibration = {}
    for mode, each in plan.recipe.calibration.items():
        own = kinds if each.conditions.near and mode != ADAPTED else ()
        calibration[mode] = replace(
            each, conditions=replace(each.conditions, kinds=own, by_words=True)
        )
    return replace(plan, recipe=replace(plan.recipe, calibration=calibration))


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
    trials: Sequence[TrialSet],
    name: str,
    recipe: Recipe,
    splits: set[str],
    kinds: set[str],
    auxiliary: list[str],
) -> dict[str, Ensemble]:
    """Without the trials of these splits, and without these kinds wherever they are familiar."""
    sets = [each for each in trials if each.split not in splits and each.kind not in kinds]
    modes = {each.mode for each in sets if each.domain not in auxiliary and each.scenario == PLAIN}
    if not modes >= set(recipe.modes):
        raise _too_few(name)
    return fit_ensembles(recipe, sets, auxiliary)


def _too_few(name: str) -> VerifierError:
    return VerifierError(
        f"{name}: there are too few authors with two works to leave some out and still calibrate. "
        "Give a dozen or more in each collection, or use --recipe default."
    )
