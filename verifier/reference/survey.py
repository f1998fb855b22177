"""Where one text lies in an atlas: all that the strategies of the general models need of it."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verifier.reference.atlas import Atlas, Space, log_counts, unit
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


class Place(NamedTuple):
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


class Survey(NamedTuple):
    places: Mapping[str, Place]
    rare: Mapping[str, Rare]
    passages: int
    words: int


def survey(text: Profile, atlas: Atlas) -> Survey:
    sums: dict[str, Place] = {}
    rare: dict[str, list[Rare]] = {name: [] for name in RARE_VIEWS}
    count = 0
    for passage in passages(text):
        count += 1
        for name, space in atlas.spaces.items():
            place = _place(space, *_charted(passage, space, atlas, rare))
            sums[name] = Place(*map(np.add, sums[name], place)) if name in sums else place
    return Survey(
        {name: Place(*(part / count for part in place)) for name, place in sums.items()},
        {name: mean_of_rare(parts, [1 / count] * count) for name, parts in rare.items() if parts},
        count,
        word_count(text.tokens),
    )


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


def usual_traits(surveys: Sequence[Survey], layer: str) -> Floats:
    """Each trait's intercept, its slope on log length, and its spread about that line."""
    lengths = np.vander(np.log1p([each.words / each.passages for each in surveys]), 2, True)
    traits = np.array([each.places[layer].traits for each in surveys], float)
    line = np.linalg.lstsq(lengths, traits)[0]
    return np.vstack([line, (traits - lengths @ line).std(axis=0) + 1e-6])


def mean_of_rare(parts: list[Rare], shares: Iterable[float]) -> Rare:
    if len(parts) == 1:
        return parts[0]
    keys, places = distinct_keys(np.concatenate([part.keys for part in parts]))
    values = [part.values * share for part, share in zip(parts, shares, strict=True)]
    return Rare(keys, np.bincount(places, np.concatenate(values)).astype(np.float32))


def _place(space: Space, point: Floats, surprise: float, outside: float) -> Place:
    broad = space.basis @ point
    learned, kind, nearness = broad @ space.metric, np.zeros_like(broad), 0.0
    if space.pool.size:
        likeness = space.unit_pool @ unit(broad)
        neighbours = min(_NEIGHBOURS, len(likeness) // 2)
        near = np.argpartition(-likeness, neighbours)[:neighbours]
        kind = space.full_pool.take(near, axis=0).mean(axis=0)
        nearness = np.sort(likeness)[-_NEAREST:].mean()
    traits = [broad @ broad, learned @ learned, nearness, surprise, outside]
    local = unit(learned - kind @ space.metric)
    residual = unit(point - broad @ space.basis) if broad.size else point
    return Place(residual, broad, learned, local, kind, np.array(traits, np.float32))


def _charted(
    passage: Profile, space: Space, atlas: Atlas, rare: dict[str, list[Rare]]
) -> tuple[Floats, float, float]:
    """Its point in the space, and its last two traits. What is uncharted is added to `rare`."""
    deviations, surprise, outside = [], 0.0, 0.0
    for chart in space.charts:
        bag = passage.get(view(chart.view).using(atlas.lexicon))
        places = chart.index.find(bag.keys)
        deviations.append(own := chart.deviations(bag, places))
        uncharted = (places == len(chart.keys)).nonzero()[0]
        counts = bag.counts.take(uncharted)
        if chart.view in rare:
            rare[chart.view].append(Rare(bag.keys.take(uncharted), unit(log_counts(counts))))
        surprise += math.log((own @ own + 1e-9) / (chart.noise(bag.total) + 1e-9))
        outside += counts.sum() / max(bag.total, 1)
    return space.point(deviations), surprise / len(space.charts), outside / len(space.charts)
