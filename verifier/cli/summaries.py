"""What the tasks' summaries have in common."""

import textwrap
from collections.abc import Callable
from typing import TypeVar

from verifier.cli.console import WIDTH, labelled, show, tell
from verifier.cli.validation import validation_lines
from verifier.support.results import Reportable, Validation
from verifier.support.summary import Summary

R = TypeVar("R", bound=Reportable)

SCALE = "A log10 LR of 0.3 is weak support, 1 moderate and 2 strong. Below 0, it is against."
CAVEAT = "A score is evidence, not proof."


def answer(summary: Summary) -> str:
    """What every task prints first. It ends with an empty line, before the details."""
    wrap = textwrap.TextWrapper(WIDTH, "  ", "  ", break_long_words=False, break_on_hyphens=False)
    parts = (f"{heading}\n{wrap.fill(text)}\n" for heading, text in summary.parts)
    return "\n".join([f"{summary.headline}.\n", *parts])


def show_result(result: R, as_json: bool, details: Callable[[R], None], basis: str = "") -> None:
    """The answer, the details and their basis. Beside JSON, the words go to standard error."""
    say = tell if as_json else show
    say(answer(result.summary))
    if as_json:
        show(result.json())
    else:
        details(result)
    if basis:
        say(basis)


def tested(validation: Validation | None) -> str:
    return f"{'; '.join(validation_lines(validation))}." if validation else "Unvalidated."


def paragraphs(**texts: str) -> str:
    return "\n".join(labelled(label, [text]) for label, text in texts.items())
