"""Leaving each kind of text out in turn: background models, trials and ensembles."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from verifier.case.scorer import Evidence
from verifier.model.ensemble import Ensemble
from verifier.model.model import Model
from verifier.ratios.validation_scores import ValidationScores
from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.strategies.kernel import BACKGROUND
from verifier.support.errors import VerifierError
from verifier.text.normalise import TYPOGRAPHY
from verifier.training.general.background import fit_background
from verifier.training.general.combining import evidence_on, fit_ensemble
from verifier.training.general.designs import ANY_LANGUAGE, DESIGNS
from verifier.training.general.domains import FOLDS, Domain, Split, splits
from verifier.training.general.exercises import OWN, PLAIN, Exercise, exercises_of
from verifier.training.parallel.runner import Runner

_TEXTS_A_DOMAIN = 1000
_RECORDED = 4000
_DOMAINS_TO_LEAD = 2 * FOLDS

# By model and mode.
Ensembles = Mapping[str, Mapping[str, Ensemble]]


@dataclass(frozen=True, eq=False)
class Study:
    """`blind[name]` was fitted without the domains that any split of that one's fold holds out."""

    splits: Mapping[str, Split]
    backgrounds: Mapping[str, BackgroundModel]
    exercises: Sequence[Exercise]
    blind: Mapping[str, Ensembles]

    @staticmethod
    def of(
        domains: Sequence[Domain], bundled: Collection[str], seed: int, runner: Runner
    ) -> "Study":
        """Only the `bundled` languages get background models."""
        capped = [domain.up_to(_TEXTS_A_DOMAIN) for domain in domains]
        found = {split.name: split for split in splits(capped)}
        seen = {name: split.seen for name, split in found.items() if split.language in bundled}
        backgrounds = fit_backgrounds("Background models with a kind left out", seen, seed, runner)
        identity = identity_of(capped, seed), sorted(bundled)
        tasks = {name: (split, backgrounds.get(name), seed) for name, split in found.items()}
        done = runner.run("Exercises", _exercises, None, tasks, identity)
        exercises = [each for own in done.values() for each in own]
        leads = {name: (s.fold, lead(exercises, s.language)) for name, s in found.items()}
        others = {
            str((fold, language)): (
                [each for each in exercises if found[each.setting.split].fold != fold],
                language,
            )
            for fold, language in leads.values()
        }
        fitted = runner.run("Combinations", _fitted, None, others, identity)
        return Study(
            found, backgrounds, exercises, {n: fitted[str(key)] for n, key in leads.items()}
        )

    def answered(self, name: str, mode: str) -> Iterator[tuple[Exercise, Ensemble, Evidence]]:
        """Every exercise of one design, with an ensemble that did not learn from it."""
        for exercise in _for_design(self.exercises, name, mode):
            ensemble = self.blind[exercise.setting.split][name][mode]
            yield exercise, ensemble, evidence_on(exercise, ensemble)

    def model(
        self, name: str, language: str, fitted: Ensembles, background: BackgroundModel | None
    ) -> Model:
        """With the records of this language, or of all if it needs no background model."""
        ensembles = {
            mode: replace(ensemble, validation=self._record(name, mode, language))
            for mode, ensemble in fitted[name].items()
        }
        return Model(
            Reference.of([]), ensembles, TYPOGRAPHY, {BACKGROUND: background} if background else {}
        )

    def _record(self, name: str, mode: str, language: str) -> ValidationScores:
        """Of the problems that would get a figure beside them: none that is far from the rest."""
        rows, settings = [], {}
        for exercise, ensemble, evidence in self.answered(name, mode):
            setting = exercise.setting
            is_ours = name == ANY_LANGUAGE or setting.language == language
            if is_ours and setting.twist in (PLAIN, OWN):
                settings[setting.domain] = setting
                kept = ~exercise.topical & ~ensemble.calibrator.is_out_of_distribution(
                    evidence.conditions
                )
                group = np.full(len(kept), list(settings).index(setting.domain), np.int16)
                columns = evidence.log10_lr.astype(np.float32), exercise.same, exercise.sizes, group
                rows.append([column[kept] for column in columns])
        log10_lr, same, sizes, groups = map(np.concatenate, zip(*rows, strict=True))
        # Problems come in twos, so an even step would take one class alone.
        step = len(same) // _RECORDED // 2 * 2 + 1
        kinds = sorted({name.split("-", 1)[-1].replace("-", " ") for name in settings})
        where = ", ".join(kinds) if len(kinds) <= FOLDS else f"{len(kinds)} kinds of text"
        unseen = "kind" if all(each.is_new_kind for each in settings.values()) else "author"
        tongue = "several languages" if name == ANY_LANGUAGE else language.title()
        basis = f"problems in {tongue} ({where}), with each {unseen} left out of the fit in turn"
        return ValidationScores(
            log10_lr[::step], same[::step], sizes[::step], groups[::step], basis
        )


def fit_backgrounds(
    stage: str, domains: Mapping[str, Sequence[Domain]], seed: int, runner: Runner
) -> dict[str, BackgroundModel]:
    identity = {name: identity_of(own, seed) for name, own in domains.items()}
    return runner.run(stage, _background, seed, {n: (own,) for n, own in domains.items()}, identity)


def lead(exercises: Sequence[Exercise], language: str) -> str | None:
    """The language, if it has domains enough for ensembles of its own. The rest share theirs."""
    domains = {each.setting.domain for each in exercises if each.setting.language == language}
    return language if len(domains) >= _DOMAINS_TO_LEAD else None


def fit_ensembles(exercises: Sequence[Exercise], leader: str | None) -> Ensembles:
    def fitted(name: str, mode: str) -> Ensemble:
        own = found = _for_design(exercises, name, mode)
        if leader and name != ANY_LANGUAGE:
            own = [each for each in found if each.setting.language == leader]
        return fit_ensemble(DESIGNS[name][mode], own, [each for each in found if each not in own])

    return {name: {mode: fitted(name, mode) for mode in modes} for name, modes in DESIGNS.items()}


def identity_of(domains: Sequence[Domain], seed: int) -> object:
    return seed, sorted((domain.name, domain.fingerprint) for domain in domains)


def _for_design(exercises: Sequence[Exercise], name: str, mode: str) -> list[Exercise]:
    wanted = DESIGNS[name][mode].conditions
    found = [e for e in exercises if e.setting.mode == mode and wanted in e.conditions]
    if not found:
        raise VerifierError(
            "The general models need two or more kinds of text in one language, each with several "
            "authors of two works."
        )
    return found


def _background(seed: int, domains: Sequence[Domain]) -> BackgroundModel:
    return fit_background(domains, seed)


def _exercises(
    _: None, split: Split, background: BackgroundModel | None, seed: int
) -> list[Exercise]:
    return list(exercises_of(split, background, seed))


def _fitted(_: None, exercises: Sequence[Exercise], leader: str | None) -> Ensembles:
    return fit_ensembles(exercises, leader)
