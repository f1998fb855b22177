"""A text's embedding in a background model: all that the general models need of it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import numpy as np

from verifier.reference.background import BackgroundModel, Space, log_counts, unit
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import distinct_keys
from verifier.text.document import Document
from verifier.text.length import word_count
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
    """A text in one space.

    `broad` has its coordinates along the main directions, and `residual` the rest of it, at unit
    length. `learned` is `broad` under the learned metric. `kind` is the middle of the nearest
    texts of the pool, and `local` the direction from there to the text, under the metric.
    """

    residual: Floats
    broad: Floats
    learned: Floats
    local: Floats
    kind: Floats
    # The share of it that lies along the main directions; its squared length under the metric;
    # its likeness to the nearest texts of the pool; the log of its deviations over those of
    # chance; the share of its observations that are not charted.
    traits: Floats


class Rare(NamedTuple):
    """Observations that are in no chart, in rising order, and a unit vector over them."""

    keys: Ints
    values: Floats


class Embedding(NamedTuple):
    places: Mapping[str, SpaceEmbedding]
    rare: Mapping[str, Rare]
    passages: int
    words: int


class _Charted(NamedTuple):
    """For each passage: its point in one space, its last two traits, and what is uncharted."""

    points: Floats
    traits: Floats
    rare: dict[str, list[Rare]]


class _Passage(NamedTuple):
    """`text` is the number of the text that it is from."""

    text: int
    places: dict[str, SpaceEmbedding]
    rare: dict[str, Rare]


def embedding(text: Profile, background: BackgroundModel) -> Embedding:
    return embeddings([text], background)[0]


def embeddings(texts: Sequence[Profile], background: BackgroundModel) -> list[Embedding]:
    """Each profile remembers its own. Many take far less time together than one by one."""
    slots = [text.get(_slot, background) for text in texts]
    new = [(text, slot) for text, slot in zip(texts, slots, strict=True) if not slot]
    for number, own in groupby(
        _placed([text for text, _ in new], background), lambda each: each.text
    ):
        text, slot = new[number]
        slot.append(_mean(own, word_count(text.tokens)))
    return [slot[0] for slot in slots]


def _slot(text: Profile, background: BackgroundModel) -> list[Embedding]:
    return []


def passages(text: Profile) -> Iterator[Profile]:
    """The text without its typography, in equal stretches of up to `PASSAGE_WORDS`."""
    if text.normalisation != TYPOGRAPHY:
        text = Profile(Document(text.text, TYPOGRAPHY))
    count = math.ceil(word_count(text.tokens) / PASSAGE_WORDS)
    if count <= 1:
        yield text
        return
    for first, end in pairwise(number * text.length // count for number in range(count + 1)):
        yield Profile(text.excerpt(first, end - first))


def usual_traits(embeddings: Sequence[Embedding], layer: str) -> Floats:
    """Each trait's intercept, and its slope on log length."""
    lengths = np.vander(np.log1p([each.words / each.passages for each in embeddings]), 2, True)
    traits = np.array([each.places[layer].traits for each in embeddings], float)
    return np.asarray(np.linalg.lstsq(lengths, traits)[0])


def mean_of_rare(parts: list[Rare], shares: Iterable[float]) -> Rare:
    """In double precision if the shares are numpy's, and else in single."""
    if len(parts) == 1:
        return parts[0]
    keys, places = distinct_keys(np.concatenate([part.keys for part in parts]))
    values = [part.values * share for part, share in zip(parts, shares, strict=True)]
    return Rare(keys, np.bincount(places, np.concatenate(values)).astype(values[0].dtype))


def _placed(texts: Sequence[Profile], background: BackgroundModel) -> Iterator[_Passage]:
    numbered = ((number, each) for number, text in enumerate(texts) for each in passages(text))
    while group := list(islice(numbered, _PASSAGES_AT_ONCE)):
        places: dict[str, list[SpaceEmbedding]] = {}
        rare: dict[str, list[Rare]] = {}
        for name, space in background.spaces.items():
            charted = _charted([passage for _, passage in group], space, background)
            places[name] = _places(space, charted)
            rare |= charted.rare
        for row, (number, _) in enumerate(group):
            yield _Passage(
                number,
                {name: each[row] for name, each in places.items()},
                {name: each[row] for name, each in rare.items()},
            )


def _mean(own: Iterable[_Passage], words: int) -> Embedding:
    sums: dict[str, SpaceEmbedding] = {}
    rare = []
    for passage in own:
        rare.append(passage.rare)
        for name, place in passage.places.items():
            sums[name] = SpaceEmbedding(*map(np.add, sums[name], place)) if name in sums else place
    count = len(rare)
    return Embedding(
        {name: SpaceEmbedding(*(part / count for part in place)) for name, place in sums.items()},
        {name: mean_of_rare([r[name] for r in rare], [1 / count] * count) for name in rare[0]},
        count,
        words,
    )


def _places(space: Space, charted: _Charted) -> list[SpaceEmbedding]:
    """In double precision, so that which passages are placed together cannot show."""
    broad, residuals = space.split(charted.points)
    learned, kind, nearness = broad @ space.metric, np.zeros_like(broad), np.zeros(len(broad))
    if space.pool.size:
        neighbours = min(_NEIGHBOURS, len(space.pool) // 2)
        for row, likeness in enumerate(unit(broad) @ space.unit_pool.T):
            ordered = np.sort(likeness)
            kind[row] = space.full_pool[likeness >= ordered[-neighbours]].mean(axis=0)
            nearness[row] = ordered[-_NEAREST:].mean()
    squares = np.vecdot(broad, broad), np.vecdot(learned, learned)
    traits = np.column_stack([*squares, nearness, charted.traits])
    local = unit(learned - kind @ space.metric)
    small = (each.astype(np.float32) for each in (broad, learned, local, kind, traits))
    return list(map(SpaceEmbedding, unit(residuals), *small))


def _charted(group: Sequence[Profile], space: Space, background: BackgroundModel) -> _Charted:
    """A chart at a time, which then stays in the processor's cache."""
    deviations: list[list[Floats]] = [[] for _ in group]
    traits = np.zeros((len(group), 2))
    rare: dict[str, list[Rare]] = defaultdict(list)
    for block in space.blocks:
        counter = view(block.view).using(background.lexicon)
        for row, bag in enumerate([passage.get(counter) for passage in group]):
            places = block.index.find(bag.keys)
            deviations[row].append(own := block.deviations(bag, places))
            uncharted = (places == len(block.keys)).nonzero()[0]
            counts = bag.counts.take(uncharted)
            if block.view in RARE_VIEWS:
                rare[block.view].append(Rare(bag.keys.take(uncharted), unit(log_counts(counts))))
            surprise = math.log((own @ own + 1e-9) / (block.noise(bag.total) + 1e-9))
            traits[row] += surprise, counts.sum() / max(bag.total, 1)
    return _Charted(np.array([*map(space.point, deviations)]), traits / len(space.blocks), rare)
