"""Labelled problems, and what their labels reveal about who wrote what."""

from bisect import bisect
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from verifier.corpus.authors import Authors
from verifier.strategies.batch import Case
from verifier.support.arrays import Bools, Ints
from verifier.text.document import Document
from verifier.text.hashing import digest

T = TypeVar("T")

# Texts with this share of the shorter one's eight-word runs in common are versions of one work.
_NEAR_DUPLICATE = 0.3
# A footer may be in every text, so a run pairs each holder with only this many of the next ones.
# Versions beyond that number are still tied, in a chain.
_NEXT_HOLDERS = 30


@dataclass(frozen=True)
class Example:
    """A labelled problem. One that we made to have more to learn from is `extra`.

    If there is an `excerpt` it is scored in place of `case`, which still tells who wrote it.
    """

    case: Case
    same: bool
    source: str
    extra: bool = False
    excerpt: Case | None = None


@dataclass(frozen=True)
class Source:
    """One labelled corpus, which has `examples`, or one collection, which has `authors`.

    `weight` is how much its problems count, all together, beside those of another source. Sources
    of one `kind` hold the same sort of text or share writers, whatever their `language`.
    """

    name: str
    examples: tuple[Example, ...] = ()
    authors: Authors = ()
    weight: float = 1.0
    language: str = ""
    kind: str = ""

    @cached_property
    def works(self) -> list[list[list[Document]]]:
        return [[list(map(Document, work)) for work in own] for own in self.authors]

    @property
    def documents(self) -> list[Document]:
        return sorted({*chain(*self.ties()), *(example.case.unknown for example in self.examples)})

    @property
    def size(self) -> int:
        return sum(map(len, chain(*self.authors))) or len(self.documents)

    @cached_property
    def fingerprint(self) -> str:
        texts = self.authors or [document.text for document in self.documents]
        return f"{digest(sorted(map(_content, self.examples)), texts):016x}"

    def ties(self) -> Iterable[Sequence[Document]]:
        """Groups of texts that are known to be by one author."""
        yield from (list(chain(*own)) for own in self.works)
        for example in self.examples:
            yield example.case.documents if example.same else example.case.known

    def up_to(self, texts: int) -> "Source":
        """The first authors, as long as they have no more than this many texts together."""
        totals = list(accumulate(sum(map(len, own)) for own in self.authors))
        return replace(self, authors=self.authors[: bisect(totals, texts)])


@dataclass(frozen=True)
class Origin:
    """Numbers for a text's author and work. One author may hide behind two numbers."""

    author: int
    work: int


@dataclass(frozen=True)
class Dataset:
    """Examples to learn from, the texts and weight of each source, and the origin of every text."""

    examples: tuple[Example, ...]
    texts: Mapping[str, tuple[Document, ...]]
    origins: Mapping[Document, Origin]
    weights: Mapping[str, float]

    @staticmethod
    def of(sources: Sequence[Source]) -> "Dataset":
        sources = sorted(sources, key=lambda source: source.fingerprint)
        texts = {source.name: tuple(source.documents) for source in sources}
        documents = sorted({text for group in texts.values() for text in group})
        parts = _versions(documents) + [work for s in sources for work in chain(*s.works)]
        ties = [tie for source in sources for tie in source.ties()]
        authors, works = link(documents, parts + ties), link(documents, parts)
        origins = dict(zip(documents, map(Origin, authors, works), strict=True))
        examples = sorted((e for source in sources for e in source.examples), key=_content)
        return Dataset(tuple(examples), texts, origins, {s.name: s.weight for s in sources})

    @property
    def fingerprint(self) -> int:
        texts = {
            name: [(t.text, self.origins[t]) for t in texts] for name, texts in self.texts.items()
        }
        return digest(list(map(_content, self.examples)), texts, self.weights)

    @property
    def labels(self) -> Bools:
        return np.array([example.same for example in self.examples], bool)

    @property
    def documents(self) -> list[Document]:
        return [document for texts in self.texts.values() for document in texts]

    @property
    def authors(self) -> set[int]:
        return {self.origins[document].author for document in self.documents}

    def authors_of(self, case: Case) -> tuple[int, int]:
        return self.origins[case.known[0]].author, self.origins[case.unknown].author

    def without(self, authors: Collection[int]) -> "Dataset":
        """Everything but the problems and texts of these authors."""

        def others(documents: Iterable[Document]) -> tuple[Document, ...]:
            return tuple(text for text in documents if self.origins[text].author not in authors)

        barred = set(authors)
        return replace(
            self,
            examples=tuple(e for e in self.examples if barred.isdisjoint(self.authors_of(e.case))),
            texts={name: others(texts) for name, texts in self.texts.items()},
        )

    def only(self, authors: Collection[int]) -> "Dataset":
        return self.without(self.authors - set(authors))

    def of_sources(self, names: Collection[str]) -> "Dataset":
        examples = tuple(example for example in self.examples if example.source in names)
        texts = {name: texts for name, texts in self.texts.items() if name in names}
        return replace(self, examples=examples, texts=texts)


def _content(example: Example) -> tuple[list[int], bool]:
    """Sorting by this makes training independent of ids and order."""
    return [document.fingerprint for document in example.case.documents], example.same


def _versions(documents: Sequence[Document]) -> list[Sequence[Document]]:
    """Pairs of texts that are the same or nearly so. `documents` must be sorted."""
    runs = [document.shingles.keys for document in documents]
    sizes = np.array([len(keys) for keys in runs], int)
    shared = _shared_runs(runs).tocoo()
    near = shared.data >= _NEAR_DUPLICATE * np.minimum(sizes[shared.row], sizes[shared.col])
    return [
        *(
            (documents[a], documents[b])
            for a, b in zip(shared.row[near], shared.col[near], strict=True)
        ),
        *((a, b) for a, b in pairwise(documents) if a.fingerprint == b.fingerprint),
    ]


def _shared_runs(runs: Sequence[Ints]) -> Any:
    """A sparse matrix of how many runs each text shares with each later one."""
    # A run in the upper half and its text in the lower, so that sorting lines up a run's holders.
    held = np.concatenate(
        [np.empty(0, np.uint64), *(keys.astype(np.uint64) << 32 | n for n, keys in enumerate(runs))]
    )
    held.sort()
    holders, keys = held.astype(np.uint32), (held >> 32).astype(np.uint32)
    shared = sparse.csr_array((len(runs),) * 2, dtype=np.int32)
    places = np.flatnonzero(keys[:-1] == keys[1:])
    for step in range(1, _NEXT_HOLDERS + 1):
        places = places[places + step < len(keys)]
        places = places[keys[places] == keys[places + step]]
        pairs = (holders[places], holders[places + step])
        shared += sparse.csr_array((np.ones(len(places), np.int32), pairs), shape=shared.shape)
    return shared


def link(items: Sequence[T], ties: Iterable[Sequence[T]]) -> list[int]:
    """A number for each item, shared by all that the ties connect."""
    index = {item: number for number, item in enumerate(items)}
    edges = np.array([(index[a], index[b]) for tie in ties for a, b in pairwise(tie)], int)
    starts, ends = edges.reshape(-1, 2).T
    graph = sparse.coo_array((np.ones(len(starts)), (starts, ends)), shape=(len(items),) * 2)
    return list(sparse.csgraph.connected_components(graph, directed=False)[1].tolist())
