"""`sections`, and its result in words."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.compare import swept_in
from verifier.cli.console import close, progress, show, show_table, tell
from verifier.cli.summaries import CAVEAT, SCALE, paragraphs, tested
from verifier.cli.validation import log_ratio
from verifier.support.errors import VerifierError
from verifier.tasks.results.segmentation import Section, Segmentation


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
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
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
            csv=csv,
            report=report,
            tell=tell,
            progress=update,
        )
    if as_json:
        show(json.dumps({k: v for k, v in asdict(result).items() if k != "text"}, indent=2))
    else:
        show_segmentation(result)
    close([*swept_in(known or [], more_known, document), *result.warnings], csv, report)


def show_segmentation(result: Segmentation) -> None:
    count = len(result.changes)
    found = f"The author seems to change {'once' if count == 1 else f'{count} times'}"
    against = {"known": "the known texts", "candidates": "the candidates", "itself": "itself"}
    show(f"{found if count else 'No change of author shows'} in {result.name}.")
    show(f"It was set against {against[result.against]}.\n")
    show_table(
        ("Characters", "Words", "log10 LR", "Evidence", "Opens with"),
        (
            (
                f"{part.start} to {part.end}",
                part.words,
                log_ratio(part.log10_lr),
                _evidence(part),
                result.opening(part.start),
            )
            for part in result.parts
        ),
    )
    show()
    show(paragraphs(Ratios=tested(result.validation), Scale=f"{SCALE} {CAVEAT}"))


def _evidence(part: Section) -> str:
    if part.author:
        return part.verdict.replace("the same author", part.author)
    return part.verdict.replace("different authors", "someone else")
