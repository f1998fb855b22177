"""Sets of texts with known authors, of the kinds that people bring to be clustered."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from benchmarks.casework_trials import Authors

PARAGRAPHS = "20 paragraphs"


class Pile(NamedTuple):
    kind: str
    texts: list[str]
    authors: list[str]


def _ten(chance: Random) -> list[int]:
    usual = chance.randint(3, 6)
    return [usual] * 10 if chance.random() < 0.5 else chance.choices(range(2, usual + 3), k=10)


def _paragraphs(chance: Random) -> list[int]:
    """As in PAN 2017: 20 texts by about six authors, of whom some have many more than others."""
    authors = round(chance.triangular(2, 10))
    weights = [chance.gammavariate(2, 1) for _ in range(authors)]
    return [
        *Counter(
            [*range(authors), *chance.choices(range(authors), weights, k=20 - authors)]
        ).values()
    ]


def _size(chance: Random) -> int:
    return chance.choice((2, 3, 4, 6, 8, 12, 20, 30))


# How often each kind is drawn, and the number of texts that each of its authors is asked for.
KINDS: dict[str, tuple[int, Callable[[Random], list[int]]]] = {
    "ten authors": (2, _ten),
    PARAGRAPHS: (5, _paragraphs),
    "2 to 5 authors": (4, lambda c: c.choices(range(1, c.choice((4, 9, 20))), k=c.randint(2, 5))),
    "mostly lone texts": (1, lambda c: [2, *c.choices((1, 1, 1, 1, 2, 2, 3), k=c.randint(2, 20))]),
    "one hand": (3, lambda chance: [_size(chance)]),
    "all different": (3, lambda chance: [1] * _size(chance)),
}


def piles(authors: Authors, seed: str, draws: int = 1) -> Iterator[Pile]:
    for kind, (times, sizes) in KINDS.items():
        for number in range(times * draws):
            chance = Random(f"{seed} {kind} {number}")
            drawn = dict(_texts(authors, sizes(chance), kind, chance))
            writers = len(set(drawn.values()))
            if len(drawn) > 1 and (writers < len(drawn) or kind == "all different"):
                yield Pile(kind, list(drawn), list(drawn.values()))


def _texts(
    authors: Authors, sizes: list[int], kind: str, chance: Random
) -> Iterator[tuple[str, str]]:
    """Each text is from another work, but paragraphs share works if their author has too few."""
    is_short = kind == PARAGRAPHS or (kind != "ten authors" and chance.random() < 0.2)
    lengths = (
        [(40, 85), (50, 110), (70, 150)] if is_short else [(200, 450), (150, 1200), (1200, 1200)]
    )
    least, most = chance.choice(lengths)
    free = dict(authors)
    for size in sorted(sizes, reverse=True)[: len(free)]:
        # There is a choice of three authors at least, even if they have fewer works than are asked.
        enough = min(size, *sorted(map(len, free.values()))[-3:])
        author = chance.choice([name for name, works in free.items() if len(works) >= enough])
        works = chance.sample(free[author], min(size, len(free[author])))
        del free[author]
        shares = Counter(n % len(works) for n in range(size if is_short else len(works)))
        for number, share in shares.items():
            words = works[number].split(" ")
            step = max(len(words) // share, least)
            for start in range(0, max(len(words) - step, 0) + 1, step)[:share]:
                yield (
                    _excerpt(words[start : start + step], chance.randint(least, most), chance),
                    author,
                )


def _excerpt(words: list[str], size: int, chance: Random) -> str:
    """About so many words, in whole sentences where they allow it."""
    if len(words) <= size:
        return " ".join(words)
    ends = [0, *(n for n, w in enumerate(words, 1) if w.rstrip('"”’').endswith((".", "?", "!")))]
    start = chance.choice([end for end in ends if end + size <= len(words)])
    end = min(ends, key=lambda end: abs(end - start - size))
    return " ".join(words[start : end if abs(end - start - size) <= size / 3 else start + size])
