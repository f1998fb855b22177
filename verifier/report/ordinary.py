"""How often other people use a habit."""

from collections.abc import Sequence
from typing import NamedTuple

from verifier.reference import Reference
from verifier.report.habits import Concordance, Habit
from verifier.text.document import Document
from verifier.text.views import view


class Ordinary(NamedTuple):
    """Uses in a thousand words and marks. `holders` of the `texts` have any, if known."""

    rate: float
    holders: int | None = None
    texts: int | None = None


class Others:
    """Counts in other people's texts where they are at hand, and else asks the model's record."""

    def __init__(self, texts: Sequence[Document], reference: Reference) -> None:
        self.texts, self._reference = len(texts), reference
        self._concordance = Concordance(texts) if texts else None

    def usage(self, habit: Habit) -> Ordinary | None:
        if self._concordance:
            found = self._concordance.usage(habit.hashes)
            return Ordinary(found.rate, found.holders, found.texts)
        width, lexicon = len(habit.hashes), self._reference.lexicon
        for name, table in self._reference.tables.items():
            stored = view(name)
            is_of_words = stored.layer in ("word", "masked") and not stored.pattern
            if not (is_of_words and stored.shortest <= width <= stored.longest):
                continue
            # A masked view has the same key for a run of tokens that it leaves as they are.
            (key,) = view(f"word:{width}").count(Document(habit.spelling), lexicon).keys
            if key in table.keys:
                counts = table.counts[:, table.keys == key]
                widths = range(stored.shortest, stored.longest + 1)
                tokens = (table.totals + sum(widths) - len(widths)).sum() / len(widths)
                rate = 1000 * float(counts.sum(dtype=int) / tokens)
                return Ordinary(rate, int((counts > 0).sum()), len(counts))
        return None
