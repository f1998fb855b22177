"""Random numbers for strategies, which must be the same in every later version of numpy.

numpy may change what `Generator` draws, and has frozen `RandomState` (NEP 19). A strategy's
`stream` gene is "stable" in every model trained now. Its default is "generator", because bundles
that name no stream were trained with that.
"""

import numpy as np

from verifier.strategies.batch import Case
from verifier.support.arrays import Floats, Ints
from verifier.text.hashing import digest

GENERATOR, STABLE = "generator", "stable"


class Stable:
    """The methods of `Generator` that strategies use, on `RandomState`."""

    def __init__(self, seed: int) -> None:
        self._state = np.random.RandomState(divmod(seed, 2**32))

    def random(self, size: tuple[int, ...]) -> Floats:
        return self._state.random_sample(size)

    def permuted(self, values: Ints, axis: int) -> Ints:
        return np.take_along_axis(values, self.random(values.shape).argsort(axis), axis)

    def poisson(self, means: Floats, size: tuple[int, ...]) -> Ints:
        return self._state.poisson(means, size)

    def multinomial(self, counts: Ints, shares: list[float], size: tuple[int, ...]) -> Ints:
        """The last part takes what the others leave."""
        parts, left, unspent = [], np.broadcast_to(counts, size).astype(np.int32), 1.0
        for share in shares[:-1]:
            parts.append(self._state.binomial(left, min(share / unspent, 1)))
            left, unspent = (left - parts[-1]).astype(np.int32), unspent - share
        return np.stack([*parts, left], axis=-1)


def draws(stream: str, case: Case | None = None) -> "Stable | np.random.Generator":
    """Numbers that depend on this problem's texts and on nothing else, or the same for all."""
    seed = digest(*(text.fingerprint for text in case.documents)) if case else 0
    return np.random.default_rng(seed) if stream == GENERATOR else Stable(seed)
