"""Running heads and page numbers, found by what recurs at the edges of pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from verifier.documents.prose import Aside, Piece

_EDGE_ROWS = 3
# A margin's text stands further than this many line spacings from the body.
_APART = 1.4
_LONGEST_HEAD = 200
_LONGEST_COPIED_HEAD = 80
_SHORTEST_PAGE = 15
_HEADING = re.compile(
    r"#\.(?: |$)|(?:chapter|section|part|question|canto|letter|scene|act) #", re.I
)
_PAGE_OF = re.compile(r"(\d{1,4}) ?(?:/|of|van|de|von|sur|από) ?\d{1,4}\W*$")
_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(
    r"\W*(?:(?i:page|pagina|página|seite|σελίδα|p\.) ?)?"
    r"(?:\d{1,4}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:/|of|van|de|von|sur|από) ?\d{1,4})?\W*"
)
# What a browser prints on even a single page: the time and the title, the address and "1/1".
_BROWSER = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4},? \d\d?:\d\d|(?:https?|file)://.* \d+/\d+$")
_END_NUMBER = re.compile(r"^\W*(\d{1,4})\b|\b(\d{1,4})\W*$")


class Line(NamedTuple):
    """`depth` grows down the page, in any unit. `left` and the type's `size` are in the same."""

    text: str
    depth: float
    left: float = 0
    size: float = 0


class _Edge(NamedTuple):
    """A line near the top or the bottom. `row` counts inwards from that side."""

    page: int
    place: int
    top: bool
    row: int
    apart: bool
    text: str

    @property
    def pattern(self) -> tuple[bool, str]:
        return self.top, _NUMBER.sub("#", self.text)

    @property
    def offsets(self) -> set[int]:
        """How far a number at either end of the line is ahead of the page's own."""
        return {int(a or b) - self.page - 1 for a, b in _END_NUMBER.findall(self.text)}


def without_running_heads(pages: Sequence[Sequence[Line]]) -> Iterator[Piece]:
    edges = [edge for number, page in enumerate(pages) for edge in _edges(number, page)]
    patterns = Counter(pattern for pattern, _ in {(edge.pattern, edge.page) for edge in edges})
    offsets = Counter(o for o, _ in {(o, e.page) for e in edges if not e.row for o in e.offsets})
    # Heads may alternate between left and right pages, and skip the first of a chapter.
    often = max(3, len(pages) / 3)

    def is_running(edge: _Edge) -> bool:
        needed = 2 if edge.apart else min(often, max(len(pages), 2))
        numbered = any(offsets[o] >= max(needed, 3) or (edge.apart and not o) for o in edge.offsets)
        return bool(
            patterns[edge.pattern] >= needed
            or (numbered and not edge.row)
            or ((edge.apart or not edge.row) and _PAGE_NUMBER.fullmatch(edge.text))
            or (edge.apart and _BROWSER.match(edge.text))
        )

    running: set[tuple[int, int]] = set()
    reached: Counter[tuple[int, bool]] = Counter()
    for edge in edges:
        # Nothing that lies within the body is a running head, however often it recurs.
        if edge.row <= reached[edge.page, edge.top] and is_running(edge):
            running.add((edge.page, edge.place))
            reached[edge.page, edge.top] = edge.row + 1
    for number, page in enumerate(pages):
        for place, line in enumerate(page):
            yield Piece(f"{line.text}\n", Aside.RUNNING if (number, place) in running else None)


def without_numbered_heads(lines: Sequence[str]) -> Iterator[Piece]:
    """For text copied from pages: a line recurs at even steps, and its number counts up."""
    series: dict[str, list[tuple[int, int]]] = {}
    for place, line in enumerate(lines):
        bare = line.strip(" \t-–—[]|") if len(line) <= _LONGEST_COPIED_HEAD else ""
        if (bare[:1].isdigit() or bare[-1:].isdigit()) and (
            found := _PAGE_OF.search(bare) or _END_NUMBER.search(bare)
        ):
            page = int(found[1] or found[2])
            series.setdefault(_NUMBER.sub("#", line.strip()), []).append((place, page))
    running = set()
    for pattern, found_at in series.items():
        if _is_pagination(found_at) and not _HEADING.match(pattern):
            places = [place for place, _ in found_at]
            running |= {*places, *_companions(lines, places, -1), *_companions(lines, places, 1)}
    for place, line in enumerate(lines) if running else ():
        yield Piece(f"{line}\n", Aside.RUNNING if place in running else None)


def _is_pagination(found_at: Sequence[tuple[int, int]]) -> bool:
    steps = [(b - a, page - before) for (a, before), (b, page) in pairwise(found_at)]
    if len(steps) < 2 or any(pages not in (1, 2) for _, pages in steps):
        return False
    # The last page may be short.
    heights = [lines / pages for lines, pages in steps[: max(len(steps) - 1, 2)]]
    return min(heights) >= _SHORTEST_PAGE and max(heights) < 1.5 * min(heights)


def _companions(lines: Sequence[str], places: list[int], step: int) -> list[int]:
    """A head without a number, which stands next to most of the page numbers."""
    beside = [
        next((n for n in (p + step, p + 2 * step) if 0 <= n < len(lines) and lines[n].strip()), p)
        for p in places
    ]
    text, count = Counter(lines[place] for place in beside).most_common(1)[0]
    is_head = count > len(places) / 2 and len(text) <= _LONGEST_COPIED_HEAD
    return [place for place in beside if is_head and lines[place] == text]


def _edges(number: int, page: Sequence[Line]) -> Iterator[_Edge]:
    rows: dict[int, list[int]] = {}
    for place, line in enumerate(page):
        if line.text.strip():
            rows.setdefault(round(line.depth), []).append(place)
    depths = sorted(rows)
    spacing = median(b - a for a, b in pairwise(depths)) if len(depths) > 1 else 0
    for top, inwards in ((True, depths), (False, depths[::-1])):
        gaps = [abs(b - a) for a, b in pairwise(inwards[: _EDGE_ROWS + 1])]
        for row, depth in enumerate(inwards[:_EDGE_ROWS]):
            apart = any(gap > _APART * spacing for gap in gaps[row : max(row + 1, 2)])
            for place in rows[depth]:
                if len(text := " ".join(page[place].text.split())) <= _LONGEST_HEAD:
                    yield _Edge(number, place, top, row, apart, text)
