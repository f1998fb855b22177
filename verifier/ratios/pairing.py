"""Problems with known answers, made from texts whose authors are known."""

import math
from collections import defaultdict
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple, TypeVar

from verifier.corpus import Problem
from verifier.strategies.batch import Case
from verifier.support.errors import VerifierError
from verifier.text.document import Document
from verifier.text.profile import Profile

T = TypeVar("T")

KNOWN_COUNTS = (1, 1, 1, 2, 2, 3, 3, 5)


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


def trial_pairs(
    pieces: Sequence[AuthoredText],
    chance: Random,
    known_counts: Sequence[int] = KNOWN_COUNTS,
    impostors: Mapping[int, Sequence[int]] | None = None,
    questioned: Container[Document] = (),
) -> Iterator[tuple[Trial, Trial]]:
    """Without end, one known side against a text by its own author and against one by another.

    An unknown is never from the work of a known text, whose topic would pass for its author. The
    other author is one of the known author's `impostors` if any are listed, and gives one of the
    `questioned` texts if they have any. Nothing comes of pieces that can make no problem.
    """
    sources: dict[int, dict[int, list[AuthoredText]]] = defaultdict(lambda: defaultdict(list))
    for piece in pieces:
        sources[piece.author][piece.source].append(piece)
    texts = {author: list(each.values()) for author, each in sources.items()}
    prolific = [author for author, own in texts.items() if len({t[0].work for t in own}) > 1]
    for author in cycle(prolific if len(texts) > 1 else ()):
        unknown = pick(pick(texts[author], chance), chance)
        others = shuffled([text for text in texts[author] if text[0].work != unknown.work], chance)
        chosen = (pick(text, chance) for text in others[: pick(known_counts, chance)])
        known = tuple(sorted(chosen, key=lambda piece: piece.source))
        strangers = (impostors or {}).get(author) or [other for other in texts if other != author]
        theirs = texts[pick(strangers, chance)]
        theirs = [text for text in theirs if text[0].text in questioned] or theirs
        yield Trial(known, unknown), Trial(known, pick(pick(theirs, chance), chance))


def draw_trials(
    pieces: Sequence[AuthoredText],
    count: int,
    chance: Random,
    known_counts: Sequence[int] = KNOWN_COUNTS,
    tries_per_trial: int = 5,
) -> list[Trial]:
    """Up to `count` distinct trials, in the twos of `trial_pairs`."""
    trials: dict[Trial, None] = {}
    for two in islice(trial_pairs(pieces, chance, known_counts), count * tries_per_trial):
        if trials.keys().isdisjoint(two):
            trials |= dict.fromkeys(two)
        if len(trials) >= count:
            break
    return list(trials)


def make_problems(
    authors: Sequence[Sequence[str | Sequence[str]]],
    count: int | None = None,
    known: int = 3,
    seed: int = 0,
) -> list[tuple[Problem, bool]]:
    """`count` labelled problems, half of each class, with up to `known` known texts each.

    An author is a list of works, and a work is one text or a list of its parts. By default there
    is a problem for each text by an author of several works. The order of the input is ignored.
    """
    if count is not None and (count < 2 or count % 2):
        raise VerifierError(f"A balanced corpus needs an even number of problems, not {count}.")
    parts = ([[work] if isinstance(work, str) else work for work in own] for own in authors)
    texts = sorted(sorted(sorted((Document(t), t) for t in work) for work in own) for own in parts)
    found: dict[int, AuthoredText] = {}
    originals: list[str] = []
    for author, own in enumerate(texts):
        for work, (text, original) in ((n, one) for n, each in enumerate(own) for one in each):
            piece = AuthoredText(Profile(text), author, work, len(originals))
            originals.append(original)
            if found.setdefault(text.fingerprint, piece).author != author:
                raise VerifierError(f"Two authors have the same text: {text.text[:50]!r}...")

    pieces, chance = list(found.values()), Random(seed)
    prolific = {piece.author for piece in pieces if piece.work != 0}
    wanted = count or sum(piece.author in prolific for piece in pieces) // 2 * 2
    if not (trials := draw_trials(pieces, wanted, chance, (known,), tries_per_trial=25)):
        raise VerifierError("Problems need two authors, one of them with two different works.")
    if count and len(trials) < count:
        raise VerifierError(f"These texts give only {len(trials)} distinct problems, not {count}.")
    labelled = []
    for number, trial in enumerate(shuffled(trials, chance), 1):
        *side, unknown = (originals[piece.source] for piece in (*trial.known, trial.unknown))
        labelled.append((Problem(f"P{number:04}", tuple(side), unknown), trial.same))
    return labelled


# Of Python's random numbers, only `random()` is promised to stay the same in every version.
def pick(choices: Sequence[T], chance: Random) -> T:
    return choices[int(chance.random() * len(choices))]


def shuffled(items: Sequence[T], chance: Random) -> list[T]:
    return sorted(items, key=lambda _: chance.random())
