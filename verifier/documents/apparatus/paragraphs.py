"""The paragraphs of a text, whether each is one line or was wrapped to the width of a page."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from verifier.documents.prose import SUPERSCRIPTS, Aside, Piece, count_words

Span = tuple[int, int]

CLOSING_MARKS = "\"'”’»«“」』)]"
# Few pages hold a longer line, and few paragraphs are shorter.
_WIDEST = 130
# In proportional type, the full lines of a page differ by about this much in characters.
_FULL = 0.8
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_ITEM = re.compile(rf"\s*(?:\[\^?\d{{1,3}}\]:? |[{SUPERSCRIPTS}•]|\d{{1,3}}[.)]?\s+[^\sa-z])")


class Paragraph(NamedTuple):
    """`text` is single-spaced. `start` and `end` are its place in the whole."""

    start: int
    end: int
    text: str

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def words(self) -> int:
        return count_words(self.text)


def lines_of(text: str) -> list[Paragraph]:
    """Those that are not blank, with their indentation."""
    return [Paragraph(*line.span(), line[0].rstrip()) for line in _LINE.finditer(text)]


# Most rules find nothing, and leave the same text to the next.
@lru_cache(1)
def paragraphs_of(text: str) -> tuple[Paragraph, ...]:
    lines = lines_of(text)
    if not lines:
        return ()
    width = sorted(len(line.text) for line in lines)[len(lines) * 9 // 10]
    pairs = list(pairwise(lines))
    full = [(a, b) for a, b in pairs if _is_full(a, b, width) and not ends_sentence(a.text)]
    is_wrapped = width <= _WIDEST and len(full) >= max(2, len(lines) / 8)
    # A double-spaced page is often saved with a blank line after every line.
    is_double = sum(text.count("\n", a.end, b.start) > 1 for a, b in full) > len(full) / 2

    def runs_on(line: Paragraph, after: Paragraph) -> bool:
        is_open, is_lower = not ends_sentence(line.text), after.text.lstrip()[0].islower()
        if text.count("\n", line.end, after.start) > 1 + (is_double and is_open):
            return False
        if not is_wrapped or (not is_open and _ITEM.match(after.text)):
            return False
        return _is_full(line, after, width) or (is_open and is_lower)

    breaks = [(a.end, b.start) for a, b in pairs if not runs_on(a, b)]
    starts = [lines[0].start, *(start for _, start in breaks)]
    ends = [*(end for end, _ in breaks), lines[-1].end]
    spans = zip(starts, ends, strict=True)
    return tuple(Paragraph(a, b, " ".join(text[a:b].split())) for a, b in spans)


def _is_full(line: Paragraph, after: Paragraph, width: int) -> bool:
    """Would the next line's first word not have fitted on this one?"""
    return len(line.text) + min(len(after.text.split(None, 1)[0]), width // 5) >= _FULL * width


def ends_sentence(text: str) -> bool:
    return text.rstrip(CLOSING_MARKS + SUPERSCRIPTS).endswith((*".!?…。！？",))


def heading_of(paragraph: Paragraph) -> str:
    """Its words in lower case, without a section's number or ornaments. Empty if it is long."""
    if len(paragraph.text) > 60:
        return ""
    bare = paragraph.text.lower().strip(" #*_=-–—:：.0123456789)【】[]<>〈〉■●")
    number, _, rest = bare.partition(". ")
    return rest if rest and not number.strip("ivx") else bare


def cut(text: str, spans: Iterable[Span], aside: Aside) -> Iterator[Piece]:
    """The text with these spans set aside. They may overlap, and come in any order."""
    done = 0
    for start, end in sorted(spans):
        if end > done:
            yield Piece(text[done:start])
            yield Piece(text[max(start, done) : end], aside)
            done = end
    if done:
        yield Piece(text[done:])


def with_space_before(text: str, span: Span) -> Span:
    """So that no gap opens before a full stop. A paragraph's break is no such space."""
    start, end = span
    if text[end : end + 1].isalnum():
        return span
    before = text[max(start - 40, 0) : start]
    space = before[len(before.rstrip()) :]
    return span if space.count("\n") > 1 else (start - len(space), end)
