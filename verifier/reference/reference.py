"""The cohort of texts that problems are measured against."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self, TypeVar

import numpy as np

from verifier.reference.table import SparseTable, Table
from verifier.support.arrays import Ints
from verifier.support.errors import VerifierError
from verifier.support.memo import Memoised
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view

D = TypeVar("D", bound=Document)

# Larger cohorts add little accuracy, and a stored one must fit in a bundle.
COHORT_SIZE = 200
ADAPTED_COHORT_SIZE = 400
VOCABULARY_SIZE = 6000


@dataclass(frozen=True, eq=False)
class Reference(Memoised):
    """A lexicon, a fingerprint for each cohort text, and a table of counts for each view.

    Built from texts, it keeps their profiles and can `tabulate` any view. Stored, it has tables
    and no texts. `authors` has a number for the author behind each fingerprint that is known.
    """

    lexicon: Lexicon
    fingerprints: Ints
    tables: dict[str, Table] = field(default_factory=dict)
    documents: tuple[Profile, ...] = field(default=(), metadata={"stored": False})
    authors: Mapping[int, int] = field(default_factory=dict, metadata={"stored": False})

    @staticmethod
    def of(
        documents: Iterable[Document], size: int = COHORT_SIZE, tagger: str | None = None
    ) -> "Reference":
        """Draw a cohort of up to `size` texts. It has no tables until `tabulate` is called."""
        cohort = tuple(map(Profile.of, sample(documents, size)))
        return Reference(Lexicon.of(cohort, tagger), fingerprints(cohort), documents=cohort)

    def __len__(self) -> int:
        return len(self.fingerprints)

    def tabulate(self, view_names: Iterable[str]) -> Self:
        """Count the cohort in those of these views that have no table. Nothing else adds one."""
        for name in sorted(set(view_names) - set(self.tables)):
            if len(self.documents) < len(self):
                raise VerifierError(f"A stored Reference has no texts to count {name} in.")
            bags = self.bags(name, self.documents)
            self.tables[name] = Table.over(Bag.merge(bags).commonest(VOCABULARY_SIZE), bags)
        return self

    def table(self, view_name: str) -> Table:
        if view_name not in self.tables:
            raise VerifierError(
                f"The Reference has no table of {view_name}. A strategy must name it in `tables`."
            )
        return self.tables[view_name]

    def bags(self, view_name: str, documents: Sequence[Document]) -> list[Bag]:
        counts = view(view_name).using(self.lexicon)
        return [Profile.of(document).get(counts) for document in documents]

    def count(self, view_name: str, documents: Sequence[Document]) -> SparseTable:
        """Count other texts over this Reference's vocabulary."""
        table = self.table(view_name)
        return SparseTable.over(table.keys, table.index, self.bags(view_name, documents))

    def frozen(self, views: Iterable[str], columns: Mapping[str, int] | None = None) -> "Reference":
        """What a bundle stores: these views' tables, or their first `columns`, and no texts."""
        counted = Reference(self.lexicon, self.fingerprints, dict(self.tables), self.documents)
        tables = {
            name: counted.tabulate([name]).table(name).compact((columns or {}).get(name))
            for name in sorted(views)
        }
        return Reference(self.lexicon, self.fingerprints, tables)

    def joined_by(self, documents: Iterable[Document]) -> "Reference":
        """Add texts to a stored Reference's cohort, keeping its vocabularies as they are."""
        present = set(self.fingerprints.tolist())
        added = sample((text for text in documents if text.fingerprint not in present), COHORT_SIZE)
        tables = {name: old.extended(self.bags(name, added)) for name, old in self.tables.items()}
        return Reference(self.lexicon, np.append(self.fingerprints, fingerprints(added)), tables)


def sample(documents: Iterable[D], size: int) -> tuple[D, ...]:
    """Up to `size` distinct texts, chosen by content: neither order nor repeats matter.

    Holds few texts at a time, so that it can read a stream.
    """
    chosen: dict[int, D] = {}
    for document in documents:
        if document.length:
            chosen[document.fingerprint] = min(document, chosen.get(document.fingerprint, document))
            if len(chosen) > size:
                del chosen[max(chosen)]
    return tuple(sorted(chosen.values()))


def fingerprints(documents: Iterable[Document]) -> Ints:
    return np.array([document.fingerprint for document in documents], np.uint64)
