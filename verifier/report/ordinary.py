"""How often other people use a habit."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifier.case.routing import Route
from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.report.habits import Concordance, Habit, Usage
from verifier.report.spread import WIDEST
from verifier.strategies.kernel import BACKGROUND
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.views import view

# Rates are called alike within this factor of each other, and unlike beyond it.
_FACTOR = 2
# Standard deviations by which counts must differ. This is no test of significance: it keeps out
# such rows as a word that a 50-word note lacks, which anyone's note of that length would.
_DEVIATIONS = 1.5
# The usual correction for counts, which come in whole steps.
_CONTINUITY = 0.5
_FEWEST_USES = 3


class Ordinary(NamedTuple):
    """Uses in a thousand words and marks. `holders` of the `texts` have any, if known."""

    rate: float
    holders: int | None = None
    texts: int | None = None


class Others:
    """Counts in other people's texts where there are some, and else asks what the model stores."""

    def __init__(
        self,
        texts: Sequence[Document],
        reference: Reference,
        background: BackgroundModel | None = None,
    ) -> None:
        self.texts, self._reference, self._background = len(texts), reference, background
        self._concordance = Concordance(texts) if texts else None
        self.exist = bool(texts or len(reference) or background)

    def usage(self, habit: Habit) -> Ordinary | None:
        if self._concordance:
            found = self._concordance.usage(habit.hashes)
            return Ordinary(found.rate, found.holders, found.texts)
        return next(self._stored(habit), None)

    def bear_out(self, habit: Habit) -> bool:
        """Would a reader, from the rates printed beside it, count it the way its share does?

        A share also reflects the words around a habit, so its own rates may say otherwise.
        """
        sides, usual = (habit.known, habit.unknown), self.usage(habit)
        low, high = sorted(side.rate for side in sides)
        if habit.share < 0:
            is_between = usual is None or low < usual.rate < high
            return is_between and high >= _FACTOR * low and differ(*sides)
        if usual is None:
            return high < _FACTOR * low
        nearer = min(abs(low - usual.rate), abs(high - usual.rate))
        return high - low < nearer and all(_departs(side, usual.rate) for side in sides)

    def _stored(self, habit: Habit) -> Iterator[Ordinary]:
        width = len(habit.hashes)
        if width > WIDEST:
            return
        # A masked view has the same key for a run of tokens that it leaves as they are.
        (key,) = view(f"word:{width}").count(Document(habit.spelling), self._reference.lexicon).keys
        for name, table in self._reference.tables.items():
            if width in (widths := _word_widths(name)) and key in table.keys:
                counts = table.counts[:, table.keys == key]
                tokens = (table.totals + sum(widths) - len(widths)).sum() / len(widths)
                rate = 1000 * float(counts.sum(dtype=int) / tokens)
                yield Ordinary(rate, int((counts > 0).sum()), len(counts))
        spaces = self._background.spaces.values() if self._background else ()
        for block in (block for space in spaces for block in space.blocks):
            if width in (widths := _word_widths(block.view)) and key in block.keys:
                yield Ordinary(1000 * len(widths) * float(block.rates[block.keys == key][0]))


def stored_background(route: Route) -> BackgroundModel | None:
    is_used = BACKGROUND in route.ensemble.resources
    return route.scorer.model.resources[BACKGROUND] if is_used else None


def is_general(route: Route) -> bool:
    """Does the model store the common words of the case's language?"""
    return route.bundle.language == route.language and len(_stored(route).frequent_words) > 0


def lexicon_of(route: Route) -> Lexicon:
    """Which words are common. A narrow population's include its subject's, so they come second."""
    return _stored(route) if is_general(route) else route.reference.lexicon


def _stored(route: Route) -> Lexicon:
    return (stored_background(route) or route.scorer.model.reference).lexicon


def _departs(side: Usage, rate: float) -> bool:
    """Is its count further from that of other writers than chance would readily put it?"""
    expected = rate * side.tokens / 1000
    return abs(side.uses - expected) - _CONTINUITY >= _DEVIATIONS * math.sqrt(expected)


def differ(one: Usage, other: Usage) -> bool:
    """Are the uses divided between the sides less evenly than chance would readily divide them?"""
    uses, share = one.uses + other.uses, one.tokens / (one.tokens + other.tokens)
    spread = math.sqrt(uses * share * (1 - share))
    return (
        uses >= _FEWEST_USES and abs(one.uses - uses * share) - _CONTINUITY >= _DEVIATIONS * spread
    )


def _word_widths(name: str) -> range:
    """The lengths of the runs of words and marks that a view counts."""
    stored = view(name)
    is_of_words = stored.layer in ("word", "masked") and not stored.pattern
    return range(stored.shortest, stored.longest + 1) if is_of_words else range(0)
