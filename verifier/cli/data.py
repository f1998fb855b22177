from pathlib import Path
from typing import Annotated

from typer import Option

from verifier.cli.console import progress, show


def data(
    output: Annotated[Path, Option("-o", "--output", help="The folder to unpack into.")],
    archives: Annotated[
        list[Path] | None, Option("--archive", help="An archive that you already have. Repeatable.")
    ] = None,
    base_url: Annotated[str, Option(help="Zenodo, or a mirror of it.")] = "https://zenodo.org",
) -> None:
    """Download, verify and unpack the PAN 2014 and 2015 corpora."""
    from verifier.suite.download import fetch

    with progress(log=True) as update:
        folders = fetch(output, archives or [], base_url, update)
    for folder in folders:
        show(str(folder))
