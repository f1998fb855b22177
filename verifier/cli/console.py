"""Printing: results to standard output, everything else to standard error."""

import math
import re
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from verifier.support.progress import Progress, silent

_WIDEST = 44
_SECONDS_BETWEEN_STATUSES = 10
_SECONDS_BETWEEN_DRAWINGS = 0.1
# Prose is wrapped to fit the narrowest usual terminal.
WIDTH = 80
_LABEL_WIDTH = 13


def show(text: str = "") -> None:
    sys.stdout.write(f"{_printable(text)}\n")


def show_text(text: str) -> None:
    """A user's text: character for character, unless a terminal would obey its control codes."""
    if sys.stdout.isatty():
        text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda c: _printable(c[0]), text)
    sys.stdout.write(text)


def tell(message: str) -> None:
    sys.stderr.write(f"{_printable(message)}\n")


def close(
    warnings: Iterable[str], csv: Path | None, report: Path | None, figures: Path | None = None
) -> None:
    """A task's last words."""
    for warning in warnings:
        tell(f"Warning: {warning}")
    for name, path in (("table is", csv), ("report is", report), ("figures are", figures)):
        if path:
            tell(f"The {name} in {path}")


def labelled(label: str, paragraphs: Iterable[str]) -> str:
    """A label, with wrapped paragraphs in a column beside it."""
    wrap = textwrap.TextWrapper(
        WIDTH - _LABEL_WIDTH, break_long_words=False, break_on_hyphens=False
    ).wrap
    lines = (line for each in paragraphs for line in wrap(each))
    return f"{label:{_LABEL_WIDTH}}" + f"\n{'':{_LABEL_WIDTH}}".join(lines)


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned for a terminal, and valid Markdown. One long cell does not widen every row."""
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [min(max(map(len, column)), _WIDEST) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        show(
            f"| {' | '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))} |"
        )


@contextmanager
def progress(log: bool = False) -> Iterator[Progress]:
    """Bars on a terminal. Elsewhere, a line a step if `log`, for work that takes minutes.

    A stage may end with "; " and a status, such as a search's fitness. Its bar goes once full.
    """
    if not sys.stderr.isatty():
        yield _log_of_steps() if log else silent
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
    counts = (bars.MofNCompleteColumn(), bars.TimeElapsedColumn())
    # A process with a thread that redraws cannot safely fork, and casework forks for its cores.
    with bars.Progress(
        *columns, *counts, console=Console(stderr=True), transient=True, auto_refresh=log
    ) as display:
        tasks: dict[str, bars.TaskID] = {}
        drawn = -math.inf

        def update(stage: str, done: int, total: int) -> None:
            nonlocal drawn
            name, has_status, _ = stage.partition("; ")
            if is_new := name not in tasks:
                tasks[name] = display.add_task("")
            display.update(tasks[name], description=_printable(stage), completed=done, total=total)
            if has_status and done == total:
                display.remove_task(tasks.pop(name))
            is_due = time.monotonic() - drawn >= _SECONDS_BETWEEN_DRAWINGS
            if not log and (is_new or is_due or done == total):
                display.refresh()
                drawn = time.monotonic()

        yield update


def _log_of_steps() -> Progress:
    last = -math.inf

    def log(stage: str, done: int, total: int) -> None:
        nonlocal last
        if "; " not in stage:
            tell(f"{stage}: {done} of {total}")
        elif time.monotonic() - last >= _SECONDS_BETWEEN_STATUSES:
            last = time.monotonic()
            tell(stage)

    return log


def _cell(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)


def _printable(text: str) -> str:
    """Control characters in a file's name must not drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
