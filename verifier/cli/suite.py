"""What the Makefile runs on all ten PAN corpora."""

import json
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import progress, show, show_table, tell
from verifier.cli.evaluate import aligned
from verifier.cli.left_out import show_left_out
from verifier.cli.validate import open_runner, show_validation
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer
from verifier.support.outputs import guard_outputs

app = Typer(help="Work on all the PAN 2014 and 2015 corpora under a folder.", no_args_is_help=True)

PanData = Annotated[
    Path, Option("-i", "--input", envvar="PAN_DATA", help="A folder with the corpora in it.")
]

_DOMAINS = "domains"
_NO_DOMAINS = "{} holds no domains/LANGUAGE-KIND.jsonl"


@app.command()
def train(
    pan_data: PanData,
    models: Annotated[Path, Option("-o", "--output", help="The folder of bundles to refresh.")],
    recipe: options.RecipeName = "default",
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    work: options.Work = None,
    genres_only: Annotated[bool, Option("--genres-only", help="Train no general model.")] = False,
    general_only: Annotated[bool, Option("--general-only", help="Train no genre model.")] = False,
) -> None:
    """Train every genre model, the general models and the bundle for other languages."""
    with open_runner(jobs, scheduler, work) as runner:
        from verifier.suite.plan import Suite, general_plans
        from verifier.training.bundling import train_models

        if genres_only and general_only:
            raise VerifierError("Give --genres-only or --general-only, not both.")
        plans = [] if general_only else list(Suite(pan_data, recipe, tell).plans.values())
        general = [] if genres_only else general_plans(pan_data, tell)
        if not general and general_only:
            raise VerifierError(f"{_NO_DOMAINS.format(pan_data)}.")
        if not general and not genres_only:
            tell(f"{_NO_DOMAINS.format(pan_data)}, so the general models are kept as they are.")
        bundles = train_models(plans + general, models, seed, runner)
    show("\n".join(map(str, bundles)))


@app.command()
def paper(
    name: Annotated[str, Argument(help="moreau15 or frery14.")],
    pan_data: PanData,
    models: Annotated[Path, Option("-o", "--output", help="The folder of bundles to write to.")],
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    work: options.Work = None,
) -> None:
    """Train one paper's system for all the corpora of its year."""
    with open_runner(jobs, scheduler, work) as runner:
        from verifier.suite.plan import paper_plans
        from verifier.training.bundling import train_models

        bundles = train_models(paper_plans(pan_data, name, tell), models, seed, runner)
    show("\n".join(map(str, bundles)))


@app.command()
def validate(
    pan_data: PanData,
    work: Annotated[Path, Option(help="A folder for checkpoints and validation.json.")],
    recipe: options.RecipeName = "default",
    sections: Annotated[
        list[str] | None, Option("--section", help="Only this part, such as corpora. Repeatable.")
    ] = None,
    folds: options.Folds = 3,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Validate on held-out authors, across corpora, and on kinds of text left out."""
    with open_runner(jobs, scheduler, work) as runner:
        from verifier.suite.plan import SECTIONS, Suite, general_plans
        from verifier.training import validation
        from verifier.training.bundling import store_left_out
        from verifier.training.by_domain.checks import check
        from verifier.training.by_domain.cross_validation import cross_validate

        known = (*SECTIONS, _DOMAINS)
        if unknown := set(sections or ()) - set(known):
            raise VerifierError(f"{min(unknown)!r} is not one of: {', '.join(known)}.")
        guard_outputs([work / "validation.json"])
        results = {}
        if on_corpora := [section for section in sections or known if section != _DOMAINS]:
            suite = Suite(pan_data, recipe, tell)
            for section in on_corpora:
                hold_outs = suite.hold_outs(section, folds, seed)
                results[section] = validation.validate(hold_outs, seed, runner)
        if _DOMAINS in (sections or known):
            validations = cross_validate(general_plans(pan_data, tell), seed, runner)
            for each in validations:
                store_left_out(each, work / "left-out", seed)
            if validations:
                results[_DOMAINS] = check(validations, seed, runner)
            else:
                tell(f"{_NO_DOMAINS.format(pan_data)}, so the general models are not validated.")
    with atomic_writer(work / "validation.json") as file:
        json.dump(results, file, indent=1)
    for section, result in results.items():
        show(f"\n# {section}")
        (show_left_out if section == _DOMAINS else show_validation)(result)
    if "corpora" in results:
        show("\n# AUC x c@1 on held-out authors\n")
        _show_overview(results["corpora"])


def _show_overview(results: dict[str, Any]) -> None:
    systems = next(iter(results.values()))["systems"]
    rows = {name: [each["systems"][name]["final"] for each in results.values()] for name in systems}
    show_table(
        ["System", *results, "Mean"], ([name, *row, fmean(row)] for name, row in rows.items())
    )


@app.command()
def smoke(
    pan_data: PanData,
    entrypoint: Annotated[Path, Option(help="The script to run.")] = Path("entrypoint.sh"),
    models: options.Models = None,
) -> None:
    """Run the entrypoint on the training corpora, and fail if a score has fallen."""
    from verifier.suite.catalogue import find_tasks
    from verifier.suite.smoke import TOLERANCE, recorded_score, score, score_without_names

    command = [str(entrypoint.absolute()), *(["-m", str(models)] if models else [])]
    tasks, rows = find_tasks(pan_data, "training"), {}
    with progress() as update:
        for done, (task, corpus) in enumerate(tasks):
            update("Answering", done, len(tasks))
            as_given = score(command, corpus.path, corpus.truth())
            rows[task.label] = (
                recorded_score(models, task),
                as_given,
                score_without_names(command, corpus),
            )
    fallen = [name for name, (recorded, given, _) in rows.items() if given < recorded - TOLERANCE]
    _, given, nameless = means = [fmean(column) for column in zip(*rows.values(), strict=True)]
    show("AUC x c@1 on TRAINING data, which says nothing of accuracy on new authors.\n")
    header = ["Corpus", "Recorded", "Now", "Without names"]
    show_table(header, [*([name, *row] for name, row in rows.items()), ["Mean", *means]])
    if nameless < given - TOLERANCE:
        fallen.append("the mean without names")
    if fallen:
        tell(f"Fell by more than {TOLERANCE}: {', '.join(fallen)}.")
        raise Exit(1)


@app.command()
def evaluate(
    pan_data: PanData,
    output: Annotated[Path, Option("-o", "--output", help="The folder for the answers.")],
    models: options.Models = None,
) -> None:
    """Score whatever test corpora there are, beside the published results."""
    import numpy as np

    from verifier.ratios.metrics import final
    from verifier.suite.catalogue import find_test_tasks

    rows: list[list[Any]] = []
    for task, corpus in find_test_tasks(pan_data, tell):
        truth, scores = corpus.truth(), []
        for mode in ("frozen", "adapted"):
            verifier = Verifier(models, adapt=mode == "adapted")
            (result,) = verifier.run(corpus.path, output / mode / corpus.name, tell=tell)
            scores.append(final(np.array(list(truth.values())), aligned(truth, result.path)))
        rows.append([task.label, *scores, task.best_entrant, task.moreau, task.frery, corpus.name])
    means = [fmean(row[column] for row in rows) for column in range(1, 5)]
    header = ["AUC x c@1", "Frozen", "Adapted", "Best entrant", "Moreau", "Fréry", "Folder"]
    show_table(header, [*rows, ["Mean", *means, None, None]])
