"""What the type of printed pages shows: paragraphs, indents and footnotes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from statistics import median

from verifier.documents.apparatus.paragraphs import ends_sentence
from verifier.documents.pages import Line, without_running_heads
from verifier.documents.prose import INDENT, SUPERSCRIPTS, Aside, Piece, raised

# Footnotes are usually 10 points to a body of 11 or 12.
_SMALLER = 0.94
# In line spacings: a wider gap parts two paragraphs.
_APART = 1.25
# In the size of the type: a deeper indent is a centred line, or another column.
_INDENTS = (1, 8)
_NOTE = re.compile(rf" ?(?:([\d{SUPERSCRIPTS}]{{1,3}})(?!\d)|[*†‡])")
_CALL = re.compile(rf"(?<=\S) ?([{SUPERSCRIPTS}]+)")


def is_raised(number: Line, line: Line) -> bool:
    return number.size < _SMALLER * line.size and line.depth - number.depth > 0.2 * line.size


def typeset_pieces(pages: Sequence[Sequence[Line]]) -> Iterator[Piece]:
    pages = [list(_mended(page)) for page in pages]
    size = _commonest((round(line.size, 1), line) for page in pages for line in page)
    steps = [b.depth - a.depth for page in pages for a, b in pairwise(page) if b.depth > a.depth]
    spacing = median(steps or [0])
    verdicts, runs_on = without_running_heads(pages), False
    for page in pages:
        body = []
        for line, piece in zip(page, list(islice(verdicts, len(page))), strict=True):
            if piece.aside:
                yield piece
            elif line.text.strip():
                body.append(line)
        first_note = _first_note(body, size, runs_on)
        body, notes = body[:first_note], body[first_note:]
        yield from _paragraphs(body, size, spacing)
        yield from (Piece(f"{line.text}\n", Aside.NOTES) for line in notes)
        runs_on = bool(notes) and not ends_sentence(notes[-1].text.rstrip())


def _mended(page: Sequence[Line]) -> Iterator[Line]:
    """PDFium may end a line before or after a raised number."""
    held: Line | None = None
    for line in page:
        if (
            held
            and line.left > held.left
            and abs(line.depth - held.depth) < 0.7 * max(line.size, held.size)
        ):
            if line.text.strip().isdigit() and is_raised(line, held):
                held = held._replace(text=held.text.rstrip() + raised(line.text))
                continue
            if held.text.strip().isdigit() and is_raised(held, line):
                held = line._replace(text=raised(held.text) + line.text, left=held.left)
                continue
            if held.text.rstrip().endswith((*SUPERSCRIPTS,)):
                space = " " * line.text[:1].isalnum()
                held = held._replace(text=held.text + space + line.text)
                continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _commonest(values: Iterable[tuple[float, Line]]) -> float:
    """The value that most characters have."""
    counts: Counter[float] = Counter()
    for value, line in values:
        counts[value] += len(line.text)
    return counts.most_common(1)[0][0] if counts else 0


def _first_note(lines: Sequence[Line], size: float, runs_on: bool) -> int:
    """Notes end a page. They open with a number, and are small or called from the lines above."""
    small = len(lines)
    while small and lines[small - 1].size < _SMALLER * size:
        small -= 1
    if runs_on and small:
        return small
    called: set[str] = set()
    for place, line in enumerate(lines):
        if (note := _NOTE.match(line.text)) and place:
            is_called = raised(note[1] or "") in called
            is_marked = note[0].strip()[0] in SUPERSCRIPTS
            if (place >= small and (small or is_called)) or (is_called and is_marked):
                return place
        called.update(_CALL.findall(line.text))
    return len(lines)


def _paragraphs(lines: Sequence[Line], size: float, spacing: float) -> Iterator[Piece]:
    lefts = Counter(round(line.left) for line in lines)
    margin = min((left for left, count in lefts.items() if count > 1), default=min(lefts or [0]))
    for above, line in zip([None, *lines], lines, strict=False):
        is_apart = above is not None and (
            line.depth - above.depth > _APART * spacing
            or min(line.size, above.size) < 0.85 * max(line.size, above.size)
        )
        is_indented = _INDENTS[0] * size <= line.left - margin <= _INDENTS[1] * size
        yield Piece("\n" * is_apart + INDENT * is_indented + f"{line.text}\n")
