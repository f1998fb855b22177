"""What the reports of `attribute`, `screen` and `sections` share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from verifier.casework.workings import Workings
from verifier.report.page import Settings, write_page

# As many as the style sheet has.
_HUES = 10


class Key(NamedTuple):
    """How a candidate is drawn. A printer without colour still shows the letters."""

    letters: str
    hue: int


def write_case(
    path: Path, template: str, workings: Workings[Any], settings: Settings, **content: Any
) -> None:
    read = {heading: collection.texts for heading, collection in workings.read.items()}
    write_page(
        path,
        template,
        workings.route,
        settings,
        workings.command,
        read,
        result=workings.result,
        population=workings.population,
        **content,
    )


def keys_of(authors: Iterable[str]) -> dict[str, Key]:
    return {author: Key(_letters(n), n % _HUES) for n, author in enumerate(authors)}


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)
