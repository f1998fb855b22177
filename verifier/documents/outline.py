"""A document's acts and scenes, or chapters and sections, and the name of any stretch of it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from verifier.documents.prose import Aside, Heading, Prose
from verifier.documents.typed_headings import typed_headings

_LONGEST_TITLE = 50
# A heading with fewer characters than this before the next one heads nothing of its own.
_LEAST_TEXT = 80


class Division(NamedTuple):
    """It starts at a character of the prose. `titles` are those that hold there, highest first."""

    start: int
    titles: tuple[str, ...]
    is_main: bool


@dataclass(frozen=True)
class Outline:
    """The two highest levels of a document's headings. A level needs two or more."""

    divisions: tuple[Division, ...]
    length: int

    @staticmethod
    def of(prose: Prose) -> "Outline":
        headings = _recurring(list(_marked(prose))) or _recurring(list(_typed(prose)))
        divisions: list[Division] = []
        above: tuple[str, ...] = ()
        top = min((heading.level for heading in headings), default=0)
        for number, heading in enumerate(headings):
            title, last = _shortened(heading.title), headings[number - 1]
            if heading.level == top:
                above = (title,)
                divisions.append(Division(heading.place, above, True))
            elif number and last.level == top and _heads_nothing(last, heading.place):
                divisions[-1] = Division(last.place, (*above, title), True)
            else:
                divisions.append(Division(heading.place, (*above, title), False))
        return Outline(tuple(divisions), len(prose.text))

    def at(self, place: int) -> str | None:
        """Such as "Act II, Scene 3"."""
        number = self._number(place)
        return ", ".join(self.divisions[number].titles) if number >= 0 else None

    def label(self, start: int, end: int) -> str | None:
        """Such as "Act II to Act IV", or "within Act I, Scene 2 to Act III"."""
        first, last = self._number(start), self._number(end - 1)
        if last < 0:
            return None
        # A title page, or a list of characters, is no reason to say that Act I is not whole.
        if first < 0 and self.divisions[0].start < (end - start) / 10:
            first, start = 0, self.divisions[0].start
        closing = self._name(last, last + 1, end)
        if first < 0:
            return f"the start to {closing}"
        opening = self._name(first, first, start)
        if first == last and "within" in (opening.split()[0], closing.split()[0]):
            return f"part of {self.at(start)}"
        is_one = first == last or not any(d.is_main for d in self.divisions[first + 1 : last + 1])
        if first == last or (is_one and opening == closing):
            return max(opening, closing, key=len)
        if is_one:
            opening, closing = (
                self._name(first, first, start, 2),
                self._name(last, last + 1, end, 2),
            )
        return f"{opening} to {closing}"

    def _number(self, place: int) -> int:
        return bisect_right(self.divisions, place, key=lambda division: division.start) - 1

    def _name(self, number: int, border: int, place: int, least: int = 1) -> str:
        """Of a division, at a place that may be where the division numbered `border` starts."""
        ending = Division(self.length, (), True)
        at = self.divisions[border] if border < len(self.divisions) else ending
        titles = self.divisions[number].titles
        if place != at.start:
            return f"within {', '.join(titles)}"
        return ", ".join(titles[:least] if at.is_main else titles)


def _marked(prose: Prose) -> Iterator[Heading]:
    """With their places in characters."""
    words, seen, start = re.finditer(r"\S+", prose.text), 0, 0
    counted = 0
    for heading in prose.headings:
        while counted <= heading.place and (word := next(words, None)):
            seen, start = counted, word.start()
            counted += len(word[0])
        if counted > heading.place:
            yield heading._replace(place=start + heading.place - seen)


def _typed(prose: Prose) -> Iterator[Heading]:
    """The first heading may have gone with the title page."""
    for text, aside in prose.asides:
        if aside == Aside.TITLE:
            yield from (heading._replace(place=0) for heading in typed_headings(text))
    yield from typed_headings(prose.text)


def _recurring(headings: Sequence[Heading]) -> list[Heading]:
    """Of a run with no text between, as in a table of contents, only the last may head some."""
    kept: list[Heading] = []
    for heading in headings:
        while kept and kept[-1].level >= heading.level and _heads_nothing(kept[-1], heading.place):
            kept.pop()
        kept.append(heading)
    counts = Counter(heading.level for heading in kept)
    levels = sorted(level for level, count in counts.items() if count > 1)[:2]
    return [heading for heading in kept if heading.level in levels]


def _heads_nothing(heading: Heading, end: int) -> bool:
    return end - heading.place < len(heading.title) + _LEAST_TEXT


def _shortened(title: str) -> str:
    bare = title.rstrip(".,:; ") or title
    return bare if len(bare) <= _LONGEST_TITLE else f"{bare[:_LONGEST_TITLE].rsplit(' ', 1)[0]} ..."
