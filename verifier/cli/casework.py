"""`attribute`, `screen` and `sections`."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options, summaries
from verifier.cli.compare import swept_in
from verifier.cli.console import close, progress, show, tell
from verifier.support.errors import VerifierError
from verifier.tasks.results import FLAG_RATIO, OUTSIDER

_COLLECTION = "a folder an author, Author_Title files, or a table"


@options.with_verifier
def attribute(
    verifier: Verifier,
    candidates: Annotated[Path, Argument(help=f"The candidates' texts: {_COLLECTION}.")],
    questioned: Annotated[list[Path], Argument(help="Files, folders or tables to attribute.")],
    prior: Annotated[
        list[str] | None,
        Option(metavar="NAME=WEIGHT", help="A candidate's prior weight. The others have 1 each."),
    ] = None,
    outsider: Annotated[
        float, Option(help="The prior probability of someone else. 0 rules that out.")
    ] = OUTSIDER,
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
) -> None:
    """Rank the candidates for each questioned text, and name one if the evidence is clear."""
    weights = dict(map(_weight, prior or ()))
    with progress() as update:
        result = verifier.attribute(
            candidates,
            questioned,
            prior=weights,
            outsider=outsider,
            csv=csv,
            report=report,
            tell=tell,
            progress=update,
        )
    if as_json:
        show(json.dumps([asdict(text) for text in result.texts], indent=2))
    else:
        summaries.show_attribution(result)
    (tell if as_json else show)(summaries.attribution_basis(result))
    own = (f"{text.text}: {warning}" for text in result.texts for warning in text.warnings)
    close([*result.warnings, *own], csv, report)


@options.with_verifier
def screen(
    verifier: Verifier,
    earlier: Annotated[Path, Argument(help=f"The students' earlier work: {_COLLECTION}.")],
    new: Annotated[Path, Argument(help="Their new submissions, under the same names.")],
    threshold: Annotated[
        float, Option(metavar="RATIO", help="Flag where the evidence against is this many to 1.")
    ] = FLAG_RATIO,
    as_json: options.AsJson = False,
    csv: options.Csv = None,
    report: options.Report = None,
) -> None:
    """List a class's submissions, least like their student's earlier work first."""
    with progress() as update:
        result = verifier.screen(
            earlier, new, threshold=threshold, csv=csv, report=report, tell=tell, progress=update
        )
    if as_json:
        show(json.dumps([asdict(each) for each in result.submissions], indent=2))
    else:
        summaries.show_screening(result)
    (tell if as_json else show)(summaries.screening_basis(result))
    own = (f"{each.text}: {warning}" for each in result.submissions for warning in each.warnings)
    close([*result.warnings, *own], csv, report)


@options.with_verifier
def sections(
    verifier: Verifier,
    texts: Annotated[list[Path], Argument(metavar="DOCUMENT", help="The document. It comes last.")],
    known: Annotated[
        list[Path] | None,
        Option("-k", "--known", help="Files by the known author, or a folder of them."),
    ] = None,
    candidates: Annotated[
        Path | None, Option(help=f"The candidates' texts: {_COLLECTION}.")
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
        summaries.show_segmentation(result)
    close([*swept_in(known or [], more_known, document), *result.warnings], csv, report)


def _weight(given: str) -> tuple[str, float]:
    name, equals, weight = given.rpartition("=")
    with suppress(ValueError):
        if equals:
            return name.strip(), float(weight)
    raise VerifierError(
        f"--prior takes a name and a weight, such as Madison=2, not '{given}'. "
        "--outsider sets the prior of someone else."
    )
