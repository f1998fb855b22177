"""Texts as passages of about one length, from which to learn what tells their authors apart.

A short passage lacks most n-grams, so two short ones look alike whoever wrote them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from verifier.text.hashing import digest

# In characters: about 250 and 1,000 words of English.
_SHORTEST, _LONGEST = 1500, 6000
# Learning holds a row of 40,000 numbers for each passage. Beyond this many, passages grow longer.
_MOST_PASSAGES = 1000
_SPACE = re.compile(r"\s")
_LONGEST_WORD = 40


def passage_length(sides: Sequence[Sequence[str]]) -> int:
    """The usual length of these authors' texts, if each author has that much, in characters."""
    usual = median(median(map(len, side)) for side in sides)
    totals = [sum(map(len, side)) for side in sides]
    length = min(max(min(usual, *totals), _SHORTEST), _LONGEST)
    return int(max(length, sum(totals) / _MOST_PASSAGES))


def cut(text: str, length: int) -> list[str]:
    """All of a text, in equal passages of about `length` characters that end between words."""
    count = max(round(len(text) / length), 1)

    def border(number: int) -> int:
        place = len(text) * number // count
        space = _SPACE.search(text, place, place + _LONGEST_WORD)
        return space.start() if space else place

    return [text[a:b] for a, b in pairwise([0, *map(border, range(1, count)), len(text)])]


def passages_of(texts: Sequence[str], length: int) -> Iterator[list[str]]:
    """The passages of each of one author's works. Those under half of `length` are joined."""
    short: list[str] = []
    for text in sorted(texts, key=digest):
        if 2 * len(text) < length:
            short.append(text)
        else:
            yield cut(text, length)
    if short:
        yield from ([each] for each in cut("\n\n".join(short), length))
