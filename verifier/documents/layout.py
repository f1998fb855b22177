"""From a format's pieces to prose, with the help of what only the layout shows."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from verifier.documents.apparatus import QUOTATION_RULES
from verifier.documents.plain import unix_lines
from verifier.documents.prose import (
    ANCHOR,
    INDENT,
    Aside,
    Heading,
    HeadingMark,
    Piece,
    Prose,
    count_visible,
)

_MARKS = dict.fromkeys(map(ord, ANCHOR + INDENT))


def laid_out(pieces: Iterable[Piece], kind: str, keep_all: bool) -> Prose:
    """`kind` is the format's name."""
    found = list(pieces)
    prose = Prose("", kind, headings=tuple(_headings(found)))
    if keep_all:
        return replace(prose, text=tidy("".join(piece.text for piece in found).translate(_MARKS)))
    unmarked = [piece for piece in found if not isinstance(piece, HeadingMark)]
    prose = prose.without(_anchored(_without_mere_layout(unmarked)))
    # Indents, and the places of notes and citations, tell which quotations are another's.
    prose = replace(prose, text=tidy(prose.text, indents=True))
    for find in QUOTATION_RULES:
        prose = prose.after(find)
    return replace(prose, text=tidy(prose.text.translate(_MARKS)))


def tidy(text: str, indents: bool = False) -> str:
    """Single spaces and no runs of blank lines. With `indents`, a marked line opens with a tab."""

    def tidied(line: str) -> str:
        words = " ".join(line.replace(INDENT, "").split())
        return f"\t{words}" if indents and words and INDENT in line else words

    lines = map(tidied, unix_lines(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"


def _headings(pieces: list[Piece]) -> Iterator[Heading]:
    marks = [(n, piece.heading) for n, piece in enumerate(pieces) if isinstance(piece, HeadingMark)]
    place, measured = 0, 0
    for (start, heading), (end, _) in pairwise(marks):
        if heading:
            place += count_visible("".join(piece.text for piece in pieces[measured:start]))
            measured = start
            own = (text for text, aside in pieces[start:end] if aside in (None, Aside.HEADINGS))
            if title := " ".join((heading.title or "".join(own)).translate(_MARKS).split()):
                yield Heading(title, heading.level, place)


def _without_mere_layout(pieces: list[Piece]) -> list[Piece]:
    """A document that is mostly "quotation" only uses that style to indent its own text."""
    weights = {Aside.QUOTATIONS: 1, None: -1}
    if sum(len(text.strip()) * weights.get(aside, 0) for text, aside in pieces) <= 0:
        return pieces
    return [Piece(piece.text) if piece.aside == Aside.QUOTATIONS else piece for piece in pieces]


def _anchored(pieces: list[Piece]) -> Iterator[Piece]:
    """With an anchor where a note, a citation or a quotation stood."""
    own = ""
    for aside, group in groupby(pieces, lambda piece: piece.aside):
        text = "".join(piece.text for piece in group)
        # "Smith (2001)" is the subject of a sentence, even if a citation manager wrote it.
        is_narrative = aside == Aside.CITATIONS and text.lstrip()[:1].isalpha()
        if aside is None or is_narrative:
            own += text
            continue
        yield Piece(own.rstrip(" \u00a0") if aside == Aside.CITATIONS else own)
        yield Piece(text.translate(_MARKS), aside)
        # The quotation that a colon led to is gone, and the next paragraph must not pass for it.
        own = ANCHOR * (aside in (Aside.CITATIONS, Aside.NOTES, Aside.QUOTATIONS))
    yield Piece(own)
