"""What was understood of the input before any scoring, and how a user puts it right."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field


@dataclass(frozen=True)
class PreviewedText:
    """A file, a table's row, or one sender's messages in a file, as it would be scored.

    `sender` is how a sender is shown, if `author` is their address. `passages` make up the whole
    text in order, each with the reason for which it was dropped, or None if it is kept.
    """

    name: str
    author: str | None
    sender: str | None
    format: str
    words: int
    dropped: Mapping[str, int]
    passages: tuple[tuple[str, str | None], ...] = field(repr=False)


@dataclass(frozen=True)
class Preview:
    """`layout` says how authors were told. `unread` says what could not be read, and why."""

    texts: tuple[PreviewedText, ...]
    layout: str
    unread: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Corrections:
    """`authors` has the right author under a text's name, as a preview gives it."""

    authors: Mapping[str, str] = field(default_factory=dict)
    left_out: Set[str] = frozenset()
