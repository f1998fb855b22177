"""What `sections` returns."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from verifier.support.results import Reportable, Validation
from verifier.support.spreadsheets import Rows
from verifier.support.summary import Summary
from verifier.support.verdicts import level
from verifier.tasks.results.segmentation_summary import summary_of

# The words that are weighed together. In fewer than the least, style hardly shows.
WINDOW, LEAST_WINDOW, MOST_WINDOW = 1000, 300, 5000
# The default prior of someone else. It is half of `attribute`'s, since the candidates for a joint
# work mostly come from its title page or its history.
OUTSIDER_OF_PART = 0.1
# The text is not for JSON, and the summary says what the other two do.
_NOT_IN_JSON = ("text", "unsought", "is_as_tested")


@dataclass(frozen=True)
class Section:
    """Characters `start` to `end` of the scored text. `label` names its act or chapter, if any.

    With candidates, `candidates` has the log10 LR of each. `author` is the one to whom the whole
    part is given, and `log10_lr` is theirs. If it is given to nobody, `log10_lr` is the highest.
    `across_log10_lr` is for the windows before and after `start` having one author. It is None
    near the document's ends.
    """

    start: int
    end: int
    log10_lr: float
    verdict: str
    words: int
    author: str | None
    candidates: Mapping[str, float]
    label: str | None = None
    across_log10_lr: float | None = None


@dataclass(frozen=True)
class Segmentation(Reportable):
    """`sections` tile `text`, and each has the evidence of about `window` words around it.

    `changes` are the places where the author seems to change. `parts` are the stretches between
    them, each weighed as a whole. `unsought` says why no change was looked for, if so, and
    `is_as_tested` whether the model and the window are those whose errors were counted.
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
    unsought: str = ""
    is_as_tested: bool = False

    @property
    def summary(self) -> Summary:
        return summary_of(self)

    @property
    def starts(self) -> list[int]:
        """The number of words before each part."""
        return list(accumulate((part.words for part in self.parts[:-1]), initial=0))

    def finding(self, part: Section) -> str:
        """What the evidence says of one of the `parts`."""
        step, strength = level(part.log10_lr), part.verdict.partition(" for ")[0]
        if self.unsought and not part.log10_lr:
            return "not weighed"
        if self.against == "itself" and not self.changes:
            if step < 0:
                return "its halves differ, but too little to show a change"
            return f"its halves: {part.verdict.replace('the same', 'one')}"
        if part.author is not None:
            return f"{strength} for {part.author}" if step > 0 else f"{part.author}, if a candidate"
        if step < 0:
            return (
                f"{strength} for {'another author' if self.against == 'itself' else 'someone else'}"
            )
        if self.against != "candidates":
            author = "the known author" if self.against == "known" else "the author of the rest"
            return f"{strength} for {author}" if step else part.verdict
        first = max(part.candidates, key=part.candidates.__getitem__)
        return f"{first} comes first, but too weakly to be named"

    def opening(self, place: int) -> str:
        """The first few words from a place, by which to find it in the document."""
        words = " ".join(self.text[place : place + 400].split())
        return words if len(words) <= 40 else f"{words[:40].rsplit(' ', 1)[0]} ..."

    def rows(self) -> Rows:
        """A row for each section. `part` rises by one at each change."""
        yield (
            *("start", "end", "part", "log10_lr", "verdict", "author", "words", "opening"),
            *(f"log10_lr {author}" for author in self.parts[0].candidates),
            *("label", "across_log10_lr"),
        )
        for each in self.sections:
            part = 1 + bisect_right(self.changes, each.start)
            yield (
                *(each.start, each.end, part, each.log10_lr, each.verdict, each.author, each.words),
                self.opening(each.start),
                *each.candidates.values(),
                *(each.label, each.across_log10_lr),
            )

    def _json_data(self) -> Any:
        return {k: v for k, v in super()._json_data().items() if k not in _NOT_IN_JSON}
