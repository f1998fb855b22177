"""What a strategy is given: problems, a Reference, and a cohort mask. Never labels or ids."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference, Table
from verifier.reference.reference import fingerprints
from verifier.support.arrays import Bools, Ints
from verifier.support.memo import Memo
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.hashing import digest


@dataclass(frozen=True)
class Case:
    """A problem's texts, with the known ones distinct and in an order set by their content."""

    known: tuple[Document, ...]
    unknown: Document

    @staticmethod
    def of(known: Iterable[Document], unknown: Document) -> "Case":
        return Case(tuple(sorted(set(known))), unknown)

    @property
    def documents(self) -> tuple[Document, ...]:
        return (*self.known, self.unknown)

    @property
    def shorter_side(self) -> int:
        """The number of words on the side that has fewer."""
        return min(sum(document.length for document in self.known), self.unknown.length)

    def random(self) -> np.random.Generator:
        """Random numbers that depend on this problem's texts and on nothing else."""
        return np.random.default_rng(digest(*(text.fingerprint for text in self.documents)))


class Batch:
    """Cases that share a Reference, with each distinct text counted once.

    `allowed[case, cohort text]` is the cohort mask. It always leaves out a case's own texts, and
    `barred` can leave out more. It may allow nothing at all.
    """

    def __init__(
        self, cases: Sequence[Case], reference: Reference, barred: Bools | None = None
    ) -> None:
        self.cases = tuple(cases)
        self.reference = reference
        self.memo = Memo()
        self.documents = tuple(dict.fromkeys(text for case in cases for text in case.documents))
        row = {document: index for index, document in enumerate(self.documents)}
        self.known_rows: list[Ints] = [np.array([row[text] for text in c.known]) for c in cases]
        self.unknown_rows: Ints = np.array([row[case.unknown] for case in cases], int)

        is_same = fingerprints(self.documents)[:, None] == reference.fingerprints
        self.allowed: Bools = ~is_same[self.unknown_rows]
        for allowed, rows in zip(self.allowed, self.known_rows, strict=True):
            allowed &= ~is_same[rows].any(axis=0)
        if barred is not None:
            self.allowed &= ~barred

    def __len__(self) -> int:
        return len(self.cases)

    def bags(self, view: str) -> list[Bag]:
        """All the observations of each of `documents`."""
        return self.reference.bags(view, self.documents)

    def sides(self, view: str, min_count: int = 1) -> list[tuple[Bag, Bag]]:
        """For each case, the known texts in one bag and the unknown in another."""
        bags = self.bags(view)
        known = self.memo(
            ("known", view),
            lambda: [Bag.merge([bags[i] for i in rows]) for rows in self.known_rows],
        )
        pairs = zip(known, self.unknown_rows, strict=True)
        return [(bag.at_least(min_count), bags[row].at_least(min_count)) for bag, row in pairs]

    def table(self, view: str) -> Table:
        """A row for each of `documents`, over the vocabulary of the Reference."""
        return self.memo(("table", view), lambda: self.reference.count(view, self.documents))
