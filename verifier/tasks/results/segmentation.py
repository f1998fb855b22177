"""What `sections` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from verifier.support.results import Reportable, Validation
from verifier.support.spreadsheets import Rows


@dataclass(frozen=True)
class Section:
    """Characters `start` to `end` of the scored text.

    With candidates, `candidates` has the log10 LR of each, `log10_lr` is the highest of those, and
    `author` is its candidate, unless the evidence favours nobody. Without, there are none.
    """

    start: int
    end: int
    log10_lr: float
    verdict: str
    words: int
    author: str | None
    candidates: Mapping[str, float]


@dataclass(frozen=True)
class Segmentation(Reportable):
    """`sections` tile `text`, and each has the evidence of about `window` words around it.

    `changes` are the places where the author seems to change. `parts` are the stretches between
    them, each weighed as a whole.
    """

    name: str
    text: str
    against: Literal["known", "candidates", "itself"]
    sections: tuple[Section, ...]
    changes: tuple[int, ...]
    parts: tuple[Section, ...]
    window: int
    validation: Validation | None
    language: str
    genre: str
    warnings: tuple[str, ...]

    def opening(self, place: int) -> str:
        """The first few words from a place, by which to find it in the document."""
        words = " ".join(self.text[place : place + 400].split())
        return words if len(words) <= 40 else f"{words[:40].rsplit(' ', 1)[0]} ..."

    def rows(self) -> Rows:
        """A row for each section. `part` rises by one at each change."""
        yield (
            *("start", "end", "part", "log10_lr", "verdict", "author", "words", "opening"),
            *(f"log10_lr {author}" for author in self.parts[0].candidates),
        )
        for each in self.sections:
            part = 1 + sum(place <= each.start for place in self.changes)
            yield (
                *(each.start, each.end, part, each.log10_lr, each.verdict, each.author, each.words),
                self.opening(each.start),
                *each.candidates.values(),
            )
