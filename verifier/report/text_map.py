"""Where the marks of a map of texts are drawn."""

from collections.abc import Sequence

import numpy as np

from verifier.support.arrays import Floats

_MARGIN = 28
_MARK = 17
_PUSHES = 20
# More marks than this hide each other however they are moved.
_MOST_MOVED = 300


def placed(points: Sequence[tuple[float, float]], width: int, height: int) -> list[list[float]]:
    """Each point's place in a drawing. Both axes have one scale, so that distances compare."""
    places, middle = np.array(points), np.array([width, height]) / 2
    places -= (places.min(axis=0) + places.max(axis=0)) / 2
    places = middle + places / ((places.max(axis=0) / (middle - _MARGIN)).max() or 1)
    drawn: list[list[float]] = (places if points[_MOST_MOVED:] else apart(places)).round(1).tolist()
    return drawn


def apart(places: Floats) -> Floats:
    """Marks that would hide each other push each other away, by no more than their own width."""
    true = places @ [1, 1j]
    # Marks in one place need a direction in which to part.
    moved = true + np.exp(1j * np.arange(len(true))) / 100
    for _ in range(_PUSHES):
        gaps = moved[:, None] - moved
        moved += (np.sign(gaps) * (_MARK - abs(gaps)).clip(0)).sum(axis=1) / 4
        moved = true + (moved - true) * _MARK / abs(moved - true).clip(_MARK)
    return np.column_stack([moved.real, moved.imag])
