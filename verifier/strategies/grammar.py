"""LambdaG: does one side's grammar predict the other better than the population's does?

Nini et al. 2026, doi:10.1057/s41599-025-06340-3.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import BACKGROUND, COHORT, STORED
from verifier.strategies.kneser_ney import MAX_ORDER, Sentences, fit
from verifier.strategies.protocol import Explanation, Strategy
from verifier.support.arrays import Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.memo import Memoised
from verifier.text import layers
from verifier.text.bag import SparseVector
from verifier.text.characters import UPPER
from verifier.text.lexicon import MAX_FREQUENT_WORDS, Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view

# Bounds the time and memory that a book costs.
_LARGEST_MODEL = 2**15
_EXPLAINED_WIDTH = 3

Rows = tuple[int, ...]


@dataclass(frozen=True)
class Grammar(Strategy):
    """LambdaG in nats for each symbol, with words masked by their frequency.

    order: the length of the longest n-gram.
    frequent: how many of the most widespread words escape the mask.
    source: whose those are: the `cohort`'s, which may show its topic, or the `stored` ones.
    capitals: whether symbols show capitals, and a masked word its digits.
    discount: what Kneser-Ney smoothing takes from each count.
    samples: how many models of the cohort a side's model is set against.
    mixed: the least number of cohort texts that a sample's sentences are drawn from.
    both_ways: whether the known texts are also scored under a model of the unknown.
    """

    name = "grammar"
    gathers = True
    reads_texts = True
    space = (
        {
            "order": (2, 3, 4, 6, 10),
            "frequent": (50, 100, 200, 300, 500),
            "capitals": (False, True),
            "discount": (0.5, 0.75, 0.9),
            "samples": (4, 8, 30),
            "mixed": (1, 4, 400),
            "both_ways": (False, True),
            "source": (COHORT, STORED),
        },
    )

    order: int = 3
    frequent: int = 200
    capitals: bool = True
    discount: float = 0.75
    samples: int = 8
    mixed: int = 4
    both_ways: bool = True
    source: str = COHORT

    def __post_init__(self) -> None:
        for gene, most in (("order", MAX_ORDER), ("frequent", MAX_FREQUENT_WORDS)):
            if getattr(self, gene) > most:
                raise VerifierError(f"{gene} of {self.name} cannot be above {most}.")

    @property
    def cost(self) -> float:
        return self.order * (1 + self.both_ways) * (0.5 + 0.025 * self.samples)

    @property
    def resources(self) -> tuple[str, ...]:
        return (BACKGROUND,) if self.source == STORED else ()

    def lexicon(self, batch: Batch) -> Lexicon:
        return (batch.resource(BACKGROUND) if self.resources else batch.reference).lexicon

    def features(self, batch: Batch) -> Floats:
        scorer = _BatchScorer(self, batch)
        return np.array([scorer.score(case) for case in range(len(batch))]).reshape(-1, 1)

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        """Each token's share goes to the masked n-gram that it ends."""
        name = f"masked{self.frequent}:1-{min(self.order, _EXPLAINED_WIDTH)}"
        parts: list[tuple[Ints, Floats]] = [(np.empty(0, np.uint32), np.empty(0))]
        for row, by_token in _BatchScorer(self, batch).token_shares(case):
            found = view(name).locate(batch.documents[row], self.lexicon(batch))
            # The widest n-grams come last.
            widest = np.unique(found.ends[::-1], return_index=True)[1]
            parts.append((found.keys[::-1][widest], by_token))
        return [Explanation(name, *SparseVector.sum(parts), 0.0, self.lexicon(batch))]


def _sentences(text: Profile, lexicon: Lexicon, frequent: int, capitals: bool) -> Sentences:
    tokens = text.tokens
    is_rare = lexicon.is_rare(text, frequent)
    symbols = layers.masked(tokens, is_rare).values
    if capitals:
        is_capitalised = tokens.kinds[tokens.starts] == UPPER
        symbols = np.where(is_rare, layers.word_shapes(tokens).values, symbols + is_capitalised)
    # A run of marks, as in "?!" or "...", ends one sentence.
    is_last = tokens.closes_sentence()
    is_last[:-1] &= ~is_last[1:]
    is_last[-1:] = True
    return Sentences.of(symbols, is_last)


class _Sample(NamedTuple):
    """What a model of the cohort is fitted to."""

    texts: Rows
    size: int
    seed: int


