"""How often other people use a habit."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.report.habits import Concordance, Habit
from verifier.report.spread import WIDEST
from verifier.text.document import Document
from verifier.text.views import view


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
        """Do the sides depart from the usual rate as its share says: alike if for, else not?"""
        if (usual := self.usage(habit)) is None:
            return True
        alike = (habit.known.rate - usual.rate) * (habit.unknown.rate - usual.rate)
        return alike * habit.share > 0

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


def _word_widths(name: str) -> range:
    """The lengths of the runs of words and marks that a view counts."""
    stored = view(name)
    is_of_words = stored.layer in ("word", "masked") and not stored.pattern
    return range(stored.shortest, stored.longest + 1) if is_of_words else range(0)
