"""Fréry, Largeron and Juganaru-Mathieu, "UJM at CLEF in Author Identification", 2014."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from verifier.reference import Reference
from verifier.strategies.batch import Batch, Case
from verifier.strategies.measures import ratio
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.profile import Profile

_R1, _R2, _R3, _R4, _R5 = _VIEWS = ("char:8", "char:3", "bare:2", "bare:1", "rare100:1")
_MARKS = np.array([ord(mark) for mark in ",;:()!?"])


@dataclass(frozen=True)
class Frery(Strategy):
    """The paper's 17 attributes: a count and a mean for each of R1 to R8, and the total count.

    scope: whether idf comes from the problem's texts or from the cohort.
    idf: "plain", or "smooth" as in scikit-learn.
    relative_count: divide the counts by the number of known texts.
    """

    name = "frery"
    monotone = False
    cost = 12.0
    space = (
        {
            "scope": ("problem", "corpus"),
            "idf": ("plain", "smooth"),
            "relative_count": (False, True),
        },
    )

    scope: str = "problem"
    idf: str = "smooth"
    relative_count: bool = True

    @property
    def tables(self) -> tuple[str, ...]:
        return _VIEWS if self.scope == "corpus" else ()

    def features(self, batch: Batch) -> Floats:
        similarities = batch.get(_matrices, replace(self, relative_count=False))
        return np.array([attributes(each, self.relative_count) for each in similarities])

    def _similarities(self, case: Case, reference: Reference) -> Iterator[Floats]:
        """For each of R1 to R8, a matrix over the case's texts."""
        for name in _VIEWS:
            weights = self._tf_idf(name, case, reference)
            yield _cosines(weights) if name == _R1 else _correlations(weights)
        habits = (Profile.of(text).get(_habits) for text in case.documents)
        sentences, diversity, marks = map(np.array, zip(*habits, strict=True))
        yield _correlations(sentences)
        # R7 is a distance, turned here so that every matrix is one of similarities.
        yield 1 - np.abs(diversity[:, None] - diversity)
        yield _cosines(marks)

    def _tf_idf(self, name: str, case: Case, reference: Reference) -> Floats:
        bags = reference.bags(name, case.documents)
        pooled = Bag.merge(bags)
        keys = pooled.keys
        if name == _R4:
            keys = np.sort(pooled.commonest(len(keys))[int(0.3 * len(keys)) :])
        counts = np.array([bag.lookup(keys) for bag in bags])
        texts, holders = len(bags), (counts > 0).sum(axis=0)
        if self.scope == "corpus":
            held = reference.get(_holders, name)
            texts, holders = len(reference) + 1, held.lookup(keys) + 1
        if self.idf == "smooth":  # As in scikit-learn, which the authors used.
            return np.asarray(counts * (np.log((1 + texts) / (1 + holders)) + 1))
        return np.asarray(counts * np.log(texts / holders))


def attributes(similarities: Floats, relative_count: bool) -> Floats:
    """From `similarities[representation, text, text]`, in which the unknown is the last text."""
    known = similarities.shape[1] - 1
    to_unknown = similarities[:, :known, known]
    among_known = np.where(np.eye(known, dtype=bool), np.inf, similarities[:, :known, :known])
    # The known texts that are less like the unknown than like any other known text.
    counts = (among_known.min(axis=2) > to_unknown + 1e-12).sum(axis=1) * (known > 1)
    counts = counts / (known if relative_count else 1)
    return np.concatenate([counts, to_unknown.mean(axis=1), [counts.sum()]])


def _matrices(batch: Batch, strategy: Frery) -> list[Floats]:
    return [np.array(list(strategy._similarities(case, batch.reference))) for case in batch.cases]


def _holders(reference: Reference, view: str) -> Bag:
    cohort = reference.table(view)
    order = np.argsort(cohort.keys)
    return Bag(cohort.keys[order], (cohort.counts > 0).sum(axis=0)[order])


def _habits(text: Document) -> tuple[list[float], float, Floats]:
    """R6, R7 and R8: words a sentence, distinct words a word, and marks a sentence."""
    tokens = text.tokens
    lengths: Ints = tokens.sentence_lengths() if text.length else np.zeros(1, int)
    diversity = len(set(tokens.hashes[tokens.is_word].tolist())) / max(text.length, 1)
    marks = (tokens.codes[tokens.starts] == _MARKS[:, None]).sum(axis=1) / len(lengths)
    return [float(lengths.mean()), float(lengths.std())], diversity, marks


def _cosines(rows: Floats) -> Floats:
    products = rows @ rows.T
    return ratio(products, np.sqrt(np.outer(products.diagonal(), products.diagonal())))


def _correlations(rows: Floats) -> Floats:
    """0 where a row is constant, as R6's two numbers can be."""
    centred = rows - rows.sum(axis=1, keepdims=True) / max(rows.shape[1], 1)
    return _cosines(centred.round(12))
