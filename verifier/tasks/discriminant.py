"""What tells the candidates apart, learnt from their own texts by least squares.

This is ridge regression on each candidate's indicator, solved in the dual. It needs no tuning,
and one text a candidate will do.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from verifier.support.arrays import Floats, Ints
from verifier.tasks.features import FeatureSpace, Sample
from verifier.tasks.passages import cut, passage_length, passages_of
from verifier.text.hashing import digest
from verifier.text.lexicon import Lexicon

# Beside a kernel of 1. From 0.01 to 0.4, accuracy on 18 kinds of text moved by under 0.005.
_RIDGE = 0.1
_AT_ONCE = 64


class Discriminant:
    """`sides` has each candidate's texts, which are used whole. Each candidate weighs the same.

    With `style`, no word is seen but the frequent ones of that lexicon.
    `read` may remember its samples, so that several fits to the same texts count them once.
    """

    def __init__(
        self,
        sides: Sequence[Sequence[str]],
        style: Lexicon | None = None,
        read: Callable[[str], Sample] = Sample.of,
        length: int | None = None,
    ) -> None:
        self.length = length or passage_length(sides)
        found = [
            (text, n) for n, side in enumerate(sides) for text in passages_of(side, self.length)
        ]
        found.sort(key=lambda each: digest(each[0]))
        self.samples = [read(text) for text, _ in found]
        self.owners = np.array([owner for _, owner in found])
        self.space, self._points = FeatureSpace.fit(self.samples, style)
        self.sizes = np.bincount(self.owners)
        self._kernel = (self._points @ self._points.T).astype(float)
        self._duals = _solve(self._kernel, self.owners, len(sides))

    @cached_property
    def weights(self) -> Floats:
        """[candidate, observation]."""
        return np.asarray(self._duals.T @ self._points)

    def points(self, texts: Sequence[str]) -> Floats:
        """For each text, the mean point of all its passages."""
        found = np.zeros((len(texts), self._points.shape[1]))
        for group in _groups([cut(text, self.length) for text in texts]):
            points = self.space.points([Sample.of(passage) for *_, passage in group])
            for (row, share, _), point in zip(group, points, strict=True):
                found[row] += share * point
        return found

    def scores(self, texts: Sequence[str]) -> Floats:
        """[text, candidate]. A row sums to 0, and 1 is as wide a lead as a known passage has."""
        steps = range(0, len(texts) or 1, _AT_ONCE)
        return np.vstack([self.scores_at(self.points(texts[n : n + _AT_ONCE])) for n in steps])

    def scores_at(self, points: Floats) -> Floats:
        return np.asarray(points @ self.weights.T)

    def scores_without(self, points: Floats, absent: Sequence[int]) -> Floats:
        """Each row's scores by a regression that has no passage of its `absent` candidate."""
        kernel, found = points @ self._points.T, np.zeros((len(points), len(self.sizes)))
        for candidate in set(absent):
            rows, kept = np.equal(absent, candidate), self.owners != candidate
            # The origin moves to the mean of the passages that stay.
            among, across = self._kernel[np.ix_(kept, kept)], kernel[np.ix_(rows, kept)]
            means = among.mean(axis=0)
            among, across = (
                each - each.mean(axis=1, keepdims=True) - means + means.mean()
                for each in (among, across)
            )
            found[rows] = across @ _solve(among, self.owners[kept], len(self.sizes))
        return found


def _solve(kernel: Floats, owners: Ints, candidates: int) -> Floats:
    """The dual coefficients, as [passage, candidate].

    An intercept would be each candidate's share of the passages, which is no evidence. With one
    to five works a candidate, leaving it out raised the accuracy from 0.43 to 0.70.
    """
    targets, sizes = np.eye(candidates)[owners], np.bincount(owners)
    ridges = _RIDGE * sizes[owners] / sizes[sizes > 0].mean()
    return np.asarray(np.linalg.solve(kernel + np.diag(ridges), targets - targets.mean(axis=0)))


def _groups(texts: Sequence[Sequence[str]]) -> Iterator[list[tuple[int, float, str]]]:
    """A few passages at a time, each with its text's number and its share of that text."""
    found = [(row, 1 / len(own), passage) for row, own in enumerate(texts) for passage in own]
    for start in range(0, len(found), _AT_ONCE):
        yield found[start : start + _AT_ONCE]
