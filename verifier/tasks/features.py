"""Passages as points in a space that is fitted to the candidates' own passages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from verifier.reference.background import holders_of, unit
from verifier.support.arrays import Floats, Ints
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.index import Index
from verifier.text.length import words_of
from verifier.text.lexicon import Lexicon
from verifier.text.normalise import SPACING, TYPOGRAPHY
from verifier.text.profile import Profile
from verifier.text.views import view

LETTERS, WORDS, FRAMES, TYPING = "tight-char:2-4", "word:1-2", "masked200:1-3", "shape:1-5"
# Each view's weight in the kernel. On 18 kinds of text, no other view added to these four, and
# vocabularies of 12,000 did as well as larger ones.
_VIEWS = {LETTERS: 1.5, WORDS: 1.2, FRAMES: 0.8, TYPING: 1.0}
# These see no content word.
_STYLE_VIEWS = {FRAMES: 2.0, TYPING: 1.0}
_VOCABULARY = 12_000
# Tokens straighten quotation marks and drop line breaks, so private characters stand in for them.
# Seeing them raised the accuracy on fan fiction from 0.82 to 0.86.
_KEPT = "‘’‚“”„\n"
STAND_INS = {mark: chr(0xE000 + number) for number, mark in enumerate(_KEPT)}
# A line that ends within a sentence was broken by a program.
_WRAPPED = re.compile(r"\n(?<=[\w,;]\n)(?=\w)")


class Specimen(NamedTuple):
    """A passage as it was typed, and without what a word processor may have decided.

    Only the view `TYPING` reads the first, so what it adds to an answer can be told from the rest.
    """

    typed: Profile
    plain: Profile

    @staticmethod
    def of(text: str) -> "Specimen":
        typed = _WRAPPED.sub(" ", "\n".join(map(str.strip, text.strip().splitlines())))
        for mark, stand_in in STAND_INS.items():
            typed = typed.replace(mark, stand_in)
        return Specimen(Profile(Document(typed, SPACING)), Profile(Document(text, TYPOGRAPHY)))

    def under(self, name: str) -> Profile:
        return self.typed if name == TYPING else self.plain

    def bag(self, name: str, lexicon: Lexicon) -> Bag:
        return self.under(name).get(view(name).using(lexicon))


class Measured(NamedTuple):
    """A row for each text: its point, its count of each observation, and its length."""

    points: Floats
    counts: Floats
    words: Ints


@dataclass(frozen=True, eq=False)
class ViewScale:
    """One view's vocabulary, with the mean and the weight of the root of each one's frequency."""

    view: str
    keys: Ints
    index: Index
    means: Floats
    weights: Floats
    length: float

    def points(self, roots: Floats) -> Floats:
        return unit((roots - self.means) * self.weights) * np.float32(self.length)


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """Views side by side. The dot product of two points is a weighted mean of their cosines."""

    lexicon: Lexicon
    scales: tuple[ViewScale, ...]

    @staticmethod
    def fit(specimens: Sequence[Specimen], style: Lexicon | None) -> tuple["FeatureSpace", Floats]:
        """Return the space, and the specimens' own points in it.

        The frequent words of a few specimens may be their topic's, so `style` brings its own.
        """
        views = _STYLE_VIEWS if style else _VIEWS
        lexicon = style or Lexicon.of([specimen.plain for specimen in specimens])
        scales, points = [], []
        for name, weight in views.items():
            bags = [specimen.bag(name, lexicon) for specimen in specimens]
            index = Index(keys := holders_of(bags).commonest(_VOCABULARY))
            roots = _roots(_counts(bags, index, len(keys)), bags)
            variances = roots.var(axis=0)
            # The median keeps an observation that hardly varies from outweighing all others.
            weights = (variances + (np.median(variances) if len(keys) else 0) + 1e-12) ** -0.5
            length = (weight / sum(views.values())) ** 0.5
            scales.append(ViewScale(name, keys, index, roots.mean(axis=0), weights, length))
            points.append(scales[-1].points(roots))
        return FeatureSpace(lexicon, tuple(scales)), np.hstack(points)

    @cached_property
    def columns(self) -> dict[str, slice]:
        borders = pairwise(np.cumsum([0, *(len(scale.keys) for scale in self.scales)]).tolist())
        return {scale.view: slice(*own) for scale, own in zip(self.scales, borders, strict=True)}

    @property
    def parts(self) -> tuple[slice, slice]:
        """The columns of the wording, and those of the typing."""
        return slice(0, self.columns[TYPING].start), self.columns[TYPING]

    def measure(self, specimens: Sequence[Specimen]) -> Measured:
        counts, points = [], []
        for scale in self.scales:
            bags = [specimen.bag(scale.view, self.lexicon) for specimen in specimens]
            counts.append(_counts(bags, scale.index, len(scale.keys)))
            points.append(scale.points(_roots(counts[-1], bags)))
        words = np.array([specimen.plain.get(words_of) for specimen in specimens])
        return Measured(np.hstack(points), np.hstack(counts), words)


def _counts(bags: Sequence[Bag], index: Index, size: int) -> Floats:
    counts = np.zeros((len(bags), size + 1), np.float32)
    for row, bag in zip(counts, bags, strict=True):
        row[index.find(bag.keys)] = bag.counts
    return counts[:, :size]


def _roots(counts: Floats, bags: Sequence[Bag]) -> Floats:
    """Square roots of relative frequencies, whose noise hardly depends on the frequency."""
    return np.sqrt(counts / np.array([[max(bag.total, 1)] for bag in bags], np.float32))
