"""Embedding texts in a background model. An embedding is all that the general models need."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import numpy as np

from verifier.reference.background import BackgroundModel, Space, log_counts, unit
from verifier.support.arrays import Floats
from verifier.text.bag import SparseVector
from verifier.text.document import Document
from verifier.text.length import word_count
from verifier.text.lexicon import Lexicon
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile
from verifier.text.views import view

# The longest texts that the models learn from. A longer one is the mean of its passages, so it
# scores as they do, with less noise.
PASSAGE_WORDS = 1500
RARE_VIEWS = ("word:1", "word:2", "tight-char:4")
_NEIGHBOURS = 200
_NEAREST = 30
_PASSAGES_AT_ONCE = 48


class SpaceEmbedding(NamedTuple):
    """A text's embedding in one space.

    `broad` has its coordinates along the main directions, and `residual` the rest of it, at unit
    length. `learned` is `broad` under the learned metric. `kind` is the mean of its nearest
    neighbours in the pool, and `local` is the direction from there to the text, under the metric.
    """

    residual: Floats
    broad: Floats
    learned: Floats
    local: Floats
    kind: Floats
    # The share of it that lies along the main directions; its squared length under the metric;
    # its likeness to the nearest texts of the pool; the log of its deviations over those of
    # chance; the share of its observations that are out of vocabulary.
    traits: Floats


class Embedding(NamedTuple):
    """`rare` has a unit vector for each of `RARE_VIEWS`, over what is out of vocabulary."""

    spaces: Mapping[str, SpaceEmbedding]
    rare: Mapping[str, SparseVector]
    passages: int = 1
    words: int = 0


def embed(texts: Sequence[Profile], background: BackgroundModel) -> list[Embedding]:
    """Each profile remembers its embedding. Many take far less time together than one by one."""
    slots = [text.get(_slot, background) for text in texts]
    new = [number for number, slot in enumerate(slots) if not slot]
    numbered = ((number, each) for number in new for each in passages(texts[number]))
    for number, own in groupby(_embed_passages(numbered, background), lambda pair: pair[0]):
        slots[number].append(_mean((each for _, each in own), word_count(texts[number].tokens)))
    return [slot[0] for slot in slots]


def _slot(text: Profile, background: BackgroundModel) -> list[Embedding]:
    return []


def passages(text: Profile) -> Iterator[Profile]:
    """Cut the text, without its typography, into equal stretches of up to `PASSAGE_WORDS`."""
    if text.normalisation != TYPOGRAPHY:
        text = Profile(Document(text.text, TYPOGRAPHY))
    count = math.ceil(word_count(text.tokens) / PASSAGE_WORDS)
    if count <= 1:
        yield text
        return
    for first, end in pairwise(number * text.length // count for number in range(count + 1)):
        yield Profile(text.excerpt(first, end - first))


def usual_traits(embeddings: Sequence[Embedding], layer: str) -> Floats:
    """Fit each trait's intercept, and its slope on log length."""
    lengths = np.vander(np.log1p([each.words / each.passages for each in embeddings]), 2, True)
    traits = np.array([each.spaces[layer].traits for each in embeddings], float)
    return np.asarray(np.linalg.lstsq(lengths, traits)[0])


def _mean(parts: Iterable[Embedding], words: int) -> Embedding:
    sums: dict[str, SpaceEmbedding] = {}
    rare = []
    for part in parts:
        rare.append(part.rare)
        for name, own in part.spaces.items():
            sums[name] = SpaceEmbedding(*map(np.add, sums[name], own)) if name in sums else own
    count = len(rare)
    return Embedding(
        {name: SpaceEmbedding(*(each / count for each in own)) for name, own in sums.items()},
        {name: SparseVector.mean([r[name] for r in rare], [1 / count] * count) for name in rare[0]},
        count,
        words,
    )


def _embed_passages(
    numbered: Iterator[tuple[int, Profile]], background: BackgroundModel
) -> Iterator[tuple[int, Embedding]]:
    while group := list(islice(numbered, _PASSAGES_AT_ONCE)):
        numbers, texts = zip(*group, strict=True)
        rare: list[dict[str, SparseVector]] = [{} for _ in group]
        spaces = {
            name: _project(space, *_count(texts, space, background.lexicon, rare))
            for name, space in background.spaces.items()
        }
        for row, number in enumerate(numbers):
            yield number, Embedding({name: each[row] for name, each in spaces.items()}, rare[row])


def _count(
    texts: Sequence[Profile], space: Space, lexicon: Lexicon, rare: list[dict[str, SparseVector]]
) -> tuple[Floats, Floats]:
    """Return each text's point in the space and its last two traits, and fill in `rare`."""
    deviations: list[list[Floats]] = [[] for _ in texts]
    traits = np.zeros((len(texts), 2))
    # One block at a time, which then stays in the processor's cache.
    for block in space.blocks:
        counter = view(block.view).using(lexicon)
        for row, bag in enumerate([text.get(counter) for text in texts]):
            columns = block.index.find(bag.keys)
            deviations[row].append(own := block.deviations(bag, columns))
            unseen = (columns == len(block.keys)).nonzero()[0]
            counts = bag.counts.take(unseen)
            if block.view in RARE_VIEWS:
                rare[row][block.view] = SparseVector(bag.keys[unseen], unit(log_counts(counts)))
            surprise = math.log((own @ own + 1e-9) / (block.noise(bag.total) + 1e-9))
            traits[row] += surprise, counts.sum() / max(bag.total, 1)
    return np.array([*map(space.point, deviations)]), traits / len(space.blocks)


def _project(space: Space, points: Floats, last_traits: Floats) -> list[SpaceEmbedding]:
    """This works in double precision, so that a passage's batch cannot show in its embedding."""
    broad, residuals = space.split(points)
    learned, kind, nearness = broad @ space.metric, np.zeros_like(broad), np.zeros(len(broad))
    if space.pool.size:
        neighbours = min(_NEIGHBOURS, len(space.pool) // 2)
        for row, likeness in enumerate(unit(broad) @ space.unit_pool.T):
            ordered = np.sort(likeness)
            kind[row] = space.full_pool[likeness >= ordered[-neighbours]].mean(axis=0)
            nearness[row] = ordered[-_NEAREST:].mean()
    squares = np.vecdot(broad, broad), np.vecdot(learned, learned)
    traits = np.column_stack([*squares, nearness, last_traits])
    local = unit(learned - kind @ space.metric)
    small = (each.astype(np.float32) for each in (broad, learned, local, kind, traits))
    return list(map(SpaceEmbedding, unit(residuals), *small))
