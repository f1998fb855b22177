"""Training the general models on all domains, and storing them with their provenance."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import Any

from verifier.case.routing import OTHER
from verifier.model.bundle import store
from verifier.model.model import GENERAL, STYLE_ONLY, Model
from verifier.ratios.metrics import score_all
from verifier.ratios.validation_scores import ValidationScores
from verifier.reference.background import BackgroundModel
from verifier.training.bundling import bundle_folders, libraries
from verifier.training.general.designs import ANY_LANGUAGE
from verifier.training.general.domains import Domain
from verifier.training.general.study import Ensembles, Study, fit_backgrounds, fit_ensembles, lead
from verifier.training.parallel.runner import Runner

_TEXTS_A_DOMAIN = 3000


def train_general(
    domains: Sequence[Domain], bundled: Collection[str], models: Path, seed: int, runner: Runner
) -> list[Path]:
    """The folders of the `bundled` languages that have domains, and of the bundle for others."""
    capped = [d.up_to(_TEXTS_A_DOMAIN) for d in sorted(domains, key=lambda domain: domain.name)]
    languages = sorted({domain.language for domain in domains} & set(bundled))
    *folders, other = bundle_folders(models, [*languages, OTHER])
    study = Study.of(domains, bundled, seed, runner)
    own = {each: [domain for domain in capped if domain.language == each] for each in languages}
    backgrounds = fit_backgrounds("Background models", own, seed, runner)
    leaders = {language: lead(study.exercises, language) for language in [*languages, OTHER]}
    fits = {leader: fit_ensembles(study.exercises, leader) for leader in set(leaders.values())}
    for language, folder in zip(languages, folders, strict=True):
        fitted = fits[leaders[language]]
        _store_both(folder, study, language, fitted, backgrounds[language], own[language], seed)
    model = study.model(ANY_LANGUAGE, OTHER, fits[None], None)
    store(other, GENERAL, model, None, _about(model, capped, seed))
    return [*folders, other]


def store_left_out(study: Study, folder: Path, seed: int) -> None:
    """As FOLD/LANGUAGE, the models that saw none of the texts that a split holds out."""
    for name, background in study.backgrounds.items():
        split = study.splits[name]
        bundle = folder / str(split.fold + 1) / split.language
        _store_both(bundle, study, split.language, study.blind[name], background, split.seen, seed)


def _store_both(
    folder: Path,
    study: Study,
    language: str,
    fitted: Ensembles,
    background: BackgroundModel,
    domains: Iterable[Domain],
    seed: int,
) -> None:
    for name in (GENERAL, STYLE_ONLY):
        model = study.model(name, language, fitted, background)
        store(folder, name, model, None, _about(model, domains, seed))


def _about(model: Model, domains: Iterable[Domain], seed: int) -> dict[str, Any]:
    figures = {}
    for mode, ensemble in model.ensembles.items():
        assert isinstance(ensemble.validation, ValidationScores)
        answers = 1 / (1 + 10 ** -ensemble.validation.log10_lr.astype(float))
        measured = score_all(ensemble.validation.same, answers)
        figures[mode] = {key: round(value, 3) for key, value in measured.items()}
    return {
        "recipe": {"name": "domains", "modes": list(model.ensembles)},
        "seed": seed,
        "corpora": [
            {"name": each.name, "fingerprint": each.fingerprint, "texts": each.size}
            for each in domains
        ],
        "libraries": libraries(),
        "validation": {"cross_validated": figures, "strategies": {}, "evaluations": 0},
    }
