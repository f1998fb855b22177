import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verifier.cli import options
from verifier.cli.console import progress, show, show_table, tell
from verifier.cli.left_out import show_left_out
from verifier.support.cores import available_cores
from verifier.support.encodings import AUTO
from verifier.support.errors import require_extra

if TYPE_CHECKING:
    from verifier.training.parallel.runner import Runner

_COLUMNS = {"auc": "AUC", "c_at_1": "c@1", "final": "AUC x c@1", "brier": "Brier", "cllr": "Cllr"}


def validate(
    inputs: options.TrainingInputs,
    folds: options.Folds = 3,
    as_json: options.AsJson = False,
    recipe: options.RecipeName = "default",
    language: options.Language = None,
    genre: options.Genre = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    work: options.Work = None,
    encoding: options.Encoding = AUTO,
) -> None:
    """Score a whole recipe on authors that it was not trained on, beside two controls.

    The recipes general, style and other leave out each input in turn, or each half of the authors
    of a single one. They take their folds from the recipe.
    """
    with open_runner(jobs, scheduler, work) as runner:
        from verifier.training import validation
        from verifier.training.by_domain.checks import check
        from verifier.training.by_domain.cross_validation import cross_validate
        from verifier.training.data.plans import plan_models
        from verifier.training.recipes.loading import load_recipe

        plans = plan_models(inputs, load_recipe(recipe), language, genre, encoding, tell)
        if by_domain := plans[0].recipe.calibration:
            results = check(cross_validate(plans, seed, runner), seed, runner)
        else:
            hold_outs = {plan.name: validation.outer_folds(plan, folds, seed) for plan in plans}
            results = validation.validate(hold_outs, seed, runner)
    if as_json:
        show(json.dumps(results, indent=2))
    else:
        (show_left_out if by_domain else show_validation)(results)


@contextmanager
def open_runner(jobs: int | None, scheduler: str | None, work: Path | None) -> Iterator["Runner"]:
    require_extra("train", "Training")
    from verifier.training.parallel.runner import Runner
    from verifier.training.parallel.workers import Workers

    with progress(log=True) as update:
        yield Runner(Workers(jobs or available_cores(), scheduler), work, update)


def show_validation(results: Mapping[str, Any]) -> None:
    def cell(figures: Mapping[str, Any], key: str) -> str:
        low, high = figures["intervals"][key]
        return f"{figures[key]:.3f} ({low:.2f}-{high:.2f})"

    for name, result in results.items():
        show(f"\n{name}: {result['problems']} held-out problems, with 95% intervals\n")
        rows = (
            [system, *(cell(each, key) for key in _COLUMNS), each["auc_at_matched_lengths"]]
            for system, each in result["systems"].items()
        )
        show_table(["System", *_COLUMNS.values(), "AUC at matched lengths"], rows)
