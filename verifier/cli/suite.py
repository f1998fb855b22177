"""What the Makefile runs on all ten PAN corpora."""

import json
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

from typer import Exit, Option, Typer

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
    system: Annotated[
        str | None, Option(help="Train only this paper's system: moreau15 or frery14.")
    ] = None,
) -> None:
    """Train the genre models, the papers' systems, the general models and `other`.

    The papers' systems count as genre models. A --recipe other than the default leaves them alone.
    """
    with open_runner(jobs, scheduler, work) as runner:
        from verifier.suite.training import train_suite

        if genres_only + general_only + bool(system) > 1:
            raise VerifierError("Give one of --genres-only, --general-only and --system at most.")
        parts = {"genres": not (general_only or system), "general": not (genres_only or system)}
        bundles = train_suite(pan_data, models, recipe, seed, runner, tell, system, **parts)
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
        from verifier.suite.plan import NO_DOMAINS, SECTIONS, Suite, general_plans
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
                tell(f"{NO_DOMAINS.format(pan_data)}, so the general models are not validated.")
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
    """Run the entrypoint on the training corpora, and fail if a score has fallen.

    The papers' systems answer the corpora of their years, if they are among the models.
    """
    from verifier.model.systems import SYSTEMS, find_systems
    from verifier.suite.catalogue import find_tasks
    from verifier.suite.smoke import TOLERANCE, recorded_score, score, score_without_names

    command = [str(entrypoint.absolute()), *(["-m", str(models)] if models else [])]
    tasks, fallen = find_tasks(pan_data, "training"), []
    show("AUC x c@1 on TRAINING data, which says nothing of accuracy on new authors.")
    for system, folder in {"": models, **find_systems(models)}.items():
        own = [each for each in tasks if not system or each[0].year == SYSTEMS[system]]
        run, rows = [*command, *(["--system", system] if system else [])], {}
        with progress() as update:
            for done, (task, corpus) in enumerate(own):
                update("Answering", done, len(own))
                rows[f"{system} {task.label}".strip()] = (
                    recorded_score(folder, task),
                    score(run, corpus.path, corpus.truth()),
                    score_without_names(run, corpus),
                )
        if not rows:
            continue
        fallen += [name for name, (recorded, now, _) in rows.items() if now < recorded - TOLERANCE]
        _, given, nameless = means = [fmean(column) for column in zip(*rows.values(), strict=True)]
        show()
        header = ["Corpus", "Recorded", "Now", "Without names"]
        show_table(header, [*([name, *row] for name, row in rows.items()), ["Mean", *means]])
        if nameless < given - TOLERANCE:
            fallen.append(f"the mean of {system or 'the default'} without names")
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

    from verifier.model.systems import SYSTEMS, find_systems
    from verifier.ratios.metrics import final
    from verifier.suite.catalogue import find_test_tasks

    verifiers = {"frozen": Verifier(models), "adapted": Verifier(models, adapt=True)}
    verifiers |= {name: Verifier(models, system=name) for name in find_systems(models)}
    rows: list[list[Any]] = []
    for task, corpus in find_test_tasks(pan_data, tell):
        truth, scores = corpus.truth(), {}
        for name, verifier in verifiers.items():
            if SYSTEMS.get(name, task.year) == task.year:
                (result,) = verifier.run(corpus.path, output / name / corpus.name, tell=tell)
                scores[name] = final(np.array(list(truth.values())), aligned(truth, result.path))
        published = task.best_entrant, task.moreau, task.frery
        ours = map(scores.get, ("frozen", "adapted")), map(scores.get, SYSTEMS)
        rows.append([task.label, *ours[0], *published, *ours[1], corpus.name])
    # A paper's system answers only the corpora of its year, and its mean is of those.
    columns = ([row[at] for row in rows if row[at] is not None] for at in range(1, 8))
    means = [fmean(column) if column else None for column in columns]
    header = ["AUC x c@1", "Frozen", "Adapted", "Best entrant", "Moreau", "Fréry"]
    header += [*(f"Our {name}" for name in SYSTEMS), "Folder"]
    show_table(header, [*rows, ["Mean", *means, None]])
