"""Putting what was dropped from a text back where it stood, so that a user can see it."""

import re
from collections.abc import Iterator, Sequence

from verifier.documents.prose import ANCHOR, INDENT, Piece, Prose, count_visible

_MARKS = dict.fromkeys(map(ord, ANCHOR + INDENT))
_UNSEEN = rf"\s{ANCHOR}{INDENT}"
# A citation takes the space before it along, and a note's mark is one word.
_WITHIN_A_LINE = re.compile(r"\s\S|\S+\Z")


def restored(prose: Prose) -> list[Piece]:
    """The prose and its asides in order. The cuts are undone from the last to the first."""
    pieces, asides = [Piece(prose.text)], prose.asides
    for places in filter(None, reversed(prose.places)):
        asides, own = asides[: -len(places)], asides[-len(places) :]
        pieces = [piece for piece in _inserted(pieces, own, places) if piece.text]
    return list(_spaced(pieces))


def _inserted(
    pieces: Sequence[Piece], asides: Sequence[Piece], places: Sequence[int]
) -> Iterator[Piece]:
    waiting, done = list(zip(places, asides, strict=True))[::-1], 0
    for text, kind in pieces:
        start, last = 0, done + count_visible(text)
        while waiting and waiting[-1][0] <= last:
            place, aside = waiting.pop()
            breaks = "" if _WITHIN_A_LINE.match(aside.text) else r"\n{0,2}"
            ahead = re.compile(rf"(?:[{_UNSEEN}]*+[^{_UNSEEN}]){{{place - done}}}+{breaks}")
            end = found.end() if (found := ahead.match(text, start)) else len(text)
            yield from (Piece(text[start:end], kind), aside)
            start, done = end, place
        yield Piece(text[start:], kind)
        done = last
    yield from (aside for _, aside in reversed(waiting))


def _spaced(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Places ignore spaces, so the breaks between paragraphs are evened out."""
    before, is_block = Piece("\n\n"), False
    for text, aside in pieces:
        if is_block and before.text[-1].strip() and text[0] not in " \n":
            text = f"\n\n{text}"
        opens_line = before.text.endswith("\n") or text.startswith("\n\n")
        is_block = aside is not None and opens_line and not _WITHIN_A_LINE.match(text.lstrip("\n"))
        ending = before.text[len(before.text.rstrip("\n")) :]
        if text := re.sub(r"\n(?:[ \t]*+\n)++", "\n\n", ending + text.translate(_MARKS))[
            len(ending) :
        ]:
            yield (before := Piece(text, aside))
