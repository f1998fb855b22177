"""`screen`, and its result in words."""

from itertools import compress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import close, labelled, progress, show, show_table, tell
from verifier.cli.summaries import CAVEAT, SCALE, paragraphs, show_result, tested
from verifier.cli.validation import log_ratio
from verifier.tasks.results.screening import FLAG_RATIO, ChangedHabit, Screening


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
    figures: options.Figures = None,
) -> None:
    """Flag a class's submissions that another person or a language model may have written."""
    with progress() as update:
        result = verifier.screen(
            earlier,
            new,
            threshold=threshold,
            csv=csv,
            report=report,
            figures=figures,
            tell=tell,
            progress=update,
        )
    show_result(result, as_json, show_screening, screening_basis(result))
    own = (f"{each.text}: {warning}" for each in result.submissions for warning in each.warnings)
    close([*result.warnings, *own], csv, report, figures)


def show_screening(result: Screening) -> None:
    for each in result.flagged_first:
        if each.flagged:
            show(f"{each.author}, {each.text}\n{labelled('  Flag', [each.why])}")
            for habit in each.habits:
                show(_changed(habit))
            show()
    headings = "Flagged for", "Student", "log10 LR", "Model's log10 LR", "Classmate", "Submission"
    rows = [
        (
            " and ".join(each.flagged_for),
            each.author,
            log_ratio(each.log10_lr),
            None if each.machine_log10_lr is None else log_ratio(each.machine_log10_lr),
            each.most_like and f"{each.most_like} ({log_ratio(each.most_like_log10_lr or 0)})",
            each.text,
        )
        for each in result.flagged_first
    ]
    is_filled = [any(column) for column in zip(*rows, strict=True)]
    show_table([*compress(headings, is_filled)], ([*compress(row, is_filled)] for row in rows))
    show()
    expected = f"Expected if all {len(result.submissions)} are honest"
    show_table(
        ("--threshold", "Flagged", "Person", "Model", expected, "A classmate's caught"),
        (
            (
                f"{each.ratio:g}{' (in use)' * (each == result.threshold)}",
                each.flagged,
                each.flagged_for_person,
                each.flagged_for_machine if result.machine_validation else None,
                f"{each.honest:.1f} ({each.honest_share:.1%})",
                None if each.caught_share is None else f"{each.caught_share:.0%}",
            )
            for each in result.thresholds
        ),
    )
    show()


def _changed(habit: ChangedHabit) -> str:
    sides = (("earlier", habit.earlier.line), ("now", habit.new.line))
    lines = [f"{side}: {line[0]}[{line[1]}]{line[2]}" for side, line in sides if line]
    # A student's text could otherwise send codes to the terminal.
    printable = ("".join(filter(str.isprintable, each)) for each in (habit.in_words, *lines))
    return labelled("  Habit", printable)


def screening_basis(result: Screening) -> str:
    """Who was left apart, and what the flags rest on."""
    lines = [
        f"Not screened: {each.author}{f', {each.text}' if each.text else ''}: {each.reason}.\n"
        for each in result.apart
    ]
    validation = result.machine_validation
    models = [f"{validation.misses} {validation.errors} {validation.limits}"] if validation else []
    models += [
        f"A language model was not weighed for {count:,} of them. {reason}"
        for reason, count in result.machine_reasons.items()
    ]
    parts = paragraphs(
        Flags=result.basis, Models=" ".join(models), Ratios=tested(result.validation), Scale=SCALE
    )
    return "".join([*lines, "\n" * bool(lines), parts, "\n", CAVEAT])
