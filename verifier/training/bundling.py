"""Training models and storing them, with their provenance."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib.metadata import version
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from verifier.case.cohort import CohortTexts, choose_scorer
from verifier.corpus.languages import choose_folder
from verifier.model.bundle import MANIFEST, Bundle, store
from verifier.model.genre import GenreProfile
from verifier.model.model import GENERAL, Model
from verifier.ratios.metrics import final
from verifier.strategies.batch import Case
from verifier.support.arrays import Floats
from verifier.support.errors import VerifierError
from verifier.support.files import ensure_writable
from verifier.support.outputs import guard_outputs
from verifier.training.by_domain.cross_validation import CrossValidation, cross_validate
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.folds import split_authors
from verifier.training.data.plans import ModelPlan
from verifier.training.fitting import Fit, fit
from verifier.training.parallel.runner import Runner
from verifier.training.summary import report_path, write_training_report

_LIBRARIES: tuple[str, ...] = ("pan-verifier", "numpy", "scipy", "scikit-learn")
_LIBRARIES += ("gensim",) if find_spec("gensim") else ()

# A call of the Scorer keeps the profiles of all its texts.
_CASES_AT_ONCE = 500

# Labels tell of more authors than there are. With fewer than this, a corpus may be by a handful,
# and says too little of how far new authors of its genre will lie.
_AUTHORS_FOR_REACH = 100


def train_models(plans: Sequence[ModelPlan], models: Path, seed: int, runner: Runner) -> list[Path]:
    """The bundles that the plans' models went into. Nothing is stored unless all succeed."""
    present = [path.parent.name for path in models.glob(f"*/{MANIFEST}")]
    folders = [models / (choose_folder(plan.language, present) or plan.language) for plan in plans]
    # A damaged bundle or a folder that cannot be written is refused before the work.
    ensure_writable(models)
    guard_outputs(runner.folder and report_path(runner.folder, plan) for plan in plans)
    for folder in folders:
        if (folder / MANIFEST).exists():
            Bundle.open(folder)
    fits = fit_plans(plans, seed, runner)
    for plan, folder in zip(plans, folders, strict=True):
        _store(folder, plan, fits[plan.name], seed)
        if runner.folder:
            write_training_report(runner.folder, plan, fits[plan.name])
    return sorted(set(folders))


def fit_plans(plans: Sequence[ModelPlan], seed: int, runner: Runner) -> dict[str, Fit]:
    """Each plan's model, by the plan's name."""
    stacked = {plan.name: (plan, seed) for plan in plans if not plan.recipe.calibration}
    fits = runner.spread("Training", _stacked, stacked) if stacked else {}
    for each in cross_validate([plan for plan in plans if plan.recipe.calibration], seed, runner):
        fits |= each.final_fits(seed, runner)
    return fits


def store_left_out(done: CrossValidation, models: Path, seed: int) -> None:
    """Store as FOLD/LANGUAGE the models that saw none of the texts that a split holds out."""
    for plan, split in product(done.plans, done.splits.values()):
        if plan.language == split.language:
            others = (s for s in done.splits.values() if s.fold != split.fold)
            companions = tuple(d for s in others if s.language != plan.language for d in s.new)
            fitted = done.fit(plan, split.fold, done.resources[split.name])
            seen = replace(plan, sources=split.seen, companions=companions)
            _store(models / str(split.fold + 1) / plan.language, seen, fitted, seed)


def answer_cases(model: Model, cases: Sequence[Case], adapt: bool) -> Floats:
    """The answers that `run` would give, with these cases as its whole input."""
    texts = CohortTexts("the input", lambda: (text for case in cases for text in case.documents))
    scorer = choose_scorer(model, texts, adapt)[0]
    starts = range(0, len(cases), _CASES_AT_ONCE)
    chunks = (scorer.score(cases[start : start + _CASES_AT_ONCE]).answers for start in starts)
    return np.concatenate([np.empty(0), *chunks])


def _stacked(runner: Runner, plan: ModelPlan, seed: int) -> Fit:
    try:
        return fit(Dataset.of(plan.all_sources), plan.recipe, seed, runner)
    except VerifierError as error:
        raise VerifierError(f"{plan.name}: {error}") from error


def _store(folder: Path, plan: ModelPlan, fitted: Fit, seed: int) -> None:
    sources = sorted(plan.all_sources, key=lambda source: source.name)
    about = {
        "recipe": asdict(plan.recipe),
        "seed": seed,
        "corpora": [_provenance(source, fitted.model) for source in sources],
        "libraries": {name: version(name) for name in _LIBRARIES},
        "validation": fitted.figures,
    }
    store(folder, plan.genre, fitted.model, _genre_profile(plan, seed), about)


def _genre_profile(plan: ModelPlan, seed: int) -> GenreProfile | None:
    """The genre is told by the shape of its problems, so a collection gives no profile."""
    if plan.genre == GENERAL or not any(source.examples for source in plan.sources):
        return None
    own = Dataset.of(plan.sources)
    parts = []
    if len(own.authors) >= _AUTHORS_FOR_REACH:
        parts = [[e.case for e in own.only(each).examples] for each in split_authors(own, 3, seed)]
    cases = [example.case for example in own.examples]
    return GenreProfile.of(cases, [part for part in parts if part])


def _provenance(source: Source, model: Model) -> dict[str, Any]:
    """`training_score` flatters. It is there so that a smoke test can notice a fall."""
    facts = {"name": source.name, "fingerprint": source.fingerprint, "texts": source.size}
    if not source.examples:
        return facts
    answers = answer_cases(model, [example.case for example in source.examples], adapt=False)
    score = final(np.array([example.same for example in source.examples]), answers)
    return facts | {"problems": len(source.examples), "training_score": round(score, 3)}
