"""The conditions of a case: how long its texts are, and how far they lie from known kinds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from verifier.ratios.logistic import sigmoid
from verifier.reference import Reference
from verifier.reference.background import STYLE, WORDING, BackgroundModel, holders_of
from verifier.reference.embedding import SAMPLE_WORDS, embed, on_length, without_typography
from verifier.reference.kinds import Nearness, directions
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import COHORT, STORED, background_of, embeddings_of
from verifier.support.arrays import Floats
from verifier.text.bag import Bag
from verifier.text.length import words_of
from verifier.text.lexicon import Lexicon
from verifier.text.profile import Profile
from verifier.text.views import view

# An embedding's traits from this one on grow as a text leaves the kinds that were trained on.
_FIRST_DISTANCE = 3
# The one of them, in each space, that best tells garbled prose from ordinary.
_OUTLIER_TRAIT = {STYLE: 3, WORDING: 4}
_UNSEEN_VIEW = "tight-char:4"
_LEAST_UNSEEN = 0.01
# A kind's share of a case doubles for each 0.035 by which its cosine is higher.
_SHARPNESS = 20
# A case counts as half familiar at this many deviations from the texts of its nearest kinds. New
# kinds of English lay about 1.2 below, and new authors of a stored kind about 0.
_HALF_FAMILIAR, _STEEPNESS = -0.75, 2
# The column of `apart`, which `familiarity` and the kinds follow.
APART = 5


@dataclass(frozen=True)
class Conditions:
    """Which conditions to measure, besides the texts' lengths and the size of the cohort.

    traits: The spaces of the stored background model in which to take the texts' traits.
    gaps: Those in which to measure how far the texts lie from the cohort.
    drawn_gaps: The same, in the background model that is drawn from the cohort.
    unseen: Whether to measure how much of the texts' spelling the cohort never has.
    near: The spaces in which to find how near the sides are to each other's kind and to the stored.
    kinds: The stored kinds that have a calibration of their own. Training fills this in.
    by_words: Whether only the sides' words count as length, and not their number of texts.
    """

    traits: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    drawn_gaps: tuple[str, ...] = ()
    unseen: bool = False
    near: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    by_words: bool = False

    @property
    def distances(self) -> int:
        """This many of the last conditions say how far a case is from what is known."""
        return len(self.traits) + 2 * len(self.gaps) + 2 * len(self.drawn_gaps) + self.unseen

    @property
    def kind_columns(self) -> slice:
        return slice(APART + 2, APART + 2 + len(self.kinds))

    def of(self, batch: Batch) -> Floats:
        words = np.array(batch.each(words_of)) + 1.0
        roots = np.sqrt(words)

        def by_side(by_text: Floats) -> tuple[Floats, Floats]:
            known = [roots[side] @ by_text[side] / roots[side].sum() for side in batch.known_sides]
            return np.array(known)[batch.side_rows], by_text[batch.unknown_rows]

        traits = {n: _traits(batch.documents, background_of(batch, STORED), n) for n in self.traits}
        by_text = np.column_stack(
            [
                np.zeros((len(words), 0)),
                *(np.delete(own, _OUTLIER_TRAIT[layer], axis=1) for layer, own in traits.items()),
                *(own[:, _OUTLIER_TRAIT[layer]] for layer, own in traits.items()),
                *(_gaps(batch, layer) for layer in self.gaps),
                *(_drawn_gaps(batch, layer) for layer in self.drawn_gaps),
                *([_unseen(batch)] if self.unseen else []),
            ]
        )
        lengths = self._lengths(batch, words)
        cohort = np.log1p(batch.masks.allowed.sum(axis=1))[batch.masks.rows]
        kinds = self._kinds(batch, by_side) if self.near else []
        return np.column_stack([lengths, cohort, *kinds, sum(by_side(by_text)) / 2])

    def _lengths(self, batch: Batch, words: Floats) -> Floats:
        sampled = np.log(words.clip(max=SAMPLE_WORDS))
        sides = [
            (sampled[side].mean(), np.log(words[side].sum()), np.log(len(side)), len(side) > 1)
            for side in batch.known_sides
        ]
        known = np.array(sides)[batch.side_rows]
        if not self.by_words:
            return np.column_stack([sampled[batch.unknown_rows], known])
        both = np.sort([known[:, 1], np.log(words)[batch.unknown_rows]], axis=0).T
        return np.hstack([both, both.clip(max=np.log(SAMPLE_WORDS))])

    def _kinds(
        self, batch: Batch, by_side: Callable[[Floats], tuple[Floats, Floats]]
    ) -> list[Floats]:
        """How far the sides differ in kind, how familiar the case is, and as which kinds."""
        background = background_of(batch, STORED)
        nearness = Nearness.of(batch.get(embeddings_of, STORED), background, self.near)
        (known, unknown), deviations = map(by_side, nearness)
        shares = np.exp(_SHARPNESS * (known + unknown) / 2)
        shares /= shares.sum(axis=1, keepdims=True)
        deviation = np.vecdot(shares, sum(deviations) / 2)
        familiarity = sigmoid(_STEEPNESS * (deviation - _HALF_FAMILIAR))
        # Each side lies nearer to its own kinds than the other side does.
        apart = np.ptp(known - unknown, axis=1)
        is_kind = np.array(background.kinds)[:, None] == np.array(self.kinds, str)
        return [apart, familiarity, shares @ is_kind * familiarity[:, None]]


def _traits(documents: Sequence[Profile], background: BackgroundModel, layer: str) -> Floats:
    """Return each text's traits. From its distances, what is usual at its length is taken off."""
    intercepts, slopes = background.spaces[layer].usual
    texts = embed(documents, background)
    lengths = np.array([[each.log_length] for each in texts])
    own = np.array([each.spaces[layer].traits for each in texts], float)
    own[:, _FIRST_DISTANCE:] -= (intercepts + slopes * lengths)[:, _FIRST_DISTANCE:]
    return own


