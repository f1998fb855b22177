"""What a strategy is given: problems, a Reference, and a cohort mask. Never labels or ids."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from verifier.reference import Reference, SparseTable, Table
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.memo import Arguments, Memoised
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.profile import Profile

T = TypeVar("T")

# A matrix product is so much faster than row by row that it may work out this many times too much.
_WASTE = 30
# Rows this short are copied in less time than a call for each takes.
_SHORT_ROW = 500
# And this many of them stay in the processor's cache.
_ROWS_AT_ONCE = 128


@dataclass(frozen=True)
class Case:
    """A problem's texts, with the known ones distinct and in an order set by their content."""

    known: tuple[Document, ...]
    unknown: Document

    @staticmethod
    def of(known: Iterable[Document], unknown: Document) -> "Case":
        return Case(side_of(known), unknown)

    @property
    def documents(self) -> tuple[Document, ...]:
        return (*self.known, self.unknown)

    @property
    def shorter_side(self) -> int:
        """The number of words on the side that has fewer."""
        return min(sum(document.length for document in self.known), self.unknown.length)


def side_of(known: Iterable[Document]) -> tuple[Document, ...]:
    return tuple(sorted(set(known)))


class Masks(NamedTuple):
    """The distinct rows of a cohort mask, and which of them each case has."""

    allowed: Bools
    rows: Ints


class Batch(Memoised):
    """Cases that share a Reference, as indexes into their distinct texts and known sides.

    `documents` has a profile of each distinct text, and `known_sides` the rows in it of each
    distinct known side. Case i sets `known_sides[side_rows[i]]` against
    `documents[unknown_rows[i]]`. Whatever has an entry for each case is made when first asked for.

    The cohort mask always leaves out a case's own texts and, where the Reference knows them, their
    authors'. `barred[case, cohort text]` can leave out more. It may allow nothing at all.
    """

    def __init__(
        self,
        cases: Sequence[Case],
        reference: Reference,
        barred: Bools | None = None,
        resources: Mapping[str, Any] | None = None,
    ) -> None:
        self.reference, self.resources, self._barred = reference, resources or {}, barred
        self._index([case.known for case in cases], [case.unknown for case in cases])

    @staticmethod
    def grid(
        known_sides: Sequence[Iterable[Document]],
        unknowns: Sequence[Document],
        reference: Reference,
        resources: Mapping[str, Any] | None = None,
    ) -> "Batch":
        """Set the first side against every unknown, then the second side, and so on."""
        batch = Batch((), reference, resources=resources)
        batch._index([side_of(side) for side in known_sides], unknowns)
        batch.side_rows = np.repeat(batch.side_rows, len(unknowns))
        batch.unknown_rows = np.tile(batch.unknown_rows, len(known_sides))
        return batch

    def _index(self, sides: Sequence[tuple[Document, ...]], unknowns: Sequence[Document]) -> None:
        side_row = {side: row for row, side in enumerate(dict.fromkeys(sides))}
        texts = dict.fromkeys([*(text for side in side_row for text in side), *unknowns])
        text_row = {text: row for row, text in enumerate(texts)}
        self.documents = tuple(map(Profile.of, texts))
        self.known_sides: list[Ints] = [np.array([text_row[t] for t in s], int) for s in side_row]
        self.side_rows: Ints = np.array([side_row[side] for side in sides], int)
        self.unknown_rows: Ints = np.array([text_row[text] for text in unknowns], int)

    def __len__(self) -> int:
        return len(self.unknown_rows)

    def each(self, measure: Callable[[Profile, *Arguments], T], *arguments: *Arguments) -> list[T]:
        """Measure each of `documents`. Its profile remembers the value beyond this batch."""
        return [profile.get(measure, *arguments) for profile in self.documents]

    def resource(self, name: str) -> Any:
        if name not in self.resources:
            raise VerifierError(
                f"The model has no resource '{name}'. A strategy must name it in `resources`."
            )
        return self.resources[name]

    def bags(self, view: str) -> list[Bag]:
        """All the observations of each of `documents`."""
        return self.reference.bags(view, self.documents)

    def sides(self, view: str, min_count: int = 1) -> list[tuple[Bag, Bag]]:
        """For each case, the known texts in one bag and the unknown in another."""
        bags = self.bags(view)
        known = [bag.at_least(min_count) for bag in self.get(_pooled, view)]
        unknown = {row: bags[row].at_least(min_count) for row in set(self.unknown_rows.tolist())}
        pairs = zip(self.side_rows.tolist(), self.unknown_rows.tolist(), strict=True)
        return [(known[side], unknown[row]) for side, row in pairs]

    def table(self, view: str) -> Table:
        """A row for each of `documents`, over the vocabulary of the Reference."""
        return self.get(_table, view)

    def sparse_table(self, view: str) -> SparseTable:
        return self.get(_sparse_table, view)

    def side_means(self, by_text: Floats) -> Floats:
        """From a row for each of `documents`, the mean row of each of `known_sides`."""
        if len(self.known_sides) * len(by_text) <= _WASTE * sum(map(len, self.known_sides)):
            weights = np.zeros((len(self.known_sides), len(by_text)), by_text.dtype)
            for shares, side in zip(weights, self.known_sides, strict=True):
                shares[side] = 1 / len(side)
            return weights @ by_text
        means = by_text[[side[0] for side in self.known_sides]]
        for number, side in enumerate(self.known_sides):
            if len(side) > 1:
                mean = means[number : number + 1]
                for row in side[1:].tolist():
                    mean += by_text[row]
                mean *= 1 / len(side)
        return means

    def products(self, by_side: Floats, by_text: Floats) -> Floats:
        """For each case, the dot product of its known side's row and its unknown's."""
        return row_products(by_side, self.side_rows, by_text, self.unknown_rows)

    def pieces(self, size: int) -> Iterator["Batch"]:
        """The same cases and profiles in batches of at most `size`."""
        if len(self) <= size:
            yield self
            return
        for start in range(0, len(self), size):
            yield self.only(slice(start, start + size))

    def only(self, rows: slice | Bools) -> "Batch":
        barred = None if self._barred is None else self._barred[rows]
        return Batch(self._cases(rows), self.reference, barred, self.resources)

    @cached_property
    def words(self) -> Ints:
        """The number of words on each case's shorter side."""
        lengths = np.array([document.length for document in self.documents], int)
        known = np.array([lengths[side].sum() for side in self.known_sides], int)
        return np.asarray(np.minimum(known[self.side_rows], lengths[self.unknown_rows]))

    @cached_property
    def in_cohort(self) -> Bools:
        """For each text and each cohort text: are they the same text?"""
        return self._any_part(lambda key: key, self.reference.fingerprints)

    @cached_property
    def same_author(self) -> Bools:
        """For each text and each cohort text: are they the same, or known to have one author?"""
        authors = self.reference.authors
        cohort = np.array([authors.get(key, -2) for key in self.reference.fingerprints.tolist()])
        return self.in_cohort | self._any_part(lambda key: authors.get(key, -1), cohort)

    def _any_part(self, label: Callable[[int], int], cohort: Ints) -> Bools:
        """Does a text, or any that it is pooled from, have each cohort text's label?"""
        found = np.zeros((len(self.documents), len(cohort)), bool)
        for row, text in zip(found, self.documents if len(cohort) else (), strict=False):
            for part in text.parts:
                row |= cohort == cohort.dtype.type(label(part.fingerprint))
        return found

    @cached_property
    def masks(self) -> Masks:
        """The cohort mask. Cases whose texts are all new to the Reference share one row."""
        by_side = np.zeros((len(self.known_sides), len(self.reference)), bool)
        for own, side in zip(by_side, self.known_sides, strict=True):
            self.same_author[side].any(axis=0, out=own)
        if self._barred is not None:
            own = by_side[self.side_rows] | self.same_author[self.unknown_rows]
            return _distinct_rows(~(own | self._barred))
        sides, texts = _distinct_rows(~by_side), _distinct_rows(~self.same_author)
        side, text, rows = distinct_pairs(sides.rows[self.side_rows], texts.rows[self.unknown_rows])
        return Masks(sides.allowed[side] & texts.allowed[text], rows)

    @cached_property
    def allowed(self) -> Bools:
        """The cohort mask, with a row for each case."""
        return self.masks.allowed[self.masks.rows]

    @cached_property
    def known_rows(self) -> list[Ints]:
        """For each case, the rows of its known texts."""
        return [self.known_sides[side] for side in self.side_rows.tolist()]

    @cached_property
    def cases(self) -> tuple[Case, ...]:
        return self._cases(slice(None))

    def _cases(self, rows: slice | Bools) -> tuple[Case, ...]:
        texts = self.documents
        return tuple(
            Case(tuple(texts[row] for row in self.known_sides[side]), texts[unknown])
            for side, unknown in zip(self.side_rows[rows], self.unknown_rows[rows], strict=True)
        )


