from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import progress, show, tell


@options.with_verifier
def run(
    verifier: Verifier,
    corpus: Annotated[
        Path,
        Option("-i", "--input", envvar="inputDataset", help="A corpus, or a folder of corpora."),
    ],
    output: Annotated[
        Path, Option("-o", "--output", envvar="outputDir", help="The folder for the answers.")
    ],
    adapt: options.Adapt = False,
    system: options.System = None,
    details: Annotated[
        Path | None, Option(help="A CSV file for each problem's route and learners' scores.")
    ] = None,
    jobs: options.Jobs = None,
    pan13: Annotated[
        bool, Option("--pan13", help="Write PAN 2013's format: the id, Y, N or -, and the score.")
    ] = False,
    outsider: Annotated[
        float | None,
        Option(
            help="For attribution: the share of texts by no candidate. With 0, as in PAN 2018, "
            "every text gets a candidate. By default the texts show whether there are any."
        ),
    ] = None,
) -> None:
    """Answer every problem of a PAN corpus: verification, attribution or clustering.

    Exits with 1 if some problems or their texts were unreadable, and with 2 if nothing was done.
    """
    with progress() as update:
        results = verifier.run(
            corpus,
            output,
            details=details,
            jobs=jobs,
            tell=tell,
            progress=update,
            pan13=pan13,
            outsider=outsider,
        )
    for result in results:
        answered = result.problems - len(result.faults)
        show(f"{result.path}: {answered} of {result.problems} problems read")
    if any(result.faults for result in results):
        raise Exit(1)
