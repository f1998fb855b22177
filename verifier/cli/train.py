from pathlib import Path
from typing import Annotated

from typer import Option

from verifier.api import training
from verifier.cli import options
from verifier.cli.console import progress, show, tell
from verifier.support.encodings import AUTO


def train(
    corpora: options.TrainingInputs,
    models: Annotated[Path, Option("-o", "--output", help="The folder of bundles to write to.")],
    recipe: options.RecipeName = "default",
    generated: Annotated[
        list[Path] | None,
        Option(
            help="For --recipe machine: a folder of one language model's texts, named after it."
        ),
    ] = None,
    language: options.Language = None,
    genre: Annotated[str | None, Option(help="The name to store the model under.")] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    work: options.Work = None,
    encoding: options.Encoding = AUTO,
) -> None:
    """Train a model, and store it in its language's bundle beside the other genres."""
    with progress(log=True) as update:
        bundles = training.train(
            corpora,
            models,
            recipe=recipe,
            generated=generated or (),
            language=language,
            genre=genre,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            work=work,
            encoding=encoding,
            tell=tell,
            progress=update,
        )
    for bundle in bundles:
        show(str(bundle))
