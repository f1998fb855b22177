"""Problems with known answers, made from texts whose authors are known."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from verifier.strategies.batch import Case
from verifier.text.profile import Profile

T = TypeVar("T")

_KNOWN_COUNTS = (1, 1, 1, 2, 2, 3, 3, 5)
_TRIES_PER_PROBLEM = 5


class AuthoredText(NamedTuple):
    """A text, or an excerpt of it. Pieces of one text have the same `source`."""

    text: Profile
    author: int
    work: Hashable
    source: int


class Trial(NamedTuple):
    known: tuple[AuthoredText, ...]
    unknown: AuthoredText

    @property
    def case(self) -> Case:
        return Case.of((piece.text for piece in self.known), self.unknown.text)

    @property
    def same(self) -> bool:
        return self.known[0].author == self.unknown.author


def excerpt(text: Profile, fewest_words: int, chance: Random) -> Profile:
    """A stretch of any length from `fewest_words` up, each doubling as likely as the next."""
    if text.length <= fewest_words:
        return text
    words = round(fewest_words * math.exp(chance.random() * math.log(text.length / fewest_words)))
    return Profile(text.excerpt(int(chance.random() * (text.length - words + 1)), words))


def draw_trials(pieces: Sequence[AuthoredText], count: int, chance: Random) -> list[Trial]:
    """Up to `count` distinct problems, in twos: one known side with its own author, then another.

    An unknown is never from the work of a known text, whose topic would pass for its author.
    """
    sources: dict[int, dict[int, list[AuthoredText]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        sources[piece.author][piece.source].append(piece)
    texts = {author: list(each.values()) for author, each in sources.items()}
    prolific = [author for author, own in texts.items() if len({t[0].work for t in own}) > 1]
    if not prolific or len(texts) < 2:
        return []

    trials: dict[Trial, None] = {}
    for turn in range(count * _TRIES_PER_PROBLEM):
        author = prolific[turn % len(prolific)]
        unknown = pick(pick(texts[author], chance), chance)
        others = shuffled([text for text in texts[author] if text[0].work != unknown.work], chance)
        chosen = (pick(text, chance) for text in others[: pick(_KNOWN_COUNTS, chance)])
        known = tuple(sorted(chosen, key=lambda piece: piece.source))
        stranger = texts[pick([other for other in texts if other != author], chance)]
        two = Trial(known, unknown), Trial(known, pick(pick(stranger, chance), chance))
        if trials.keys().isdisjoint(two):
            trials |= dict.fromkeys(two)
        if len(trials) >= count:
            break
    return list(trials)


# Of Python's random numbers, only `random()` is promised to stay the same in every version.
def pick(choices: Sequence[T], chance: Random) -> T:
    return choices[int(chance.random() * len(choices))]


def shuffled(items: Sequence[T], chance: Random) -> list[T]:
    return sorted(items, key=lambda _: chance.random())
