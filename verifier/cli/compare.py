from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verifier.api.verifier import Verifier
from verifier.cli import options
from verifier.cli.console import close, labelled, progress, show
from verifier.cli.machine import machine_lines
from verifier.cli.summaries import CAVEAT, answer
from verifier.cli.validation import log_ratio, validation_lines
from verifier.support.results import Comparison, Reading

_TEXTS_LISTED = 12


@options.with_verifier
def compare(
    verifier: Verifier,
    texts: Annotated[
        list[Path],
        Argument(
            metavar="UNKNOWN",
            help="The questioned text, or a folder, mailbox or chat by one writer. It comes last.",
        ),
    ],
    known: Annotated[
        list[Path],
        Option("-k", "--known", help="The known author's files, a folder, or COLLECTION::NAME."),
    ],
    as_json: options.AsJson = False,
    report: options.Report = None,
    figures: options.Figures = None,
) -> None:
    """Weigh the evidence that one author wrote the known texts and the questioned one."""
    # `-k a.txt b.txt unknown.txt`, as a wildcard expands, leaves known texts among the arguments.
    *more_known, unknown = texts
    with progress() as update:
        comparison = verifier.compare(
            [*known, *more_known], unknown, report=report, figures=figures, progress=update
        )
    warnings = (*swept_in(known, more_known, unknown), *comparison.warnings)
    comparison = replace(comparison, warnings=warnings)
    show(comparison.json() if as_json else _in_words(comparison))
    close(warnings, None, report, figures)


def swept_in(known: list[Path], more_known: list[Path], unknown: Path) -> Iterator[str]:
    """A wildcard that was meant to name several questioned texts makes all but one known."""
    beside = [path for path in more_known if path.parent == unknown.parent and path != unknown]
    if beside and all(path.is_dir() or path.parent != unknown.parent for path in known):
        yield (
            f"Only the last file, {unknown}, is questioned. Beside it, these count as known: "
            f"{', '.join(path.name for path in beside)}. If they are disputed too, compare each "
            "by itself, or name their folder if one writer wrote them all."
        )


def _sides(texts: tuple[Reading, ...]) -> Iterator[str]:
    """Of many known texts, only the first few are listed, and as many that lost something."""
    *known, questioned = texts
    cut = [text for text in known[_TEXTS_LISTED:] if text.dropped]
    listed = known[:_TEXTS_LISTED] + cut[:_TEXTS_LISTED]
    lines = [_described(text) for text in listed]
    if len(listed) < len(known):
        lines.append(f"and {len(known) - len(listed)} more, which --json lists")
    if len(known) > 1:
        lines.insert(0, f"{len(known)} texts, {sum(text.words for text in known):,} words")
    for number, line in enumerate(lines):
        yield f"{'' if number else 'Known':13}{line}\n"
    yield f"Questioned   {_described(questioned)}\n"


def _described(text: Reading) -> str:
    from verifier.documents.prose import describe

    return describe(text.name, text.format, text.words, text.dropped.items())


def _in_words(comparison: Comparison) -> str:
    kind = f", calibrated as for {comparison.kind}" if comparison.kind else ""
    votes = ", ".join(f"{name} {vote:.2f}" for name, vote in comparison.votes.items())
    return (
        f"{answer(comparison.summary)}\n"
        f"Verdict      {comparison.verdict}\n"
        f"Probability  {comparison.probability:.3f} that the author is the same, at even odds\n"
        f"log10 LR     {log_ratio(comparison.log10_lr)} "
        "(a ratio of 2 is weak, 10 moderate, 100 strong)\n"
        f"{labelled('Votes', [votes])}\n"
        f"Model        {comparison.language}, {comparison.genre}{kind}\n"
        f"{labelled('Validation', _validation(comparison))}\n"
        f"{labelled('Machine', machine_lines(comparison))}\n"
        f"{''.join(_sides(comparison.texts))}"
        f"{CAVEAT}"
    )


def _validation(comparison: Comparison) -> list[str]:
    if comparison.validation:
        return validation_lines(comparison.validation)
    if comparison.cllr is None:
        return ["none: the ratio is unvalidated"]
    return [f"Cllr {comparison.cllr:.2f} on unseen authors of the model's own training corpora"]
