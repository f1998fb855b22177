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


@dataclass(frozen=True)
class GenreProfile:
    """A genre's commonest tokens with their rates, and the centre and spread of each trait.

    It needs no other genre's data, so that one genre can be retrained alone.
    """

    tokens: tuple[int, ...]
    rates: tuple[float, ...]
    centre: tuple[float, ...]
    spread: tuple[float, ...]

    @staticmethod
    def of(cases: Sequence[Case]) -> "GenreProfile":
        problems = [_Traits(case) for case in cases]
        pooled = Bag.merge([problem.tokens for problem in problems])
        tokens = np.sort(pooled.commonest(_COMMON_TOKENS))
        rates = pooled.lookup(tokens) / pooled.total
        traits = np.array(
            [problem.against(tokens.tolist(), rates.tolist()) for problem in problems]
        )
        spread = np.maximum(traits.std(axis=0), _LEAST_SPREADS)
        rounded = (tuple(np.round(v, 6).tolist()) for v in (rates, traits.mean(axis=0), spread))
        return GenreProfile(tuple(tokens.tolist()), *rounded)


@dataclass(frozen=True)
class Vote:
    """`genre` is None unless there were enough problems, and they clearly match one."""

    genre: str | None
    votes: int
    voters: int


def vote(cases: Iterable[Case], profiles: Mapping[str, GenreProfile]) -> Vote:
    ballots: Counter[str | None] = Counter()
    rates = {genre: np.zeros(len(profile.tokens)) for genre, profile in profiles.items()}
    for problem in map(_Traits, cases):
        ballots[_likeliest(problem, profiles)] += 1
        for genre, profile in profiles.items():
            rates[genre] += problem.rates(profile.tokens)
    voters = ballots.total()
    genre = max(sorted(profiles), key=ballots.__getitem__)
    is_clear = (
        voters >= MIN_VOTERS
        and ballots[genre] > ballots[None]
        and _hellinger(rates[genre] / voters, profiles[genre].rates) <= _SAME_VOCABULARY
    )
    return Vote(genre if is_clear else None, ballots[genre], voters)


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
            np.sqrt(np.isin(codes, [ord("?"), ord("!")]).sum() / words),
            # Tokenised text, which keeps ordinary text from models that learnt on it.
            is_space[commas - 1].sum() / (len(commas) + 0.1),
        ]

    def rates(self, tokens: Sequence[int]) -> Floats:
        return self.tokens.lookup(np.array(tokens, np.uint32)) / max(self.tokens.total, 1)

    def against(self, tokens: Sequence[int], rates: Sequence[float]) -> Floats:
        """The traits, ending with the Hellinger distance from a genre's common tokens."""
        return np.array([*self.measured, _hellinger(self.rates(tokens), rates)])


def _hellinger(first: Floats, second: Sequence[float]) -> float:
    return float(np.linalg.norm(np.sqrt(first) - np.sqrt(second)))


def _likeliest(problem: _Traits, profiles: Mapping[str, GenreProfile]) -> str | None:
    """Among the profiles that match, the one with the highest Gaussian density."""
    surprise = {}
    for genre, profile in sorted(profiles.items()):
        traits = problem.against(profile.tokens, profile.rates)
        squares = np.square((traits - profile.centre) / profile.spread)
        if squares.mean() <= _MATCH**2:
            surprise[genre] = squares.sum() / 2 + np.log(profile.spread).sum()
    return min(surprise, key=surprise.__getitem__, default=None)
