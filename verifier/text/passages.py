"""Passages that two texts have in common, whatever their case, spacing and punctuation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.document import SHINGLE_WORDS, shingle
from verifier.text.length import word_count
from verifier.text.tokens import Tokens, tokenise

# Set phrases, titles and an author's own formulas are shorter. A copied sentence seldom is.
PASSAGE_WORDS = 15
# A word that was changed, or split at a line's end, does not end a passage.
_GAP_WORDS = 3

_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u2060\ud800-\udfff]")
_CLOSING_MARKS = re.compile(r"[^\w\s]*")


@dataclass(frozen=True)
class Passage:
    """Characters `start` to `end` of a Wording's text."""

    start: int
    end: int
    words: int


def words_in(passages: Iterable[Passage]) -> int:
    return sum(passage.words for passage in passages)


class Wording:
    """A text's runs of words. Build one a text: comparing two of them is cheap.

    The hashes have 64 bits, so two novels share a run by accident less than once in a million.
    """

    def __init__(self, text: str, tokens: Tokens | None = None) -> None:
        """`tokens` are those of `text`, if they are at hand."""
        self.text = text if tokens else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        self.tokens = tokens or tokenise(self.text)
        self.words = word_count(self.tokens)
        self._hashes = self.tokens.hashes[self.tokens.is_word]
        # In scripts without spaces, several tokens make a word.
        self._scale = max(len(self._hashes), 1) / max(self.words, 1)
        self._runs: dict[int, tuple[Ints, Ints]] = {}

    @cached_property
    def repeated(self) -> float:
        """The share of its runs that have come before in it."""
        _, ordered = self._runs_of(self._width)
        return int(np.count_nonzero(ordered[1:] == ordered[:-1])) / max(len(ordered), 1)

    def shared_with(self, others: Iterable["Wording"]) -> list[Passage]:
        """The passages of this text that are in any of the others."""
        _, ordered = self._runs_of(self._width)
        common = [ordered[_among(ordered, other._runs_of(self._width)[1])] for other in others]
        if not any(map(len, common)):
            return []
        return self._passages(np.sort(np.concatenate(common)), self._width)

    @staticmethod
    def recurring(
        wordings: Sequence["Wording"], owners: Sequence[object], least: int
    ) -> list[list[Passage]]:
        """For each text, its passages that are in the texts of at least `least` of the owners.

        It takes one sort, where comparing each pair of a class's texts would take minutes.
        """
        if not wordings:
            return []
        width = median_low(wording._width for wording in wordings)
        owned = defaultdict(list)
        for wording, owner in zip(wordings, owners, strict=True):
            owned[owner].append(wording._runs_of(width)[1])
        # Asked for counts too, numpy sorts, which is several times faster than its hashing.
        held = [np.unique(np.concatenate(runs), return_counts=True)[0] for runs in owned.values()]
        runs, holders = np.unique(np.concatenate(held), return_counts=True)
        if not len(common := runs[holders >= least]):
            return [[] for _ in wordings]
        return [wording._passages(common, width) for wording in wordings]

    def _passages(self, ordered: Ints, width: int) -> list[Passage]:
        """The passages that are made of these sorted runs."""
        firsts = np.flatnonzero(_among(self._runs_of(width)[0], ordered))
        if not len(firsts):
            return []
        breaks = np.flatnonzero(np.diff(firsts) > width + _GAP_WORDS * self._scale)
        begins = firsts[np.concatenate(([0], breaks + 1))]
        ends = firsts[np.concatenate((breaks, [-1]))] + width
        lengths = np.round((ends - begins) / self._scale).astype(int)
        places = np.flatnonzero(self.tokens.is_word)
        return [
            Passage(int(self.tokens.starts[places[a]]), int(self.tokens.ends[places[b - 1]]), words)
            for a, b, words in zip(begins, ends, lengths.tolist(), strict=True)
            if words >= PASSAGE_WORDS
        ]

    def without(self, passages: Sequence[Passage]) -> str:
        """The text less those passages, and less the marks that cling to them."""
        kept, start = [], 0
        for passage in passages:
            end = passage.start
            while end > start and self.text[end - 1] in "\"'“‘«„([¿¡":
                end -= 1
            kept.append(self.text[start:end])
            marks = _CLOSING_MARKS.match(self.text, passage.end)
            start = marks.end() if marks else passage.end
        return " ".join([*kept, self.text[start:]])

    def opening(self, passage: Passage, characters: int = 50) -> str:
        text = " ".join(self.text[passage.start : passage.end][: 4 * characters].split())
        return f"{text[:characters].rsplit(' ', 1)[0]} ..."

    @property
    def _width(self) -> int:
        return round(SHINGLE_WORDS * self._scale)

    def _runs_of(self, width: int) -> tuple[Ints, Ints]:
        """The hash of each run of `width` tokens: in the text's order, and sorted."""
        if width not in self._runs:
            runs = shingle(self._hashes, width)
            self._runs[width] = runs, np.sort(runs)
        return self._runs[width]


def _among(values: Ints, ordered: Ints) -> Bools:
    if not len(ordered):
        return np.zeros(len(values), bool)
    found: Bools = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found