class _CohortModels(Memoised):
    """The cohort's sentences, and the models of them that all batches share."""

    _capacity = 512

    def __init__(self, reference: Reference, genes: Grammar, lexicon: Lexicon) -> None:
        if len(reference.documents) < len(reference):
            raise VerifierError(
                f"The {genes.name} strategy needs the cohort's sentences, which a stored "
                "Reference does not hold. Use it in the adapted mode."
            )
        self._genes, self._masking = genes, (lexicon, genes.frequent, genes.capitals)
        self._texts = [self.sentences(text) for text in reference.documents]
        self.sizes = np.array([text.size for text in self._texts], int)

    def sentences(self, text: Profile) -> Sentences:
        return text.get(_sentences, *self._masking)

    def samples(self, allowed: Ints, size: int) -> list[_Sample]:
        """Runs of the allowed texts, whose order is that of their fingerprints.

        Each run starts at a fixed place, so masks that differ elsewhere share its model.
        """
        samples, count = [], self._genes.samples
        for seed in range(count):
            first = allowed.searchsorted(seed * len(self.sizes) // count)
            run = np.concatenate((allowed[first:], allowed[:first]))
            needed = max(int(self.sizes[run].cumsum().searchsorted(size)) + 1, self._genes.mixed)
            samples.append(_Sample(tuple(run[:needed].tolist()), size, seed))
        return samples

    def model(self, sample: _Sample) -> SparseVector:
        return self.get(_CohortModels._fit, sample)

    def _fit(self, sample: _Sample) -> SparseVector:
        return self.fit([self._texts[row] for row in sample.texts], sample.size, sample.seed)

    def fit(self, texts: list[Sentences], size: int, seed: int = 0) -> SparseVector:
        drawn = Sentences.joined(texts).sample(size, seed)
        return fit(drawn, self._genes.order, self._genes.discount)


class _Direction(NamedTuple):
    """One side is scored under a model of the other, and under weighted models of the cohort."""

    model: SparseVector
    rivals: list[tuple[_Sample, float]]
    scored: Rows
    scale: float


class _BatchScorer:
    """Scores the cases of a batch, and works out once whatever several of them need."""

    def __init__(self, genes: Grammar, batch: Batch) -> None:
        self._genes, self._batch = genes, batch
        self._cohort = cohort = batch.reference.get(_CohortModels, genes, genes.lexicon(batch))
        self._texts = texts = [cohort.sentences(text) for text in batch.documents]
        allowed = [np.flatnonzero(row) for row in batch.masks.allowed]
        self._room = [min(int(cohort.sizes[rows].sum()), _LARGEST_MODEL) for rows in allowed]
        self._counts = counts = cache(lambda row: texts[row].counts(genes.order))
        self._model = cache(lambda rows, size: cohort.fit([texts[row] for row in rows], size))
        self._samples = cache(lambda mask, size: cohort.samples(allowed[mask], size))
        self._ordinary = cache(lambda sample, row: cohort.model(sample).dot(counts(row)))

    def score(self, case: int) -> float:
        total = 0.0
        for model, rivals, scored, scale in self._directions(case):
            for row in scored:
                ordinary = sum(weight * self._ordinary(sample, row) for sample, weight in rivals)
                total += scale * (model.dot(self._counts(row)) - ordinary)
        return total

    def token_shares(self, case: int) -> list[tuple[int, Floats]]:
        """The rows of the scored texts, each with its tokens' shares of the score."""
        shares = []
        for model, rivals, scored, scale in self._directions(case):
            for row in scored:
                text = self._texts[row]
                keys = text.keys(self._genes.order)
                ordinary = sum(weight * self._cohort.model(s).at(keys) for s, weight in rivals)
                by_symbol = scale * (model.at(keys) - ordinary).sum(axis=(0, 1))
                # The end of a sentence is no token, so its share goes to the one before.
                ends = text.lengths.cumsum() - 1
                by_symbol[ends - 1] += by_symbol[ends]
                shares.append((row, np.delete(by_symbol, ends)))
        return shares

    def _directions(self, case: int) -> list[_Direction]:
        batch = self._batch
        known = tuple(batch.known_sides[batch.side_rows[case]].tolist())
        unknown, mask = (int(batch.unknown_rows[case]),), int(batch.masks.rows[case])
        sizes = {side: sum(self._texts[row].size for row in side) for side in (known, unknown)}
        if not (self._room[mask] and all(sizes.values())):
            return []
        ways = [(known, unknown), (unknown, known)][: 1 + self._genes.both_ways]
        directions = []
        for modelled, scored in ways:
            # A larger model predicts anything better, so no side may outgrow the cohort's samples.
            size = min(sizes[modelled], self._room[mask])
            rivals = [
                (sample, weight / self._genes.samples)
                for step, weight in _steps(size, self._room[mask])
                for sample in self._samples(mask, step)
            ]
            scale = 1 / sizes[scored] / len(ways)
            directions.append(_Direction(self._model(modelled, size), rivals, scored, scale))
        return directions


def _steps(size: int, room: int) -> list[tuple[int, float]]:
    """The powers of two around a size, with weights that interpolate on a log scale.

    Samples of those few sizes serve every case.
    """
    low = 1 << size.bit_length() - 1
    if size == low:
        return [(low, 1.0)]
    high = min(2 * low, room)
    share = float(np.log(size / low) / np.log(high / low))
    return [(low, 1 - share), (high, share)]
