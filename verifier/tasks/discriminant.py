"""What tells the candidates apart, learnt from their own texts by least squares.

This is ridge regression on each candidate's indicator, solved in the dual. It needs no tuning,
and one text a candidate will do.
"""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from verifier.support.arrays import Floats, Ints
from verifier.tasks.features import FeatureSpace, Measured, Specimen
from verifier.tasks.passages import cut, passage_length, passages_of
from verifier.text.hashing import digest
from verifier.text.lexicon import Lexicon

# Beside a kernel of 1. From 0.01 to 0.4, accuracy on 18 kinds of text moved by under 0.005.
_RIDGE = 0.1
# The rows of this many texts take 15 MB.
AT_ONCE = 32


class Discriminant:
    """`sides` has each candidate's works, which are used whole. Each candidate weighs the same.

    With `style`, no word is seen but the frequent ones of that lexicon.
    `read` may remember its specimens, so that several fits to the same texts count them once.
    """

    def __init__(
        self,
        sides: Sequence[Sequence[str]],
        style: Lexicon | None = None,
        read: Callable[[str], Specimen] = Specimen.of,
        length: int | None = None,
    ) -> None:
        self.length = length or passage_length(sides)
        works = [(own, n) for n, side in enumerate(sides) for own in passages_of(side, self.length)]
        works.sort(key=lambda work: digest(work[0][0]))
        self.specimens = [read(passage) for own, _ in works for passage in own]
        lengths, authors = np.array([(len(own), author) for own, author in works]).T
        self.owners, self.works = authors.repeat(lengths), np.bincount(authors)
        self.space, self._points = FeatureSpace.fit(self.specimens, style)
        self.sizes = np.bincount(self.owners)
        self._kernels = self._against(self._points)
        self._duals = _solve(self._kernels.sum(axis=0), self.owners, len(sides))

    @cached_property
    def weights(self) -> Floats:
        """[candidate, observation]."""
        return np.asarray(self._duals.T.astype(np.float32) @ self._points)

    def measure(self, texts: Sequence[str]) -> Measured:
        """A text's point is the mean of those of all its passages."""
        shape = len(texts), self._points.shape[1]
        whole = Measured(np.zeros(shape), np.zeros(shape, np.float32), np.zeros(len(texts), int))
        cuts = [cut(text, self.length) for text in texts]
        passages = [(row, passage) for row, own in enumerate(cuts) for passage in own]
        for start in range(0, len(passages), AT_ONCE):
            rows, step = zip(*passages[start : start + AT_ONCE], strict=True)
            found = self.space.measure(list(map(Specimen.of, step)))
            for row, point, counts, words in zip(rows, *found, strict=True):
                whole.points[row] += point / len(cuts[row])
                whole.counts[row] += counts
                whole.words[row] += words
        return whole

    def scores(self, texts: Sequence[str]) -> Floats:
        """[text, candidate]. A row sums to 0, and 1 is as wide a lead as a known passage has."""
        steps = (texts[start : start + AT_ONCE] for start in range(0, len(texts) or 1, AT_ONCE))
        return np.vstack([self.parts(self.measure(step).points).sum(axis=2) for step in steps])

    def parts(self, points: Floats) -> Floats:
        """[point, candidate, part]: what the wording adds to a score, and what the typing does."""
        # Sums are in double precision, so that a text's batch cannot show in its scores.
        found = [points[:, own] @ self.weights[:, own].T.astype(float) for own in self.space.parts]
        return np.stack(found, axis=2)

    def parts_without(self, points: Floats, absent: Sequence[int]) -> Floats:
        """The same, each by a regression that has no passage of its `absent` candidate."""
        kernels = self._against(points.astype(np.float32))
        found = np.zeros((len(kernels), len(points), len(self.sizes)))
        for candidate in set(absent):
            rows, kept = np.equal(absent, candidate), self.owners != candidate
            # The origin moves to the mean of the passages that stay.
            among, across = self._kernels[:, kept][..., kept], kernels[:, rows][..., kept]
            means = among.mean(axis=1, keepdims=True)
            means -= means.mean(axis=2, keepdims=True)
            among, across = (k - k.mean(axis=2, keepdims=True) - means for k in (among, across))
            found[:, rows] = across @ _solve(among.sum(axis=0), self.owners[kept], len(self.sizes))
        return np.moveaxis(found, 0, 2)

    def _against(self, points: Floats) -> Floats:
        """[part, point, passage]."""
        products = [points[:, own] @ self._points[:, own].T for own in self.space.parts]
        return np.array(products, float)


def _solve(kernel: Floats, owners: Ints, candidates: int) -> Floats:
    """The dual coefficients, as [passage, candidate].

    An intercept would be each candidate's share of the passages, which is no evidence. With one
    to five works a candidate, leaving it out raised the accuracy from 0.43 to 0.70.
    """
    targets, sizes = np.eye(candidates)[owners], np.bincount(owners)
    ridges = _RIDGE * sizes[owners] / sizes[sizes > 0].mean()
    return np.asarray(np.linalg.solve(kernel + np.diag(ridges), targets - targets.mean(axis=0)))