def row_products(first: Floats, first_rows: Ints, second: Floats, second_rows: Ints) -> Floats:
    """The dot product of each of `first_rows` of one matrix and its partner in the other."""
    if len(first) * len(second) <= _WASTE * len(first_rows):
        return np.asarray((first @ second.T)[first_rows, second_rows])
    if first.shape[1] > _SHORT_ROW:
        pairs = zip(first_rows.tolist(), second_rows.tolist(), strict=True)
        return np.array([first[one] @ second[other] for one, other in pairs])
    steps = (np.s_[at : at + _ROWS_AT_ONCE] for at in range(0, len(first_rows) + 1, _ROWS_AT_ONCE))
    return np.concatenate([np.vecdot(first[first_rows[s]], second[second_rows[s]]) for s in steps])


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Both members of each distinct pair of indexes, and which of those each given pair is."""
    base = int(second.max(initial=0)) + 1
    distinct, which = np.unique(first * base + second, return_inverse=True)
    return distinct // base, distinct % base, which


def _distinct_rows(allowed: Bools) -> Masks:
    numbers: dict[bytes, int] = {}
    rows = np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in allowed], int)
    return Masks(allowed[np.unique(rows, return_index=True)[1]], rows)


def _pooled(batch: Batch, view: str) -> list[Bag]:
    bags = batch.bags(view)
    return [Bag.merge([bags[row] for row in side]) for side in batch.known_sides]


def _table(batch: Batch, view: str) -> Table:
    return batch.sparse_table(view).dense()


def _sparse_table(batch: Batch, view: str) -> SparseTable:
    return batch.reference.count(view, batch.documents)
