"""The letters and hues by which a page tells candidates apart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

# As many as the style sheet has.
_HUES = 10


class Key(NamedTuple):
    """How a candidate is drawn. A printer without colour still shows the letters."""

    letters: str
    hue: int


def keys_of(authors: Sequence[str], leading: Iterable[str] = ()) -> dict[str, Key]:
    """By the first letters of their names, if those differ. The `leading` get the clearest hues."""
    openings = ([author[:size].capitalize() for author in authors] for size in (1, 2))
    distinct = (each for each in openings if len(set(each)) == len(authors))
    letters = next(distinct, None) or map(_letters, range(len(authors)))
    hues = {author: n % _HUES for n, author in enumerate(dict.fromkeys([*leading, *authors]))}
    return {author: Key(own, hues[author]) for author, own in zip(authors, letters, strict=True)}


def _letters(number: int) -> str:
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)
