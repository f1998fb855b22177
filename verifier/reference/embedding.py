"""Embedding texts in a background model. An embedding is all that the general models need."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from verifier.reference.background import BackgroundModel, Space, unit
from verifier.reference.thinning import sampled_logs
from verifier.support.arrays import Floats
from verifier.text.bag import SparseVector
from verifier.text.document import Document
from verifier.text.length import words_of
from verifier.text.lexicon import Lexicon
from verifier.text.normalise import TYPOGRAPHY
from verifier.text.profile import Profile
from verifier.text.views import view

# The longest texts that a background model learns from. A longer one stands for the mean of all
# samples of this length, so it scores as they do, with less noise.
SAMPLE_WORDS = 1500
RARE_VIEWS = ("word:1", "word:2", "tight-char:4")
_NEIGHBOURS = 200
_NEAREST = 30
_TEXTS_AT_ONCE = 48


class SpaceEmbedding(NamedTuple):
    """A text's embedding in one space.

    `broad` has its coordinates along the main directions, and `residual` the rest of it, at unit
    length in a sample. `learned` is `broad` under the learned metric. `kind` is the mean of its
    nearest neighbours in the pool, and `local` the direction from there to it, under the metric.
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
    """`rare` has a vector for each of `RARE_VIEWS`, over what is out of vocabulary."""

    spaces: Mapping[str, SpaceEmbedding]
    rare: Mapping[str, SparseVector]
    words: int

    @property
    def log_length(self) -> float:
        return math.log1p(min(self.words, SAMPLE_WORDS))


def embed(texts: Sequence[Profile], background: BackgroundModel) -> list[Embedding]:
    """Each profile remembers its embedding. Many take far less time together than one by one."""
    slots = [text.get(_slot, background) for text in texts]
    new = [number for number, slot in enumerate(slots) if not slot]
    for start in range(0, len(new), _TEXTS_AT_ONCE):
        numbers = new[start : start + _TEXTS_AT_ONCE]
        group = [without_typography(texts[number]) for number in numbers]
        rare: list[dict[str, SparseVector]] = [{} for _ in group]
        spaces = {
            name: _project(space, *_count(group, space, background.lexicon, rare))
            for name, space in background.spaces.items()
        }
        for row, number in enumerate(numbers):
            own = {name: each[row] for name, each in spaces.items()}
            slots[number].append(Embedding(own, rare[row], group[row].get(words_of)))
    return [slot[0] for slot in slots]


def _slot(text: Profile, background: BackgroundModel) -> list[Embedding]:
    return []


def without_typography(text: Profile) -> Profile:
    return text if text.normalisation == TYPOGRAPHY else Profile(Document(text.text, TYPOGRAPHY))


def stretches(text: Profile, most: int) -> list[Profile]:
    """The text itself or, of a long one, up to `most` evenly spaced stretches of sample length."""
    parts = text.get(words_of) / SAMPLE_WORDS
    if parts <= 1:
        return [text]
    words, count = int(text.length / parts), min(int(parts), most)
    middles = ((number + 0.5) * text.length / count for number in range(count))
    return [Profile(text.excerpt(int(middle - words / 2), words)) for middle in middles]


def on_length(embeddings: Sequence[Embedding], values: Floats) -> Floats:
    """Fit the intercept of each column of values, and its slope on log length."""
    lengths = np.vander([each.log_length for each in embeddings], 2, True)
    return np.asarray(np.linalg.lstsq(lengths, np.asarray(values, float))[0])


def _count(
    texts: Sequence[Profile], space: Space, lexicon: Lexicon, rare: list[dict[str, SparseVector]]
) -> tuple[Floats, Floats]:
    """Return each text's point in the space and its last two traits, and fill in `rare`."""
    points = np.empty((len(texts), space.borders[-1]), np.float32)
    traits, lengths = np.zeros((len(texts), 2)), np.zeros((len(texts), 1), np.float32)
    shares = [min(SAMPLE_WORDS / max(text.get(words_of), 1), 1) for text in texts]
    # One block at a time, which then stays in the processor's cache.
    for block, start in zip(space.blocks, space.borders, strict=False):
        counter = view(block.view).using(lexicon)
        for row, bag in enumerate([text.get(counter) for text in texts]):
            columns, total = block.index.find(bag.keys), bag.total * shares[row]
            logs, variances = sampled_logs(bag.counts, shares[row])
            own = block.deviations_of(columns, logs, total)
            square = own @ own + block.variance_of(columns, variances)
            points[row, start : start + len(own)] = own * (block.length / (square**0.5 + 1e-12))
            lengths[row] += block.length**2 * (square > 0)
            unseen = (columns == len(block.keys)).nonzero()[0]
            if block.view in RARE_VIEWS:
                values = logs.take(unseen)
                spread = 0 if variances is None else variances.take(unseen).sum()
                values /= np.sqrt(values @ values + spread) + 1e-12
                rare[row][block.view] = SparseVector(bag.keys.take(unseen), values)
            surprise = math.log((square + 1e-9) / (block.noise(total) + 1e-9))
            traits[row] += surprise, bag.counts.take(unseen).sum() / max(bag.total, 1)
    points /= np.sqrt(lengths) + 1e-12
    return points, traits / len(space.blocks)


def _project(space: Space, points: Floats, last_traits: Floats) -> list[SpaceEmbedding]:
    """This works in double precision, so that a text's batch cannot show in its embedding."""
    # A sample has unit length, and the mean of many lacks their noise.
    noise = (1 - np.vecdot(points, points)).clip(0)
    broad, residuals = space.split(points)
    residuals = residuals / (np.sqrt(np.vecdot(residuals, residuals) + noise)[:, None] + 1e-12)
    learned, kind, nearness = broad @ space.metric, np.zeros_like(broad), np.zeros(len(broad))
    if space.pool.size:
        neighbours = min(_NEIGHBOURS, len(space.pool) // 2)
        likeness = unit(broad) @ space.unit_pool.T
        ordered = np.sort(likeness, axis=1)
        is_near = likeness >= ordered[:, [-neighbours]]
        kind = is_near @ space.full_pool / is_near.sum(axis=1, keepdims=True)
        nearness = ordered[:, -_NEAREST:].mean(axis=1)
    squares = np.vecdot(broad, broad), np.vecdot(learned, learned)
    traits = np.column_stack([*squares, nearness, last_traits])
    local = unit(learned - kind @ space.metric)
    small = (each.astype(np.float32) for each in (broad, learned, local, kind, traits))
    return list(map(SpaceEmbedding, residuals, *small))
