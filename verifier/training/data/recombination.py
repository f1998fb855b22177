"""New problems from a dataset's own texts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations
from random import Random

import numpy as np

from verifier.ratios.pairing import KNOWN_COUNTS, AuthoredText, trial_pairs
from verifier.strategies.batch import Case
from verifier.text.profile import Profile
from verifier.training.data.dataset import Dataset, Example

# A part may be too small to hold as many distinct problems as were asked for.
_TRIES_PER_PROBLEM = 8


def balanced(
    part: Dataset, whole: Dataset, random: np.random.Generator, made: float = 0
) -> Dataset:
    """`part` with as many problems of each class in each source.

    Splitting by author drops different-author problems, and new ones take their place. `made`
    asks for that many extra problems for each of those.
    """
    examples: list[Example] = []
    for source in part.texts:
        new = _new_examples(part, whole, source, Random(int(random.integers(2**32))))
        own = [example for example in part.examples if example.source == source]
        largest_class = max(sum(e.same for e in own), sum(not e.same for e in own))
        # A collection has no problems of its own: it gives one for each text.
        wanted = largest_class if own else (len(part.texts[source]) + 1) // 2
        for same in (True, False):
            kept = [example for example in own if example.same == same]
            examples += kept + new(same, wanted - len(kept))
        extra = [new(same, round(made * wanted)) for same in (True, False)]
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


def _new_examples(
    part: Dataset, whole: Dataset, source: str, chance: Random
) -> Callable[[bool, int], list[Example]]:
    """A function that gives up to so many problems of a class, shaped like the source's own."""
    texts = part.texts[source]
    origins = enumerate(map(part.origins.__getitem__, texts))
    pieces = [AuthoredText(Profile.of(texts[n]), each.author, each.work, n) for n, each in origins]
    given = [example for example in whole.examples if example.source == source]
    # Two numbers may hide one author, unless a label says that they differ.
    present, impostors = {piece.author for piece in pieces}, defaultdict(list)
    for pair in sorted({tuple(sorted(whole.authors_of(e.case))) for e in given if not e.same}):
        for author, other in permutations(pair) if len(present & set(pair)) == 2 else ():
            impostors[author].append(other)
    known_counts = [len(example.case.known) for example in given] or KNOWN_COUNTS
    pairs = trial_pairs(pieces, chance, known_counts, impostors, {e.case.unknown for e in given})
    taken = {example.case for example in part.examples}

    def draw(same: bool, count: int) -> Iterator[Example]:
        for two in islice(pairs, count * _TRIES_PER_PROBLEM):
            known, unknown = two[0 if same else 1]
            case = Case.of((texts[piece.source] for piece in known), texts[unknown.source])
            if case not in taken:
                taken.add(case)
                yield Example(case, same, source)

    return lambda same, count: list(islice(draw(same, count), count))
