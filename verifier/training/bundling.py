"""Training models and storing them, with their provenance."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from verifier.answering.routing import Background, choose_reference
from verifier.arrays import Floats
from verifier.errors import VerifierError
from verifier.evaluation.metrics import final
from verifier.files import ensure_writable
from verifier.model.bundle import MANIFEST, Bundle, store
from verifier.model.genre import GenreProfile
from verifier.model.model import GENERAL, Model
from verifier.strategies.batch import Batch, Case
from verifier.training.dataset import Dataset, Source
from verifier.training.fitting import Fit, fit
from verifier.training.jobs import Job
from verifier.training.summary import write_training_report
from verifier.training.workshop import Workshop

_LIBRARIES = ("pan-verifier", "numpy", "scipy", "scikit-learn", "gensim")

_Trained = tuple[Fit, GenreProfile | None, dict[str, Any]]


def train_jobs(jobs: Sequence[Job], models: Path, seed: int, workshop: Workshop) -> list[Path]:
    """Each job's bundle folder. Nothing is stored unless every job succeeds."""
    folders = [models / job.language for job in jobs]
    ensure_writable(models)
    for folder in folders:
        if (folder / MANIFEST).exists():
            Bundle.open(folder)  # A damaged bundle is refused before the work, not after it.
    results = workshop.spread("Training", _train, {job.name: (job, seed) for job in jobs})
    for job, folder in zip(jobs, folders, strict=True):
        fitted, profile, about = results[job.name]
        store(folder, job.genre, fitted.model, profile, about)
        if workshop.folder:
            write_training_report(workshop.folder, job, fitted)
    return folders


def answer_cases(model: Model, cases: Sequence[Case], adapt: bool) -> Floats:
    """The answers that `run` would give, with these cases as its whole input."""
    texts = Background("the input", lambda: (text for case in cases for text in case.documents))
    mode, reference, _ = choose_reference(model, texts, adapt)
    ensemble = model.ensemble(mode)
    words = np.array([case.shorter_side for case in cases])
    return ensemble.answers(ensemble.scores(Batch(cases, reference)), words)


def _train(workshop: Workshop, job: Job, seed: int) -> _Trained:
    # A copy takes its counts with it when it goes.
    job = deepcopy(job)
    sources = (*job.sources, *job.companions)
    try:
        fitted = fit(Dataset.of(sources), job.recipe, seed, workshop)
    except VerifierError as error:
        raise VerifierError(f"{job.name}: {error}") from error
    cases = [example.case for example in Dataset.of(job.sources).examples]
    about = {
        "recipe": asdict(job.recipe),
        "seed": seed,
        "corpora": [_provenance(s, fitted.model) for s in sorted(sources, key=lambda s: s.name)],
        "libraries": {name: version(name) for name in _LIBRARIES},
        "validation": fitted.figures,
    }
    return fitted, GenreProfile.of(cases) if cases and job.genre != GENERAL else None, about


def _provenance(source: Source, model: Model) -> dict[str, Any]:
    """`training_score` flatters. It is there so that a smoke test can notice a fall."""
    facts = {"name": source.name, "fingerprint": source.fingerprint, "texts": len(source.documents)}
    if not source.examples:
        return facts
    answers = answer_cases(model, [example.case for example in source.examples], adapt=False)
    score = final(np.array([example.same for example in source.examples]), answers)
    return facts | {"problems": len(source.examples), "training_score": round(score, 3)}
