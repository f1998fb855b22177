"""The cohort of texts that problems are measured against."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from verifier.reference.table import Table
from verifier.support.arrays import Ints
from verifier.support.memo import Memo
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.views import view

# Larger cohorts add little accuracy, and a stored one must fit in a bundle.
COHORT_SIZE = 200
ADAPTED_COHORT_SIZE = 400
VOCABULARY_SIZE = 6000


@dataclass(frozen=True, eq=False)
class Reference:
    """A lexicon, a fingerprint for each cohort text, and a table of counts for each view.

    Built from texts, it counts a view when first asked. Stored, it has tables and no texts.
    """

    lexicon: Lexicon
    fingerprints: Ints
    tables: dict[str, Table] = field(default_factory=dict)
    documents: tuple[Document, ...] = ()
    memo: Memo = field(default_factory=Memo, init=False)

    @staticmethod
    def of(
        documents: Iterable[Document], size: int = COHORT_SIZE, tagger: str | None = None
    ) -> "Reference":
        cohort = sample(documents, size)
        return Reference(Lexicon.of(cohort, tagger), fingerprints(cohort), documents=cohort)

    def __len__(self) -> int:
        return len(self.fingerprints)

    def bags(self, view_name: str, documents: Sequence[Document]) -> list[Bag]:
        return [view(view_name).count(document, self.lexicon) for document in documents]

    def table(self, view_name: str) -> Table:
        if view_name not in self.tables:
            bags = self.bags(view_name, self.documents)
            self.tables[view_name] = Table.over(Bag.merge(bags).commonest(VOCABULARY_SIZE), bags)
        return self.tables[view_name]

    def count(self, view_name: str, documents: Sequence[Document]) -> Table:
        """Other texts, counted over this Reference's vocabulary."""
        return Table.over(self.table(view_name).keys, self.bags(view_name, documents))

    def frozen(self, view_names: Iterable[str]) -> "Reference":
        """The tables of these views, without the texts: what a bundle stores."""
        tables = {name: self.table(name).compact() for name in sorted(view_names)}
        return Reference(self.lexicon, self.fingerprints, tables)

    def joined_by(self, documents: Iterable[Document]) -> "Reference":
        """A stored Reference with more texts in its cohort, and its vocabularies as they are."""
        present = set(self.fingerprints.tolist())
        added = sample((text for text in documents if text.fingerprint not in present), COHORT_SIZE)
        tables = {
            name: table.followed_by(self.count(name, added)) for name, table in self.tables.items()
        }
        return Reference(self.lexicon, np.append(self.fingerprints, fingerprints(added)), tables)


def sample(documents: Iterable[Document], size: int) -> tuple[Document, ...]:
    """Up to `size` distinct texts, chosen by content: neither order nor repeats matter.

    Holds few texts at a time, so that it can read a stream.
    """
    chosen: dict[int, Document] = {}
    for document in documents:
        if document.length:
            chosen[document.fingerprint] = min(document, chosen.get(document.fingerprint, document))
            if len(chosen) > size:
                del chosen[max(chosen)]
    return tuple(sorted(chosen.values()))


def fingerprints(documents: Iterable[Document]) -> Ints:
    return np.array([document.fingerprint for document in documents], np.uint64)
