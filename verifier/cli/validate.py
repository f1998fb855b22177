import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from verifier.cli import options
from verifier.cli.console import progress, show, show_table, tell
from verifier.cores import available_cores
from verifier.errors import require_extra

if TYPE_CHECKING:
    from verifier.training.workshop import Workshop

_COLUMNS = {"auc": "AUC", "c_at_1": "c@1", "final": "AUC x c@1", "brier": "Brier", "cllr": "Cllr"}


def validate(
    corpus: Annotated[Path, Option("-i", "--input", help="A corpus with its truth file.")],
    folds: options.Folds = 3,
    as_json: options.AsJson = False,
    recipe: options.RecipeName = "default",
    language: options.Language = None,
    genre: options.Genre = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    work: options.Work = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Score a whole recipe on authors that it was not trained on, beside two controls."""
    with open_workshop(jobs, scheduler, work) as workshop:
        from verifier.corpus import open_corpus
        from verifier.training import validation
        from verifier.training.jobs import jobs_for
        from verifier.training.recipe import load_recipe

        planned = jobs_for(
            [open_corpus(corpus, encoding)], load_recipe(recipe), language, genre, tell
        )
        trials = {job.name: validation.outer_folds(job, folds, seed) for job in planned}
        results = validation.validate(trials, seed, workshop)
    if as_json:
        show(json.dumps(results, indent=2))
    else:
        show_validation(results)


@contextmanager
def open_workshop(
    jobs: int | None, scheduler: str | None, work: Path | None
) -> Iterator["Workshop"]:
    require_extra("train", "Training")
    from verifier.training.workers import Workers
    from verifier.training.workshop import Workshop

    with progress(log=True) as update:
        yield Workshop(Workers(jobs or available_cores(), scheduler), work, update)


def show_validation(results: Mapping[str, Any]) -> None:
    def cell(figures: Mapping[str, Any], key: str) -> str:
        low, high = figures["intervals"][key]
        return f"{figures[key]:.3f} ({low:.2f}-{high:.2f})"

    for name, result in results.items():
        show(f"\n{name}: {result['problems']} held-out problems, with 95% intervals\n")
        rows = (
            [system, *(cell(each, key) for key in _COLUMNS)]
            for system, each in result["systems"].items()
        )
        show_table(["System", *_COLUMNS.values()], rows)