def _gaps(batch: Batch, layer: str) -> Floats:
    """Compare each text with the cohort's own: is it less like the cohort, and more atypical?"""
    if len(batch.reference.documents) < 2:
        return np.zeros((len(batch.documents), 2))
    background = background_of(batch, STORED)
    middle, likeness, atypicality = batch.reference.get(_middle, background, layer)
    kinds = directions(embed(batch.documents, background), layer)
    distances = _traits(batch.documents, background, layer)[:, _OUTLIER_TRAIT[layer]]
    return np.column_stack([likeness - kinds @ middle, distances - atypicality])


def _middle(
    reference: Reference, background: BackgroundModel, layer: str
) -> tuple[Floats, float, float]:
    """Return the cohort's mean direction, its texts' mean product, and how atypical they are."""
    count = len(texts := reference.documents)
    middle = directions(embed(texts, background), layer).mean(axis=0)
    atypicality = _traits(texts, background, layer)[:, _OUTLIER_TRAIT[layer]].mean()
    return middle, float(count * middle @ middle - 1) / (count - 1), float(atypicality)


def _drawn_gaps(batch: Batch, layer: str) -> Floats:
    """How much further each text's distances are than those of a cohort text of its length."""
    if len(batch.reference.documents) < 2:
        return np.zeros((len(batch.documents), 2))
    intercepts, slopes = batch.reference.get(_usual, background_of(batch, COHORT), layer)
    texts = batch.get(embeddings_of, COHORT)
    own = np.array([text.spaces[layer].traits[_FIRST_DISTANCE:] for text in texts])
    return np.asarray(own - intercepts - slopes * np.array([[text.log_length] for text in texts]))


def _usual(reference: Reference, background: BackgroundModel, layer: str) -> Floats:
    texts = embed(reference.documents, background)
    return on_length(texts, np.array([t.spaces[layer].traits[_FIRST_DISTANCE:] for t in texts]))


def _unseen(batch: Batch) -> Floats:
    """The log of each text's share of spellings that the cohort lacks, over the usual share."""
    holders, usual = batch.reference.get(_spellings)
    shares = [_share(bag, holders, 0) for bag in batch.each(_spelt, batch.reference.lexicon)]
    return np.asarray(np.log((np.array(shares) + _LEAST_UNSEEN) / (usual + _LEAST_UNSEEN)).clip(0))


def _spellings(reference: Reference) -> tuple[Bag, float]:
    """How many cohort texts hold each, and the mean share of a text's that no other holds."""
    bags = [text.get(_spelt, reference.lexicon) for text in reference.documents]
    holders = holders_of(bags)
    return holders, float(np.mean([_share(bag, holders, 1) for bag in bags] or [1]))


def _spelt(text: Profile, lexicon: Lexicon) -> Bag:
    return without_typography(text).get(view(_UNSEEN_VIEW).using(lexicon))


def _share(bag: Bag, holders: Bag, most: int) -> float:
    return float(bag.counts[holders.lookup(bag.keys) <= most].sum() / max(bag.total, 1))
