"""Training models and storing them, with their provenance."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from importlib.util import find_spec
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
from verifier.training.data.dataset import Dataset, Source
from verifier.training.data.folds import split_authors
from verifier.training.data.plans import ModelPlan
from verifier.training.fitting import Fit, fit
from verifier.training.parallel.runner import Runner
from verifier.training.summary import write_training_report

_LIBRARIES: tuple[str, ...] = ("pan-verifier", "numpy", "scipy", "scikit-learn")
_LIBRARIES += ("gensim",) if find_spec("gensim") else ()

# A call of the Scorer keeps the profiles of all its texts.
_CASES_AT_ONCE = 500

# Labels tell of more authors than there are. With fewer than this, a corpus may be by a handful,
# and says too little of how far new authors of its genre will lie.
_AUTHORS_FOR_REACH = 100

_Trained = tuple[Fit, GenreProfile | None, dict[str, Any]]


def train_models(plans: Sequence[ModelPlan], models: Path, seed: int, runner: Runner) -> list[Path]:
    """Each plan's bundle folder. Nothing is stored unless every plan succeeds."""
    folders = bundle_folders(models, [plan.language for plan in plans])
    results = runner.spread("Training", _train, {plan.name: (plan, seed) for plan in plans})
    for plan, folder in zip(plans, folders, strict=True):
        fitted, profile, about = results[plan.name]
        store(folder, plan.genre, fitted.model, profile, about)
        if runner.folder:
            write_training_report(runner.folder, plan, fitted)
    return folders


def bundle_folders(models: Path, languages: Sequence[str]) -> list[Path]:
    """Where each language's models will go. A damaged bundle is refused before the work."""
    present = [path.parent.name for path in models.glob(f"*/{MANIFEST}")]
    folders = [models / (choose_folder(each, present) or each) for each in languages]
    ensure_writable(models)
    for folder in folders:
        if (folder / MANIFEST).exists():
            Bundle.open(folder)
    return folders


def libraries() -> dict[str, str]:
    return {name: version(name) for name in _LIBRARIES}


def answer_cases(model: Model, cases: Sequence[Case], adapt: bool) -> Floats:
    """The answers that `run` would give, with these cases as its whole input."""
    texts = CohortTexts("the input", lambda: (text for case in cases for text in case.documents))
    scorer = choose_scorer(model, texts, adapt)[0]
    starts = range(0, len(cases), _CASES_AT_ONCE)
    chunks = (scorer.score(cases[start : start + _CASES_AT_ONCE]).answers for start in starts)
    return np.concatenate([np.empty(0), *chunks])


def _train(runner: Runner, plan: ModelPlan, seed: int) -> _Trained:
    sources = (*plan.sources, *plan.companions)
    try:
        fitted = fit(Dataset.of(sources), plan.recipe, seed, runner)
    except VerifierError as error:
        raise VerifierError(f"{plan.name}: {error}") from error
    about = {
        "recipe": asdict(plan.recipe),
        "seed": seed,
        "corpora": [_provenance(s, fitted.model) for s in sorted(sources, key=lambda s: s.name)],
        "libraries": libraries(),
        "validation": fitted.figures,
    }
    return fitted, None if plan.genre == GENERAL else _genre_profile(plan, seed), about


def _genre_profile(plan: ModelPlan, seed: int) -> GenreProfile | None:
    own = Dataset.of(plan.sources)
    parts = []
    if len(own.authors) >= _AUTHORS_FOR_REACH:
        parts = [[e.case for e in own.only(each).examples] for each in split_authors(own, 3, seed)]
    cases = [example.case for example in own.examples]
    return GenreProfile.of(cases, [part for part in parts if part]) if cases else None


def _provenance(source: Source, model: Model) -> dict[str, Any]:
    """`training_score` flatters. It is there so that a smoke test can notice a fall."""
    facts = {"name": source.name, "fingerprint": source.fingerprint, "texts": len(source.documents)}
    if not source.examples:
        return facts
    answers = answer_cases(model, [example.case for example in source.examples], adapt=False)
    score = final(np.array([example.same for example in source.examples]), answers)
    return facts | {"problems": len(source.examples), "training_score": round(score, 3)}
