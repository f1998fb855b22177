"""Training problems, set up so that they are scored as new authors' problems will be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import groupby
from math import ceil

import numpy as np

from verifier.model.model import ADAPTED, FROZEN
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE, COHORT_SIZE, fingerprints, sample
from verifier.strategies.batch import Batch, Case
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Bools, Floats, Ints
from verifier.support.errors import VerifierError
from verifier.support.memo import Memo
from verifier.text.document import Document
from verifier.text.profile import Profile
from verifier.training.data.dataset import Dataset, Example
from verifier.training.data.folds import group_problems, split_authors
from verifier.training.data.recombination import balanced, shortened
from verifier.training.recipes.schema import Recipe

# A profile takes about half a megabyte once a search has counted it in every view. Of a dataset
# with more texts, each is profiled when its part is scored, and forgotten afterwards.
_KEPT_PROFILES = 3000
# A part holds dense rows for its texts.
_PART_EXAMPLES = 400


@dataclass(frozen=True, eq=False)
class TrainingPart:
    """Examples that share a Reference and lie in the same half of the authors.

    `rank` numbers the pieces of a part that was too large.
    """

    examples: tuple[Example, ...]
    reference: Reference
    half: int
    rank: int = 0
    _features: Memo = field(default_factory=lambda: Memo(20_000), init=False)

    @cached_property
    def batch(self) -> Batch:
        # An excerpt has another fingerprint than its text, which is no impostor for it either.
        own = [
            np.isin(self.reference.fingerprints, fingerprints(e.case.documents))
            for e in self.examples
        ]
        return Batch([e.excerpt or e.case for e in self.examples], self.reference, np.array(own))

    def features(self, strategy: Strategy) -> Floats:
        return self._features.get(self, TrainingPart._work_out, strategy)

    def forget(self) -> None:
        """Free all but the features."""
        vars(self).pop("batch", None)

    def pieces(self) -> Iterator["TrainingPart"]:
        """The same examples in parts of a bounded size, each with its share of every kind."""
        count = ceil(len(self.examples) / _PART_EXAMPLES)
        return (replace(self, examples=self.examples[n::count], rank=n) for n in range(count))

    def _work_out(self, strategy: Strategy) -> Floats:
        self.reference.tabulate(strategy.tables)
        return strategy.features(self.batch)


class TrainingSet:
    """A row for each example of each part, with label-free features cached by strategy."""

    def __init__(
        self, parts: Sequence[TrainingPart], dataset: Dataset, extra_weight: float
    ) -> None:
        self.parts, self.dataset, self.extra_weight = parts, dataset, extra_weight
        self.examples = [example for part in parts for example in part.examples]
        self.labels: Bools = np.array([example.same for example in self.examples])
        self.is_extra: Bools = np.array([example.extra for example in self.examples])
        self.halves: Ints = np.array([part.half for part in parts for _ in part.examples])
        self.words: Ints = np.array([(e.excerpt or e.case).shorter_side for e in self.examples])
        self.sources = np.array([example.source for example in self.examples])
        self.groups = group_problems([example.case for example in self.examples], dataset)

        # A source counts by its weight whatever its size, and in it each class alike.
        self.weights: Floats = np.where(self.is_extra, extra_weight, 1.0)
        for source in dataset.texts:
            for same in (True, False):
                rows = (self.sources == source) & (self.labels == same)
                self.weights[rows] /= self.weights[rows].sum() / dataset.weights[source]

    def features(self, strategy: Strategy) -> Floats:
        return np.vstack([part.features(strategy) for part in self.parts])

    def settle(self, strategies: Sequence[Strategy]) -> None:
        """Work out these features a Reference at a time, and free the matrices behind them."""
        for reference, parts in groupby(self.parts, lambda part: part.reference):
            for part in parts:
                for strategy in strategies:
                    part.features(strategy)
                part.forget()
            reference.forget()

    def half(self, half: int, most: int | None = None) -> "TrainingSet":
        """One half of the authors: whole parts of it, until there are `most` examples."""
        parts, count = [], 0
        for part in sorted(self.parts, key=lambda part: part.rank):
            if part.half == half and (most is None or count < most):
                parts.append(part)
                count += len(part.examples)
        return TrainingSet(parts, self.dataset, self.extra_weight)


def profiled(dataset: Dataset) -> Dataset:
    """With a new profile of each text, which all parts share and which is freed with the result."""
    if len(dataset.documents) > _KEPT_PROFILES:
        return dataset
    profile = cache(Profile)
    examples = (
        replace(e, case=Case(tuple(map(profile, e.case.known)), profile(e.case.unknown)))
        for e in dataset.examples
    )
    texts = {name: tuple(map(profile, texts)) for name, texts in dataset.texts.items()}
    return replace(dataset, examples=tuple(examples), texts=texts)


def training_sets(dataset: Dataset, recipe: Recipe, seed: int) -> dict[str, TrainingSet]:
    """The same problems in each of the recipe's modes."""
    design, random = recipe.problems, np.random.default_rng(seed)
    split = split_authors(dataset, design.parts, seed)
    if len(split) < 2:
        raise VerifierError(
            "There are too few authors to train on. Training needs at least four, two of them "
            "with two texts or more, so that it can test itself on authors that it has not seen."
        )
    shares = []
    for authors in split:
        examples = balanced(dataset.only(authors), dataset, random, design.recombined).examples
        shares.append(
            [*examples, *shortened(examples, design.excerpts, design.fewest_words, random)]
        )

    def by_source(reference_for: Callable[[str], Reference]) -> Iterator[TrainingPart]:
        for source in dataset.texts:
            reference = reference_for(source)
            for half in (0, 1):
                examples = (e for share in shares[half::2] for e in share if e.source == source)
                yield TrainingPart(tuple(examples), reference, half)

    def parts(mode: str) -> Iterator[TrainingPart]:
        if mode == FROZEN:
            for index, (authors, share) in enumerate(zip(split, shares, strict=True)):
                yield TrainingPart(
                    tuple(share), stored_reference(dataset.without(authors), recipe), index % 2
                )
            if design.foreign and len(dataset.texts) > 1:
                yield from by_source(lambda name: stored_reference(_others(dataset, name), recipe))
        elif mode == ADAPTED:
            yield from by_source(
                lambda name: Reference.of(dataset.texts[name], ADAPTED_COHORT_SIZE, recipe.tagger)
            )
        else:
            yield from by_source(lambda _: Reference.of([], tagger=recipe.tagger))

    return {
        mode: TrainingSet(
            [p for part in parts(mode) for p in part.pieces()], dataset, design.extra_weight
        )
        for mode in recipe.modes
    }


def stored_reference(dataset: Dataset, recipe: Recipe) -> Reference:
    """The sources fill the cohort in equal shares, as far as their texts go."""
    cohort: list[Document] = []
    smallest_first = sorted(dataset.texts.values(), key=len)
    for done, texts in enumerate(smallest_first):
        cohort += sample(texts, (COHORT_SIZE - len(cohort)) // (len(smallest_first) - done))
    return Reference.of(cohort, tagger=recipe.tagger)


def _others(dataset: Dataset, source: str) -> Dataset:
    return dataset.without(dataset.of_sources([source]).authors)
