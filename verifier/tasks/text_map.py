"""A map of the texts: classical scaling (Torgerson) of the Scorer's evidence between them."""

from collections.abc import Sequence

import numpy as np

from verifier.corpus.texts import Text
from verifier.support.arrays import Floats
from verifier.tasks.candidates import Candidates
from verifier.tasks.results.attribution import MapPoint
from verifier.text.hashing import digest

# Of the known texts, and of the questioned. A map of more is a blot.
_MOST_POINTS = 60


def map_texts(candidates: Candidates, questioned: Sequence[Text]) -> tuple[MapPoint, ...]:
    def content(text: Text) -> int:
        return digest(text.text)

    turns = [
        pair for own in candidates.known.values() for pair in enumerate(sorted(own, key=content))
    ]
    turns.sort(key=lambda pair: (pair[0], content(pair[1])))
    texts = [text for _, text in turns[:_MOST_POINTS]]
    texts += sorted(questioned, key=content)[:_MOST_POINTS]
    likeness = candidates.likeness([text.text for text in texts])
    return tuple(
        MapPoint(text.name, text.author, x, y)
        for text, (x, y) in zip(texts, coordinates(likeness).tolist(), strict=True)
    )


def coordinates(likeness: Floats) -> Floats:
    """Two for each text, taking the distance between two to grow as their likeness falls."""
    both = (likeness + likeness.T) / 2
    squares = both[~np.eye(len(both), dtype=bool)].max() - both
    np.fill_diagonal(squares, 0)
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    points = (vectors * np.sqrt(values.clip(0)))[:, :-3:-1]
    # An axis has no direction of its own, so one is chosen that depends on the texts alone.
    return np.asarray(points * np.where((points**3).sum(axis=0) < 0, -1, 1))
