"""`sections`, and its result in words."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.compare import swept_in
from verifier.cli.console import close, progress, show, show_table, tell
from verifier.cli.summaries import CAVEAT, SCALE, paragraphs, show_result
from verifier.cli.validation import log_ratio
from verifier.support.errors import VerifierError
from verifier.tasks.results.segmentation import (
    LEAST_WINDOW,
    MOST_WINDOW,
    OUTSIDER_OF_PART,
    WINDOW,
    Segmentation,
)


@options.with_verifier
def sections(
    verifier: Verifier,
    texts: Annotated[list[Path], Argument(metavar="DOCUMENT", help="The document. It comes last.")],
    known: Annotated[
        list[Path] | None,
        Option("-k", "--known", help="Files by the known author, or a folder of them."),
    ] = None,
    candidates: Annotated[
        Path | None, Option(help=f"The candidates' texts: {options.COLLECTION}.")
    ] = None,
    window: Annotated[
        int,
        Option(
            metavar="WORDS",
            help=f"The words that are weighed together, {LEAST_WINDOW} to {MOST_WINDOW}. "
            "Fewer show shorter parts, and less surely.",
        ),
    ] = WINDOW,
    outsider: Annotated[
        float, Option(help="The prior probability that a part is by no candidate. It may be 0.")
    ] = OUTSIDER_OF_PART,
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
    figures: options.Figures = None,
) -> None:
    """Follow the evidence along a document, and mark where its author seems to change.

    Each section is set against the known texts, or the candidates, or the rest of the document.
    """
    *more_known, document = texts
    if more_known and not known:
        raise VerifierError("Give one document. Known texts go after -k, and before the document.")
    with progress() as update:
        result = verifier.sections(
            document,
            known=[*known, *more_known] if known else None,
            candidates=candidates,
            window=window,
            outsider=outsider,
            csv=csv,
            report=report,
            figures=figures,
            tell=tell,
            progress=update,
        )
    show_result(result, as_json, show_segmentation)
    close([*swept_in(known or [], more_known, document), *result.warnings], csv, report, figures)


def show_segmentation(result: Segmentation) -> None:
    has_labels = any(part.label for part in result.parts)
    show_table(
        ("Characters", "Words", "log10 LR", "Evidence", "Where" if has_labels else "Opens with"),
        (
            (
                f"{part.start} to {part.end}",
                part.words,
                log_ratio(part.log10_lr),
                result.finding(part),
                part.label or result.opening(part.start),
            )
            for part in result.parts
        ),
    )
    show()
    against = {"known": "the known texts", "candidates": "the candidates", "itself": "itself"}
    how = f"Set against {against[result.against]}, {result.window:,} words at a time."
    show(paragraphs(Document=result.name, Method=how, Scale=SCALE))
    show(CAVEAT)
