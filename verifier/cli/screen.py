"""`screen`, and its result in words."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import close, progress, show, show_table, tell
from verifier.cli.summaries import SCALE, paragraphs, tested
from verifier.cli.validation import log_ratio
from verifier.tasks.results.screening import FLAG_ADVICE, FLAG_RATIO, Screening


@options.with_verifier
def screen(
    verifier: Verifier,
    earlier: Annotated[Path, Argument(help=f"The students' earlier work: {options.COLLECTION}.")],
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
        show_screening(result)
    (tell if as_json else show)(screening_basis(result))
    own = (f"{each.text}: {warning}" for each in result.submissions for warning in each.warnings)
    close([*result.warnings, *own], csv, report)


def show_screening(result: Screening) -> None:
    show_table(
        ("Flag", "Student", "log10 LR", "Classmate most like it", "Submission"),
        (
            (
                "flag" * each.flagged,
                each.author,
                log_ratio(each.log10_lr),
                None
                if each.most_like_log10_lr is None
                else f"{each.most_like} ({log_ratio(each.most_like_log10_lr)})",
                each.text,
            )
            for each in result.submissions
        ),
    )
    show()
    count = len(result.submissions)
    show_table(
        ("--threshold", "Flagged", f"Expected if all {count} are honest", "A classmate's caught"),
        (
            (
                f"{each.ratio:g}{' (in use)' * (each == result.threshold)}",
                each.flagged,
                f"{each.honest:.1f} ({each.honest_share:.1%})",
                None if each.caught_share is None else f"{each.caught_share:.0%}",
            )
            for each in result.thresholds
        ),
    )
    show()


def screening_basis(result: Screening) -> str:
    """Who was left apart, and what the flags mean."""
    lines = [
        f"Not screened: {each.author}{f', {each.text}' if each.text else ''}: {each.reason}.\n"
        for each in result.apart
    ]
    used, count = result.threshold, len(result.submissions)
    flags = (
        f"{used.flagged} of {count}, where the evidence is at least {used.ratio:g} to 1 against "
        f"the student. In an honest class of this size, expect {used.honest:.1f}. {result.basis}"
    )
    return "".join(
        [
            *lines,
            "\n" * bool(lines),
            paragraphs(Flags=flags, Ratios=tested(result.validation), Scale=SCALE),
            "\n",
            FLAG_ADVICE,
        ]
    )
