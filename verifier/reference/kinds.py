"""Which of the kinds of text that a background model has learnt from is a text near to?"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verifier.reference.background import BackgroundModel, unit
from verifier.reference.embedding import Embedding
from verifier.support.arrays import Floats


class Nearness(NamedTuple):
    """A row for each text, and a column for each of a background model's `kinds`.

    `cosines` are with the kinds' centres. `deviations` say by how many standard deviations that is
    more than for the kind's own texts of this length. Both are means over some spaces.
    """

    cosines: Floats
    deviations: Floats

    @staticmethod
    def of(
        texts: Sequence[Embedding], background: BackgroundModel, layers: Sequence[str]
    ) -> "Nearness":
        lengths, found = np.array([[text.log_length] for text in texts]), []
        for layer in layers:
            space = background.spaces[layer]
            cosines = directions(texts, layer) @ space.centres.T
            intercepts, slopes, spreads = space.closeness
            found.append([cosines, (cosines - intercepts - slopes * lengths) / spreads])
        return Nearness(*np.mean(found, axis=0))


def directions(texts: Sequence[Embedding], layer: str) -> Floats:
    return unit(np.array([text.spaces[layer].broad for text in texts], float))
