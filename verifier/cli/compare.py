import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api import Verifier
from verifier.cli import options
from verifier.cli.console import show, tell
from verifier.support.errors import VerifierError
from verifier.support.results import Comparison


def compare(
    texts: Annotated[
        list[Path], Argument(metavar="UNKNOWN", help="The questioned text. It comes last.")
    ],
    known: Annotated[
        list[Path], Option("-k", "--known", help="Files by the known author, or a folder of them.")
    ],
    as_json: options.AsJson = False,
    report: Annotated[Path | None, Option(help="An HTML file for the evidence.")] = None,
    models: options.Models = None,
    language: options.Language = None,
    genre: options.Genre = None,
    adapt: options.Adapt = False,
    reference: options.ReferenceFolder = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Weigh the evidence that one author wrote the known texts and the questioned one."""
    # `-k a.txt b.txt unknown.txt`, as a wildcard expands, leaves known texts among the arguments.
    *more_known, unknown = texts
    if report and report.resolve() in {path.resolve() for path in (*known, *texts)}:
        raise VerifierError(f"The report would overwrite {report}. Choose another name.")
    verifier = Verifier(
        models, language=language, genre=genre, adapt=adapt, reference=reference, encoding=encoding
    )
    comparison = verifier.compare([*known, *more_known], unknown, report=report)
    show(json.dumps(asdict(comparison), indent=2) if as_json else _in_words(comparison))
    for warning in comparison.warnings:
        tell(f"Warning: {warning}")
    if report:
        tell(f"The report is in {report}")


def _in_words(comparison: Comparison) -> str:
    cllr = (
        "unvalidated"
        if comparison.cllr is None
        else f"Cllr {comparison.cllr:.2f} on unseen authors"
    )
    votes = ", ".join(f"{name} {vote:.2f}" for name, vote in comparison.votes.items())
    return (
        f"Verdict      {comparison.verdict}\n"
        f"Probability  {comparison.probability:.3f} that the author is the same, at even odds\n"
        f"log10 LR     {comparison.log10_lr:+.2f} (a ratio of 2 is weak, 10 moderate, 100 strong)\n"
        f"Votes        {votes}\n"
        f"Model        {comparison.language}, {comparison.genre} ({cllr})\n"
        "A score is evidence, not proof."
    )
