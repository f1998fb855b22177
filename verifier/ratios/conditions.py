"""The conditions of a case: how long its texts are, and how far they lie from known kinds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from verifier.reference import Reference
from verifier.reference.background import STYLE, WORDING, BackgroundModel, holders_of, unit
from verifier.reference.embedding import PASSAGE_WORDS, embed, passages
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import STORED, background_of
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


@dataclass(frozen=True)
class Conditions:
    """Which conditions to measure, besides the texts' lengths and the size of the cohort.

    traits: The spaces of the stored background model in which to take the texts' traits.
    gaps: Those in which to measure how far the texts lie from the cohort.
    unseen: Whether to measure how much of the texts' spelling the cohort never has.
    """

    traits: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    unseen: bool = False

    @property
    def distances(self) -> int:
        """This many of the last conditions say how far a case is from what is known."""
        return len(self.traits) + 2 * len(self.gaps) + self.unseen

    def of(self, batch: Batch) -> Floats:
        words = np.array(batch.each(words_of)) + 1.0
        # What is scored of a long text is its passages.
        each = np.log(words / np.ceil(words / PASSAGE_WORDS))
        traits = {n: _traits(batch.documents, background_of(batch, STORED), n) for n in self.traits}
        by_text = np.column_stack(
            [
                np.zeros((len(words), 0)),
                *(np.delete(own, _OUTLIER_TRAIT[layer], axis=1) for layer, own in traits.items()),
                *(own[:, _OUTLIER_TRAIT[layer]] for layer, own in traits.items()),
                *(_gaps(batch, layer) for layer in self.gaps),
                *([_unseen(batch)] if self.unseen else []),
            ]
        )
        roots = np.sqrt(words)
        sides = np.array(
            [
                [
                    *(each[side].mean(), np.log(words[side].sum())),
                    *(np.log(len(side)), len(side) > 1),
                    *roots[side] @ by_text[side] / roots[side].sum(),
                ]
                for side in batch.known_sides
            ]
        )
        lengths, known = np.hsplit(sides[batch.side_rows], [4])
        cohort = np.log1p(batch.masks.allowed.sum(axis=1))[batch.masks.rows]
        both = (known + by_text[batch.unknown_rows]) / 2
        return np.column_stack([each[batch.unknown_rows], lengths, cohort, both])


def _traits(documents: Sequence[Profile], background: BackgroundModel, layer: str) -> Floats:
    """Return each text's traits. From its distances, what is usual at its length is taken off."""
    intercepts, slopes = background.spaces[layer].usual
    texts = embed(documents, background)
    lengths = np.log1p([[each.words / each.passages] for each in texts])
    own = np.array([each.spaces[layer].traits for each in texts], float)
    own[:, _FIRST_DISTANCE:] -= (intercepts + slopes * lengths)[:, _FIRST_DISTANCE:]
    return own


def _gaps(batch: Batch, layer: str) -> Floats:
    """Compare each text with the cohort's own: is it less like the cohort, and more atypical?"""
    if len(batch.reference.documents) < 2:
        return np.zeros((len(batch.documents), 2))
    background = background_of(batch, STORED)
    middle, likeness, atypicality = batch.reference.get(_middle, background, layer)
    kinds = _kinds(batch.documents, background, layer)
    distances = _traits(batch.documents, background, layer)[:, _OUTLIER_TRAIT[layer]]
    return np.column_stack([likeness - kinds @ middle, distances - atypicality])


def _middle(
    reference: Reference, background: BackgroundModel, layer: str
) -> tuple[Floats, float, float]:
    """Return the cohort's mean direction, its texts' mean product, and how atypical they are."""
    count = len(texts := reference.documents)
    middle = _kinds(texts, background, layer).mean(axis=0)
    atypicality = _traits(texts, background, layer)[:, _OUTLIER_TRAIT[layer]].mean()
    return middle, float(count * middle @ middle - 1) / (count - 1), float(atypicality)


def _kinds(documents: Sequence[Profile], background: BackgroundModel, layer: str) -> Floats:
    texts = embed(documents, background)
    return unit(np.array([each.spaces[layer].broad for each in texts], float))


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
    return next(passages(text)).get(view(_UNSEEN_VIEW).using(lexicon))


def _share(bag: Bag, holders: Bag, most: int) -> float:
    return float(bag.counts[holders.lookup(bag.keys) <= most].sum() / max(bag.total, 1))
