"""From the shares of observations, which no reader could name, to those of words and marks.

An observation's share is halved between the sides if both have it, and divided evenly among a
side's uses. A use passes its part to the tokens in it that its view can see, in equal parts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from verifier.report.evidence import Observations
from verifier.support.arrays import Bools, Floats, Ints
from verifier.text.document import Document
from verifier.text.index import Index
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import View, view

# As many as the masked views leave visible. Every other word counts as a content word.
COMMON_WORDS = 200
# No view has longer n-grams.
WIDEST = 9
# A long text is taken this many tokens at a time, so that its uses never fill the memory.
_STRETCH = 20_000


class Runs(NamedTuple):
    """Runs of tokens, from `starts` up to `ends`, with a share each."""

    starts: Ints
    ends: Ints
    shares: Floats


@dataclass(frozen=True, eq=False)
class Marked:
    """A text, with each token's share.

    `runs` has the same total, but keeps a phrase's share together where a view saw it whole.
    """

    document: Document
    is_content: Bools
    shares: Floats
    runs: Runs


class Parts(NamedTuple):
    """Where the observations' shares went. `patterns` were seen in no particular word or mark."""

    content: float
    common: float
    marks: float
    patterns: float
    absent: float


class _Uses:
    """What one use of each of a view's observations is worth, on each side."""

    def __init__(self, seen: Observations, sides: Sequence[Sequence[Profile]]) -> None:
        self.view, self.lexicon, self.index = view(seen.view), seen.lexicon, Index(seen.keys)
        # The last column stands for the observations that have no share.
        counts = np.zeros((len(sides), len(seen.keys) + 1))
        for row, side in zip(counts, sides, strict=True):
            for text in side:
                bag = text.get(self.view.using(self.lexicon))
                row[self.index.find(bag.keys)] += bag.counts
        holders = np.count_nonzero(counts, axis=0)
        self.absent = float(seen.shares[holders[:-1] == 0].sum())
        self.worth = np.append(seen.shares, 0) / np.maximum(counts * holders, 1)


class Spread:
    """`lexicon` says which words are common."""

    def __init__(
        self,
        observations: Sequence[Observations],
        known: Sequence[Profile],
        unknown: Profile,
        lexicon: Lexicon,
    ) -> None:
        self._uses = [_Uses(seen, (known, [unknown])) for seen in observations]
        self._lexicon = lexicon
        self.known = [self._mark(text, 0) for text in known]
        self.unknown = self._mark(unknown, 1)

        content = common = marks = 0.0
        for text in (*self.known, self.unknown):
            is_word = text.document.tokens.is_word
            content += float(text.shares[text.is_content].sum())
            common += float(text.shares[is_word & ~text.is_content].sum())
            marks += float(text.shares[~is_word].sum())
        absent = sum(uses.absent for uses in self._uses)
        present = sum(float(seen.shares.sum()) for seen in observations) - absent
        self.parts = Parts(content, common, marks, present - content - common - marks, absent)

    def _mark(self, document: Document, side: int) -> Marked:
        is_content = self._lexicon.is_rare(document, COMMON_WORDS)
        shares, runs = np.zeros(len(is_content)), []
        for stretch, offset, own in _stretches(document):
            table = np.zeros((len(stretch.tokens.starts), WIDEST))
            for uses in self._uses:
                _add_uses(table, stretch, own, uses, side)
            firsts, further = np.nonzero(table)
            runs.append(
                Runs(firsts + offset, firsts + further + offset + 1, table[firsts, further])
            )
            for width, column in enumerate(table.T, 1):
                for step in range(min(width, len(table))):
                    part = column[: len(table) - step] / width
                    shares[offset + step : offset + len(table)] += part
        joined = Runs(*map(np.concatenate, zip(*runs, strict=True)))
        return Marked(document, is_content, shares, joined)


def _stretches(document: Document) -> Iterator[tuple[Document, int, range]]:
    """Overlapping stretches, with the first token's number and the characters each answers for."""
    starts = document.tokens.starts
    if len(starts) <= _STRETCH:
        yield document, 0, range(len(document.text))
        return
    borders = np.append(starts, len(document.text))
    # Views that skip marks or common words reach further than their width.
    margin = 10 * WIDEST
    for first in range(0, len(starts), _STRETCH):
        numbers = np.array([first - margin, first, first + _STRETCH, first + _STRETCH + margin])
        left, start, end, right = borders[numbers.clip(0, len(starts))].tolist()
        stretch = Document.verbatim(document.text[left:right], document.normalisation)
        yield Profile(stretch), max(first - margin, 0), range(start - left, end - left)


def _add_uses(table: Floats, text: Document, own: range, uses: _Uses, side: int) -> None:
    """Add to table[t, n] the share of the run of n + 1 tokens that starts at token t."""
    tokens, found = text.tokens, uses.view.locate(text, uses.lexicon)
    visible = np.flatnonzero(_sees(uses.view, text, uses.lexicon))
    characters = len(text.text) + 1
    # Each use touches the visible tokens from number `low` up to `high`.
    low = np.bincount(tokens.ends[visible], minlength=characters).cumsum()[found.starts]
    high = np.bincount(tokens.starts[visible] + 1, minlength=characters).cumsum()[found.ends]
    worth = uses.worth[side, uses.index.find(found.keys)]
    kept = (high > low) & (worth != 0) & (found.starts >= own.start) & (found.starts < own.stop)
    low, high, worth = low[kept], high[kept], worth[kept]

    first, last = visible[low], visible[high - 1]
    is_whole = (
        (last - first == high - low - 1)
        & (tokens.starts[first] >= found.starts[kept])
        & (tokens.ends[last] <= found.ends[kept])
        & (not uses.view.pattern)
    )
    cells = (first * WIDEST + last - first)[is_whole]
    table += np.bincount(cells, worth[is_whole], table.size).reshape(table.shape)
    low, count, worth = low[~is_whole], (high - low)[~is_whole], worth[~is_whole]
    for step in range(count.max(initial=0)):
        more = count > step
        table[:, 0] += np.bincount(visible[low[more] + step], (worth / count)[more], len(table))


def _sees(observer: View, document: Document, lexicon: Lexicon) -> Bools:
    """Which tokens does a view tell from others of their kind?"""
    tokens = document.tokens
    match observer.layer:
        case "char" | "word":
            return np.ones(len(tokens.starts), bool)
        case "bare":
            return tokens.is_word
        case "rare":
            return lexicon.is_rare(document, observer.frequent)
        case "masked" | "starred":
            return ~lexicon.is_rare(document, observer.frequent)
        case "ttr":
            return np.zeros(len(tokens.starts), bool)
    return ~tokens.is_word
