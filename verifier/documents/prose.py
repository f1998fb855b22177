"""What every reader gives: pieces of text, each the author's prose or a named kind of aside."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from verifier.support.errors import VerifierError


class UnsupportedError(VerifierError):
    """The file is sound, but of a kind that cannot be read here. In a folder, it is passed over."""


class Aside(StrEnum):
    """What a file holds besides its author's prose."""

    ARMOUR = "PGP armour"
    ATTACHMENTS = "names of attachments"
    CODE = "code blocks"
    COMMENTS = "comments"
    CONTENTS = "tables of contents and references"
    DELETED = "deleted text"
    EDITORIAL = "editorial matter"
    GREETINGS = "greetings"
    GUTENBERG = "Project Gutenberg's header and licence"
    HEADERS = "mail headers"
    HIDDEN = "hidden text"
    NAVIGATION = "menus and page furniture"
    NOTES = "footnotes"
    PICTURES = "numbers of pages that are only pictures"
    QUOTATIONS = "block quotations"
    REPLIES = "quoted replies"
    RUNNING = "running heads and page numbers"
    SIGN_OFFS = "sign-offs and signed names"
    SIGNATURE = "signature block"
    STAMPS = "times and senders' names"
    SYSTEM = "system lines"
    TAGS = "tags"


class Piece(NamedTuple):
    text: str
    aside: Aside | None = None


@dataclass(frozen=True)
class Prose:
    """`dropped` has each kind of aside that was left out, with its number of words.

    `uncut` is the text before the first stage's mail rules, if they took anything.
    """

    text: str
    format: str = "text"
    dropped: tuple[tuple[str, int], ...] = ()
    uncut: "Prose | None" = field(default=None, compare=False, repr=False)

    @property
    def note(self) -> str:
        """What was dropped, in words. Empty if nothing was."""
        return _listed(self.dropped)

    def without(self, pieces: Iterable[Piece]) -> "Prose":
        """The same document, now made of the author's own among `pieces`."""
        kept, dropped = [], Counter(dict(self.dropped))
        for text, aside in pieces:
            if aside is None:
                kept.append(text)
            else:
                dropped[aside.value] += len(text.split())
        return Prose("".join(kept), self.format, tuple((+dropped).items()))


def describe(name: str, kind: str, words: int, dropped: Iterable[tuple[str, int]]) -> str:
    """What was read and what was dropped, in a line."""
    line = f"{name}: {kind}, {counted(words, 'word')}"
    return f"{line}; dropped {note}" if (note := _listed(dropped)) else line


def _listed(dropped: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{kind} ({counted(words, 'word')})" for kind, words in dropped)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
