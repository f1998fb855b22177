"""The genre detector: a profile of each genre's problems, and a vote among new problems."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from verifier.strategies.batch import Case
from verifier.support.arrays import Floats
from verifier.text.bag import Bag
from verifier.text.characters import SPACE

MIN_VOTERS = 20
_COMMON_TOKENS = 100
# New authors vary more than a few training authors show, so no trait's spread counts as smaller
# than this. The order is that of `_Traits.measured`, with the vocabulary distance last.
_LEAST_SPREADS = np.array([0.35, 0.35, 0.3, 0.3, 0.2, 0.05, 0.04, 0.1, 0.025])
# A problem matches a profile when its traits lie this many spreads away, as a root mean square.
_MATCH = 1.7
# Pooled over a corpus, new authors of a training genre lie within this Hellinger distance of its
# common tokens, and news or fan fiction beyond it. Single problems are too noisy to show that.
_SAME_VOCABULARY = 0.2
# A corpus may lie this many times as far from a genre as its own authors were seen to.
_MARGIN = 1.5


@dataclass(frozen=True)
class GenreProfile:
    """A genre's commonest tokens with their rates, and the centre and spread of each trait.

    It needs no other genre's data, so that one genre can be retrained alone. `reach` is how
    far from `rates` a corpus may lie and still be taken for this genre.
    """

    tokens: tuple[int, ...]
    rates: tuple[float, ...]
    centre: tuple[float, ...]
    spread: tuple[float, ...]
    reach: float = _SAME_VOCABULARY

    @staticmethod
    def of(cases: Sequence[Case], parts: Sequence[Sequence[Case]] = ()) -> "GenreProfile":
        """Profile a genre. To measure its `reach`, give the same cases in `parts` by author."""
        problems = [_Traits(case) for case in cases]
        pooled = Bag.merge([problem.tokens for problem in problems])
        tokens = np.sort(pooled.commonest(_COMMON_TOKENS))
        rates = pooled.lookup(tokens) / pooled.total
        traits = np.array(
            [problem.against(tokens.tolist(), rates.tolist()) for problem in problems]
        )
        spread = np.maximum(traits.std(axis=0), _LEAST_SPREADS)
        reach = _reach(parts, tokens.tolist()) if len(parts) > 1 else _SAME_VOCABULARY
        centre = traits.mean(axis=0)
        return GenreProfile(
            tuple(tokens.tolist()), _stored(rates), _stored(centre), _stored(spread), reach
        )


@dataclass(frozen=True)
class Vote:
    """`genre` is None unless there were enough problems, and they clearly match one.

    `nearest` is the genre under which they are likeliest, however far from it they lie.
    """

    genre: str | None
    nearest: str
    votes: int
    voters: int


def vote(cases: Iterable[Case], profiles: Mapping[str, GenreProfile]) -> Vote:
    ballots: Counter[str | None] = Counter()
    surprise = dict.fromkeys(sorted(profiles), 0.0)
    rates = {genre: np.zeros(len(profile.tokens)) for genre, profile in profiles.items()}
    for problem in map(_Traits, cases):
        fits = {genre: _fit(problem, profile) for genre, profile in sorted(profiles.items())}
        matches = (genre for genre, (is_match, _) in fits.items() if is_match)
        ballots[min(matches, key=lambda genre: fits[genre][1], default=None)] += 1
        for genre, profile in profiles.items():
            surprise[genre] += fits[genre][1]
            rates[genre] += problem.rates(profile.tokens)
    voters = ballots.total()
    genre = max(sorted(profiles), key=ballots.__getitem__)
    is_clear = (
        voters >= MIN_VOTERS
        and ballots[genre] > ballots[None]
        and _hellinger(rates[genre] / voters, profiles[genre].rates) <= profiles[genre].reach
    )
    nearest = min(surprise, key=surprise.__getitem__)
    return Vote(genre if is_clear else None, nearest, ballots[genre], voters)


class _Traits:
    def __init__(self, case: Case) -> None:
        texts = [document.tokens for document in case.documents]
        self.tokens = Bag.of(np.concatenate([text.hashes for text in texts]).astype(np.uint32))
        words = sum(document.length for document in case.documents) + 1
        known = np.mean([np.log1p(document.length) for document in case.known])
        unknown = np.log1p(case.unknown.length)
        codes = np.concatenate([text.codes for text in texts])
        commas = np.flatnonzero(codes == ord(","))
        is_space = np.concatenate([text.kinds for text in texts]) == SPACE
        self.measured = [
            known,
            unknown,
            abs(known - unknown),
            np.log(len(case.known)),
            np.log(words / (sum(len(text.sentence_lengths()) for text in texts) + 1)),
            np.log1p(len(codes) / words),
            np.sqrt(np.count_nonzero((codes == ord("?")) | (codes == ord("!"))) / words),
            # Tokenised text, which keeps ordinary text from models that learnt on it.
            is_space[commas - 1].sum() / (len(commas) + 0.1),
        ]

    def rates(self, tokens: Sequence[int]) -> Floats:
        return self.tokens.lookup(np.array(tokens, np.uint32)) / max(self.tokens.total, 1)

    def against(self, tokens: Sequence[int], rates: Sequence[float]) -> Floats:
        """The traits, ending with the Hellinger distance from a genre's common tokens."""
        return np.array([*self.measured, _hellinger(self.rates(tokens), rates)])


def _stored(values: Floats) -> tuple[float, ...]:
    return tuple(np.round(values, 6).tolist())


def _reach(parts: Sequence[Sequence[Case]], tokens: Sequence[int]) -> float:
    """Measure how far one part's problems lie from all the others', and add a margin."""
    rates = [[_Traits(case).rates(tokens) for case in part] for part in parts]
    distances = (
        _hellinger(
            np.mean(own[:MIN_VOTERS], axis=0),
            np.mean([row for other in rates if other is not own for row in other], axis=0),
        )
        for own in rates
    )
    return round(min(_MARGIN * max(distances), _SAME_VOCABULARY), 4)


def _hellinger(first: Floats, second: Sequence[float]) -> float:
    return float(np.linalg.norm(np.sqrt(first) - np.sqrt(second)))


def _fit(problem: _Traits, profile: GenreProfile) -> tuple[bool, float]:
    """Does the problem match, and what is the negative log of its Gaussian density?"""
    traits = problem.against(profile.tokens, profile.rates)
    squares = np.square((traits - profile.centre) / profile.spread)
    return squares.mean() <= _MATCH**2, squares.sum() / 2 + np.log(profile.spread).sum()
