"""`cluster`, and its result in words."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import close, progress, show, tell
from verifier.cli.summaries import CAVEAT, paragraphs, show_result
from verifier.tasks.results.clustering import ClusteredText, Clustering


@options.with_verifier
def cluster(
    verifier: Verifier,
    texts: Annotated[
        list[Path],
        Argument(help="Files, folders or tables. Known authors are shown, and change nothing."),
    ],
    authors: Annotated[int | None, Option(help="The number of authors, if you know it.")] = None,
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
    matrix: Annotated[Path | None, Option(help="A CSV file for every pair's log10 LR.")] = None,
    frequencies: options.Frequencies = None,
    figures: options.Figures = None,
) -> None:
    """Say how many hands wrote some texts, and which texts go together."""
    with progress() as update:
        result = verifier.cluster(
            texts,
            authors,
            csv=csv,
            report=report,
            matrix=matrix,
            frequencies=frequencies,
            figures=figures,
            tell=tell,
            progress=update,
        )
    show_result(result, as_json, lambda found: show("\n".join(_in_words(found))))
    own = (warning for text in result.texts for warning in text.warnings)
    close([*result.warnings, *own], csv, report, figures)
    for name, path in (("matrix is", matrix), ("word frequencies are", frequencies)):
        if path:
            tell(f"The {name} in {path}")


def _in_words(result: Clustering) -> Iterator[str]:
    for group in result.groups:
        yield (
            f"Group {group.number}: {len(group.members):,} texts, {group.verdict} "
            f"(stability {group.stability:.2f})"
        )
        yield from (_line(result.texts[place]) for place in group.members)
    grouped = {place for group in result.groups for place in group.members}
    rest = [text for place, text in enumerate(result.texts) if place not in grouped]
    for heading, is_compared in (("Each by itself", True), ("Not compared", False)):
        if own := [text for text in rest if bool(text.point) == is_compared]:
            yield heading
            yield from map(_line, own)
    basis = {"Stability": "How much of a group comes back under noise, from 0 to 1."}
    if result.agreement is not None:
        basis["Authors"] = (
            f"The groups agree with the known authors at a BCubed F of {result.agreement:.2f}, "
            "where 1 is wholly. Those names played no part in the grouping."
        )
    yield f"\n{paragraphs(**basis)}\n\n{CAVEAT}"


def _line(text: ClusteredText) -> str:
    return f"  {text.text}" + ("" if text.author is None else f"  ({text.author})")
