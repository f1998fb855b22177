"""Where one text lies in an atlas: all that the strategies of the general models need of it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verifier.reference.atlas import Atlas, Space, unit
from verifier.support.arrays import Floats, Ints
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
            place, uncharted = _place(passage, space, atlas)
            sums[name] = Place(*map(np.add, sums[name], place)) if name in sums else place
            for view_name in uncharted.keys() & rare.keys():
                rare[view_name].append(uncharted[view_name])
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
    starts = text.tokens.starts[text.tokens.is_word]
    cuts = starts[np.arange(1, count) * len(starts) // count].tolist()
    for start, end in pairwise([0, *cuts, len(text.text)]):
        yield Profile(Document.verbatim(text.text[start:end].strip(), TYPOGRAPHY))


def mean_of_rare(parts: list[Rare], shares: Iterable[float]) -> Rare:
    if len(parts) == 1:
        return parts[0]
    keys, places = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
    values = [part.values * share for part, share in zip(parts, shares, strict=True)]
    return Rare(keys, np.bincount(places, np.concatenate(values)).astype(np.float32))


def _place(passage: Profile, space: Space, atlas: Atlas) -> tuple[Place, dict[str, Rare]]:
    deviations, uncharted, surprise, outside = [], {}, 0.0, 0.0
    for chart in space.charts:
        bag = passage.get(view(chart.view).using(atlas.lexicon))
        places = chart.index.find(bag.keys)
        deviations.append(own := chart.deviations(bag, places))
        is_rare = places == len(chart.keys)
        counts = bag.counts[is_rare]
        uncharted[chart.view] = Rare(bag.keys[is_rare], unit(np.log1p(counts, dtype=np.float32)))
        surprise += math.log((own @ own + 1e-9) / (chart.noise(bag.total) + 1e-9))
        outside += counts.sum() / max(bag.total, 1)

    point = space.point(deviations)
    broad = space.basis @ point
    learned, kind, nearness = broad @ space.metric, np.zeros_like(broad), 0.0
    if space.pool.size:
        likeness = space.unit_pool @ unit(broad)
        order = np.argsort(-likeness)
        kind = space.pool[order[: min(_NEIGHBOURS, len(order) // 2)]].mean(0, dtype=np.float32)
        nearness = likeness[order[:_NEAREST]].mean()
    charts = len(space.charts)
    traits = [broad @ broad, learned @ learned, nearness, surprise / charts, outside / charts]
    local = unit(learned - kind @ space.metric)
    residual = unit(point - broad @ space.basis) if broad.size else point
    return Place(residual, broad, learned, local, kind, np.array(traits, np.float32)), uncharted
