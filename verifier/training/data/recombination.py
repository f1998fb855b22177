"""New problems from a dataset's own texts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import numpy as np

from verifier.strategies.batch import Case
from verifier.text.document import Document
from verifier.training.data.dataset import Dataset, Example

T = TypeVar("T")

# A part may be too small to hold as many distinct problems as were asked for.
_TRIES_PER_PROBLEM = 8
# How many known texts the problems of a folder of authors have.
_KNOWN_COUNTS = (1, 1, 2, 3, 5)


def balanced(
    part: Dataset, whole: Dataset, random: np.random.Generator, made: float = 0
) -> Dataset:
    """`part` with as many problems of each class in each source.

    Splitting by author drops different-author problems, and new ones take their place. `made`
    asks for that many extra problems for each of those.
    """
    examples: list[Example] = []
    for source in part.texts:
        mixer = _Mixer(part, whole, source, random)
        own = [example for example in part.examples if example.source == source]
        largest_class = max(sum(e.same for e in own), sum(not e.same for e in own))
        # A folder of authors has no problems of its own: it gives one for each text.
        wanted = largest_class if own else (len(part.texts[source]) + 1) // 2
        taken = {example.case for example in own}
        for same in (True, False):
            kept = [example for example in own if example.same == same]
            examples += kept + mixer.make(same, wanted - len(kept), taken)
        extra = [mixer.make(same, round(made * wanted), taken) for same in (True, False)]
        examples += [replace(e, extra=True) for pair in zip(*extra, strict=False) for e in pair]
    return replace(part, examples=tuple(examples))


def shortened(
    examples: Sequence[Example], share: float, fewest_words: int, random: np.random.Generator
) -> list[Example]:
    """Copies of a share of the examples, with every text cut to an excerpt.

    Lengths are drawn without regard to the label, so they teach nothing but doubt.
    """
    copies = []
    for index in random.permutation(len(examples))[: round(share * len(examples))]:
        case = examples[index].case
        longest = max(text.length for text in case.documents)
        words = round(np.exp(random.uniform(*np.log([min(fewest_words, longest), longest]))))
        *known, unknown = (
            text.excerpt(int(random.integers(max(text.length - words, 0) + 1)), words)
            for text in case.documents
        )
        copies.append(replace(examples[index], extra=True, excerpt=Case.of(known, unknown)))
    return copies


class _Mixer:
    """Makes problems shaped like those of one source."""

    def __init__(
        self, part: Dataset, whole: Dataset, source: str, random: np.random.Generator
    ) -> None:
        self.source, self.random, self.origins = source, random, part.origins
        self.texts: dict[int, list[Document]] = defaultdict(list)
        for text in {part.origins[text].work: text for text in part.texts[source]}.values():
            self.texts[part.origins[text].author].append(text)
        examples = [example for example in whole.examples if example.source == source]
        self.known_counts = [len(example.case.known) for example in examples] or _KNOWN_COUNTS
        self.unknowns = {example.case.unknown for example in examples}
        self.authors = list(self.texts)
        self.places = {author: place for place, author in enumerate(self.authors)}
        self.contrasted: dict[int, set[int]] = defaultdict(set)
        for first, second in (whole.authors_of(e.case) for e in examples if not e.same):
            if first != second and first in self.places and second in self.places:
                self.contrasted[first].add(self.places[second])
                self.contrasted[second].add(self.places[first])

    def make(self, same: bool, count: int, taken: set[Case]) -> list[Example]:
        prolific = [text for texts in self.texts.values() if len(texts) > 1 for text in texts]
        if not prolific or (not same and len(self.texts) < 2):
            return []
        draw = self._same_author if same else self._different_authors
        cases = _distinct(lambda: draw(self._pick(prolific)), count * _TRIES_PER_PROBLEM, taken)
        return [Example(case, same, self.source) for case in islice(cases, count)]

    def _same_author(self, unknown: Document) -> Case:
        others = [text for text in self.texts[self.origins[unknown].author] if text != unknown]
        chosen = self.random.permutation(len(others))[: self._pick(self.known_counts)]
        return Case.of((others[index] for index in chosen), unknown)

    def _different_authors(self, replaced: Document) -> Case:
        """A same-author problem with its unknown swapped, so the known sides look alike."""
        author = self.origins[replaced].author
        # Two numbers may hide one author, unless a label says that they differ.
        if self.contrasted[author]:
            place = self._pick(sorted(self.contrasted[author]))
        else:
            place = self._pick(range(len(self.authors) - 1))
            place += place >= self.places[author]
        candidates = self.texts[self.authors[place]]
        unknown = self._pick([text for text in candidates if text in self.unknowns] or candidates)
        return replace(self._same_author(replaced), unknown=unknown)

    def _pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random.integers(len(choices)))]


def _distinct(draw: Callable[[], Case], tries: int, taken: set[Case]) -> Iterator[Case]:
    for _ in range(tries):
        case = draw()
        if case not in taken:
            taken.add(case)
            yield case
