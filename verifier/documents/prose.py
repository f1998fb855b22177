"""What every reader gives: pieces of text, each the author's prose or a named kind of aside."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate, groupby
from typing import NamedTuple

from verifier.support.errors import VerifierError

# Characters that Unicode leaves to a program's own use. Until a format's pieces have become prose,
# they mark an indented line, and the place of a note or a citation.
INDENT, ANCHOR = "\ufdd0", "\ufdd1"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = str.maketrans("0123456789", SUPERSCRIPTS)
_UNSPACED_WORD = 1.6


class UnsupportedError(VerifierError):
    """The file is sound, but of a kind that cannot be read here. In a folder, it is passed over."""


class Aside(StrEnum):
    """What a file holds besides its author's prose."""

    ANNOTATION = "annotation"
    ARMOUR = "PGP armour"
    ATTACHMENTS = "names of attachments"
    CAPTIONS = "captions"
    CITATIONS = "citations"
    CODE = "code blocks"
    COMMENTS = "comments"
    CONTENTS = "tables of contents and indexes"
    DELETED = "deleted text"
    EDITORIAL = "editorial matter"
    ENTITIES = "entities that another file defines"
    GREETINGS = "greetings"
    GUTENBERG = "Project Gutenberg's header and licence"
    HEADERS = "mail headers"
    HEADINGS = "headings"
    HIDDEN = "hidden text"
    LONG_QUOTATIONS = "long quotations"
    NAVIGATION = "menus and page furniture"
    NOTES = "footnotes"
    PICTURES = "numbers of pages that are only pictures"
    PLACEHOLDERS = "a template's prompts"
    QUOTATIONS = "block quotations"
    REFERENCES = "reference lists"
    REPLIES = "quoted replies"
    RUNNING = "running heads and page numbers"
    SIGN_OFFS = "sign-offs and signed names"
    SIGNATURE = "signature block"
    STAGE = "stage directions"
    STAMPS = "times and senders' names"
    SYSTEM = "system lines"
    TAGS = "tags"
    TITLE = "title page or heading block"


# These often outweigh the words of a message or an edition, and hide no prose.
_NOTATION = (
    *(Aside.ANNOTATION, Aside.TAGS, Aside.HEADERS, Aside.STAMPS, Aside.SYSTEM),
    *(Aside.ATTACHMENTS, Aside.GREETINGS, Aside.SIGN_OFFS),
)


class Piece(NamedTuple):
    text: str
    aside: Aside | None = None


class Heading(NamedTuple):
    """The highest `level` is 1. `place` counts the visible text before it."""

    title: str
    level: int
    place: int = 0


class HeadingMark(Piece):
    """A piece without text, which a format puts before a heading. One without `heading` ends it."""

    heading: Heading | None

    @staticmethod
    def of(heading: Heading | None) -> "HeadingMark":
        mark = HeadingMark("")
        mark.heading = heading
        return mark


# A rule gives the whole text in pieces, or no pieces if it finds nothing.
Rule = Callable[[str], Iterable[Piece]]


@dataclass(frozen=True)
class Prose:
    """`dropped` has each kind of aside that was left out, with its number of words.

    `asides` are the very passages. `places` has, for each cut, how much visible text that cut kept
    before each of its asides.
    `headings` are those that the format marks, whether or not their words are in `text`.
    `uncut` is the text before the first stage's mail rules, if they took anything.
    """

    text: str
    format: str = "text"
    dropped: tuple[tuple[str, int], ...] = ()
    uncut: "Prose | None" = field(default=None, compare=False, repr=False)
    asides: tuple[Piece, ...] = field(default=(), compare=False, repr=False)
    places: tuple[tuple[int, ...], ...] = field(default=(), compare=False, repr=False)
    headings: tuple[Heading, ...] = field(default=(), compare=False, repr=False)

    @property
    def note(self) -> str:
        """What was dropped, in words. Empty if nothing was."""
        return _listed(self.dropped)

    @property
    def loss(self) -> str:
        """If most of the document was dropped, a clause that says how much. Else empty."""
        lost = sum(words for kind, words in self.dropped if kind not in _NOTATION)
        if not lost or lost <= (kept := count_words(self.text)):
            return ""
        return f"it keeps {counted(kept, 'word')}, and loses {self.note}"

    def after(self, rule: Rule) -> "Prose":
        pieces = list(rule(self.text))
        return self.without(pieces) if any(p.aside and p.text for p in pieces) else self

    def without(self, pieces: Iterable[Piece]) -> "Prose":
        """The same document, now made of the author's own among `pieces`."""
        kept, asides, dropped = [], list(self.asides), Counter(dict(self.dropped))
        places, measured = [0], 0
        headings = _moved(self.headings, pieces := list(pieces))
        for aside, group in groupby((p for p in pieces if p.text), lambda piece: piece.aside):
            text = "".join(piece.text for piece in group)
            if aside is None:
                kept.append(text)
            elif words := count_words(text):
                dropped[aside.value] += words
                asides.append(Piece(text, aside))
                places.append(places[-1] + sum(map(count_visible, kept[measured:])))
                measured = len(kept)
        cuts = (*self.places, tuple(places[1:]))
        counts = tuple(dropped.items())
        return Prose("".join(kept), self.format, counts, None, tuple(asides), cuts, headings)


def _moved(headings: tuple[Heading, ...], pieces: list[Piece]) -> tuple[Heading, ...]:
    """To their places once the asides have gone. One within an aside moves to where that was."""
    if not headings:
        return ()
    sizes = [count_visible(piece.text) for piece in pieces]
    own = (0 if piece.aside else size for piece, size in zip(pieces, sizes, strict=True))
    before, after = list(accumulate(sizes, initial=0)), list(accumulate(own, initial=0))

    def moved(place: int) -> int:
        number = min(bisect_right(before, place), len(pieces)) - 1
        return min(after[number] + place - before[number], after[number + 1])

    return tuple(each._replace(place=moved(each.place)) for each in headings)


def count_visible(text: str) -> int:
    """A measure of place that tidying the spaces and marks of a text does not change."""
    return len("".join(text.split())) - text.count(INDENT) - text.count(ANCHOR)


def count_words(text: str) -> int:
    """Roughly, and before there are tokens. Chinese and Japanese have no spaces to count."""
    unspaced = 0 if text.isascii() else len(re.findall("[\u3041-\u9fff]", text))
    return len(text.split()) + int(unspaced / _UNSPACED_WORD)


def raised(text: str) -> str:
    """A superscript number in characters that show it, so that it does not fuse with its word."""
    return text if text.strip("0123456789,–- ") else text.translate(_RAISED)


def describe(name: str, kind: str, words: int, dropped: Iterable[tuple[str, int]]) -> str:
    """What was read and what was dropped, in a line."""
    line = f"{name}: {kind}, {counted(words, 'word')}"
    return f"{line}; dropped {note}" if (note := _listed(dropped)) else line


def _listed(dropped: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{kind} ({counted(words, 'word')})" for kind, words in dropped)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
