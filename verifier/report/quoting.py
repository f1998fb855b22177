"""The user's own words: lines in context, and whole texts with their shares marked."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np

from verifier.corpus.texts import Text
from verifier.report.habits import Use, joins
from verifier.report.original import Original
from verifier.report.spread import Marked
from verifier.text.document import Document

# Columns of context on each side of a habit.
_CONTEXT = 32
# An ideograph is as wide as this many letters.
_WIDE = 2.7
# The quantiles of a text's shares from which a word is marked, and marked strongly.
_MARKED = (0.8, 0.95)


class ConcordanceLine(NamedTuple):
    name: str
    before: str
    habit: str
    after: str


class Shaded(NamedTuple):
    """A text in runs, each with a level from -2 (against one author) to 2 (for)."""

    text: Text
    runs: list[tuple[int, str]]
    is_cut: bool


class Quoter:
    def __init__(self, texts: Iterable[tuple[Text, Document]]) -> None:
        self._texts = {document: text for text, document in reversed(list(texts))}
        self._originals: dict[Document, Original] = {}

    def line(self, use: Use) -> ConcordanceLine:
        written, start, end = self._original(use.document).find(use.start, use.end)
        before = _opening(written[max(start - 3 * _CONTEXT, 0) : start][::-1])[::-1]
        after = _opening(written[end : end + 3 * _CONTEXT])
        return ConcordanceLine(self._texts[use.document].name, before, written[start:end], after)

    def shaded(self, text: Text, marked: Marked, most_tokens: int) -> Shaded:
        tokens, original = marked.document.tokens, self._original(marked.document)
        opens = np.flatnonzero(~joins(tokens))
        if not len(opens):
            return Shaded(text, [], False)
        shares = np.add.reduceat(marked.shares, opens)
        steps = np.abs(shares)[:, None] > np.quantile(np.abs(shares), _MARKED)
        levels = (np.sign(shares) * steps.sum(axis=1)).astype(int)[:most_tokens]
        starts, ends = tokens.starts[opens], tokens.ends[np.roll(opens, -1) - 1]
        # Asked first, so that every later place is in the same text as this one.
        written, _, last = original.find(0, int(ends[len(levels) - 1]))
        is_original = written is not marked.document.text
        runs, done = [], 0
        for word in np.flatnonzero(levels):
            start, end = int(starts[word]), int(ends[word])
            if is_original:
                _, start, end = original.find(start, end)
            start = max(start, done)
            runs += [(0, written[done:start]), (int(levels[word]), written[start:end])]
            done = max(end, done)
        is_cut = len(opens) > most_tokens
        return Shaded(text, [*runs, (0, written[done : last if is_cut else None])], is_cut)

    def _original(self, document: Document) -> Original:
        if document not in self._originals:
            self._originals[document] = Original(self._texts[document].text, document)
        return self._originals[document]


def _opening(text: str) -> str:
    """As many whole words as fit on one side of a habit."""
    text = re.sub(r"\s+", " ", text)
    columns = np.cumsum([_WIDE if east_asian_width(each) in "WF" else 1 for each in text])
    fits = int(np.searchsorted(columns, _CONTEXT, "right"))
    if fits == len(text):
        return text
    space = text.rfind(" ", fits // 2, fits + 1)
    return text[: fits if space < 0 else space] + "…"
