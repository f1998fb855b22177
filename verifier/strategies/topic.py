"""Topic models over n-grams. LDA is gensim's.

"sides" is Moreau et al.'s: LDA on each side alone, and the overlap of their topics. "lda" and
"lsi" fit one model to the Reference and compare the sides' topic vectors (Potha and Stamatatos).
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np

from verifier.reference import Reference, Table
from verifier.strategies.batch import Batch
from verifier.strategies.measures import MIN_COUNTS, cosine
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats, Ints
from verifier.support.errors import VerifierError
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.views import view

_VOCABULARY = 1000
_TOP_NGRAMS = 20
# LDA learns from several documents, and a side may be one text.
_PASSAGES = 5
_SPARE_DIRECTIONS = 100
_POWER_ITERATIONS = 2


@dataclass(frozen=True)
class Topic(Strategy):
    """Moreau et al. 2015, the topic modelling strategy, and Potha and Stamatatos 2019.

    variant: "sides", "lda" or "lsi", as above.
    view: the observations that stand for words.
    min_count: rarer observations are ignored.
    topics: how many a model has.
    """

    name = "topic"
    space = (
        {"variant": ("sides",), "view": ("char:3", "char:4", "char:5"), "min_count": MIN_COUNTS},
        {
            "variant": ("lda", "lsi"),
            "view": ("char:4", "word:1", "masked200:1-3"),
            "min_count": MIN_COUNTS,
            "topics": (10, 30, 60),
        },
    )

    variant: str = "sides"
    view: str = "char:4"
    min_count: int = 2
    topics: int = 5

    @property
    def tables(self) -> tuple[str, ...]:
        return () if self.variant == "sides" else (self.view,)

    @property
    def cost(self) -> float:
        # Importing gensim and fitting on the Reference are spread over a hundred problems.
        return {"sides": 40.0, "lda": 30.0, "lsi": 15.0}[self.variant]

    def features(self, batch: Batch) -> Floats:
        if self.variant == "sides":
            sides = dict.fromkeys(side for c in batch.cases for side in (c.known, (c.unknown,)))
            topics = {side: self._own_topics(batch, side) for side in sides}
            return np.array([[overlap(topics[c.known], topics[(c.unknown,)])] for c in batch.cases])
        if not batch.table(self.view).counts.size:
            return np.zeros((len(batch), 1))
        vectors = batch.reference.get(_fitted, self)(batch.table(self.view))
        known = batch.side_means(vectors)[batch.side_rows]
        return cosine(known, vectors[batch.unknown_rows])[:, None]

    def _own_topics(self, batch: Batch, side: tuple[Document, ...]) -> list[set[int]]:
        pooled = Bag.merge(batch.reference.bags(self.view, side))
        keys = pooled.at_least(self.min_count).commonest(_VOCABULARY)
        if not len(keys):
            return []
        texts = (view(self.view).locate(text, batch.reference.lexicon) for text in side)
        in_order = (text.keys[np.argsort(text.starts, kind="stable")] for text in texts)
        passages = [Bag.of(part) for text in in_order for part in np.array_split(text, _PASSAGES)]
        model = _lda(Table.over(keys, passages).counts, self.topics)
        tops = np.argsort(-model.get_topics(), axis=1, kind="stable")[:, :_TOP_NGRAMS]
        return [set(top) for top in keys[tops].tolist()]

    def _fit(self, cohort: Table) -> Callable[[Table], Floats]:
        """Return a function that gives the topic vectors of texts."""

        def counts(table: Table) -> Ints:
            common = table.counts[:, :_VOCABULARY]
            return np.where(common >= self.min_count, common, 0)

        if self.variant == "lda":
            model = _lda(counts(cohort), self.topics)
            return lambda table: np.array([_mixture(model, text) for text in _bags(counts(table))])

        def roots(table: Table) -> Floats:
            return np.sqrt(counts(table) / np.maximum(table.totals, 1)[:, None])

        centre, sd = roots(cohort).mean(axis=0), roots(cohort).std(axis=0)
        if not sd.any():
            return lambda table: np.zeros((len(table.totals), 1))
        scale = sd + sd.mean() / 5
        basis = principal_directions((roots(cohort) - centre) / scale, self.topics)
        return lambda table: (roots(table) - centre) / scale @ basis


def _fitted(reference: Reference, strategy: Topic) -> Callable[[Table], Floats]:
    return strategy._fit(reference.table(strategy.view))


def overlap(first: list[set[int]], second: list[set[int]]) -> float:
    """The mean share of n-grams in common, over all pairs of topics."""
    shares = [len(a & b) / max(len(a), len(b)) for a, b in product(first, second)]
    return sum(shares) / max(len(shares), 1)


def principal_directions(rows: Floats, count: int) -> Floats:
    """Find them as columns, by the randomised SVD of Halko, Martinsson and Tropp (2011).

    Stored models rest on this very approximation. RandomState's stream is the one numpy freezes.
    """
    mixtures = np.random.RandomState(0).normal(size=(len(rows), count + _SPARE_DIRECTIONS))
    span = np.linalg.qr(rows.T @ mixtures).Q
    for _ in range(_POWER_ITERATIONS):
        span = np.linalg.qr(rows.T @ (rows @ span)).Q
    _, strengths, directions = np.linalg.svd(rows @ span, full_matrices=False)
    # Fewer rows than directions leave some that are only rounding.
    unexplained = 1 - np.cumsum(strengths**2) / np.sum(strengths**2)
    real = 1 + int(np.count_nonzero(unexplained > 1e-6))
    return np.asarray(span @ directions[: min(count, real)].T)


def _bags(rows: Ints) -> list[list[tuple[int, float]]]:
    """Rows in the sparse form that gensim reads."""
    return [list(zip(np.flatnonzero(r).tolist(), r[r != 0].tolist(), strict=True)) for r in rows]


def _lda(counts: Ints, topics: int) -> Any:
    if find_spec("gensim") is None:
        raise VerifierError(
            "This model or recipe has LDA topics, which need gensim, and gensim has no release "
            "for Python 3.14 or later. Install pan-verifier under Python 3.11 to 3.13."
        )
    from gensim.models import LdaModel

    words = dict.fromkeys(range(counts.shape[1]), "")
    return LdaModel(
        _bags(counts),
        topics,
        words,
        passes=3,
        iterations=20,
        eval_every=None,
        random_state=0,
        # In single precision, OpenBLAS can report false invalid values on vectors of five.
        dtype=np.float64,
    )


def _mixture(model: Any, text: list[tuple[int, float]]) -> Floats:
    # Inference starts at random: a fresh generator keeps each text apart from the ones before.
    model = copy(model)
    model.random_state = np.random.RandomState(0)
    weights = model.inference([text])[0][0]
    return np.asarray(np.sqrt(weights / weights.sum()))
