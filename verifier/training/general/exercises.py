"""Problems from a domain that a background model has not seen, measured once for every learner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from verifier.case.recalibration import sizes_of
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN
from verifier.ratios.conditions import Conditions
from verifier.ratios.pairing import AuthoredText, draw_trials, pick, shuffled
from verifier.reference import Reference
from verifier.reference.background import BackgroundModel
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch
from verifier.strategies.kernel import BACKGROUND
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.general.designs import measures
from verifier.training.general.domains import Domain, Split
from verifier.training.general.garbling import garble, garblings_for
from verifier.training.general.topics import on_the_same_topic

# How a case's surroundings may differ from the plain ones: its texts are garbled, or its Reference
# is of another kind, or is the input itself.
PLAIN, GARBLED, MISMATCHED, OWN = "plain", "garbled", "mismatched", "own"

_ALONE_TEXTS, _ALONE_PROBLEMS = 500, 800
_TEXTS, _PROBLEMS = 140, 240
# The authors in a population. None takes more than half of a domain's.
_SMALL, _LARGE = range(4, 12), range(15, 45)
# One problem in this many lends its known side to an impostor on the same topic.
_TOPICAL_EVERY = 6


class Setting(NamedTuple):
    domain: str
    split: str
    is_new_kind: bool
    mode: str = FROZEN
    twist: str = PLAIN

    @property
    def language(self) -> str:
        return self.domain.split("-")[0]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A row for each problem. `topical` marks the impostors that were chosen for their topic."""

    setting: Setting
    features: Mapping[Strategy, Floats]
    conditions: Mapping[Conditions, Floats]
    words: Ints
    sizes: Ints
    same: Bools
    topical: Bools

    def table(self, strategies: Sequence[Strategy]) -> Floats:
        return np.array([self.features[each] for each in strategies]).reshape(-1, len(self.same)).T


def exercises_of(split: Split, background: BackgroundModel | None, seed: int) -> Iterator[Exercise]:
    """Without a background model, only for the learners that need none."""
    for domain in split.held_out:
        chance = Random(f"{seed} {domain.fingerprint}")
        setting = Setting(domain.name, split.name, split.is_new_kind)
        for twist, mode, pieces, cohort, count in _sittings(domain, split, chance):
            if background or mode != FROZEN:
                found = setting._replace(mode=mode, twist=twist)
                yield from _exercise(found, pieces, cohort, count, background, chance)


def _sittings(
    domain: Domain, split: Split, chance: Random
) -> Iterator[tuple[str, str, Sequence[AuthoredText], Sequence[AuthoredText], int]]:
    """The twist and the mode, the texts to answer and those of the Reference, and the problems."""
    pieces = domain.up_to(_ALONE_TEXTS).pieces(chance)
    yield PLAIN, FROZEN, pieces, (), _ALONE_PROBLEMS
    yield PLAIN, COHORT_FREE, pieces[:_TEXTS], (), _PROBLEMS
    few = domain.up_to(_TEXTS)
    if garblings := garblings_for(few):
        yield GARBLED, FROZEN, garble(few, pick(garblings, chance)).pieces(chance), (), _PROBLEMS
    for sizes in (_SMALL, _LARGE):
        members, others = _divided(pieces, pick(sizes, chance), chance)
        yield PLAIN, ADAPTED, others, members, _PROBLEMS
    yield OWN, ADAPTED, others, others, _PROBLEMS
    if split.is_new_kind:
        foreign = pick(split.seen, chance).up_to(pick(range(20, _TEXTS), chance)).pieces(chance)
        yield MISMATCHED, ADAPTED, others, foreign, _PROBLEMS


def _divided(
    pieces: Sequence[AuthoredText], size: int, chance: Random
) -> tuple[list[AuthoredText], list[AuthoredText]]:
    """The texts of a population of `size` authors, and some by the other authors."""
    authors = list(dict.fromkeys(piece.author for piece in pieces))
    rank = {author: place for place, author in enumerate(shuffled(authors, chance))}
    ordered = sorted(pieces, key=lambda piece: rank[piece.author])
    members = [p for p in ordered if rank[p.author] < min(size, len(authors) // 2)]
    return members, ordered[len(members) :][:_TEXTS]


def _exercise(
    setting: Setting,
    pieces: Sequence[AuthoredText],
    cohort: Sequence[AuthoredText],
    count: int,
    background: BackgroundModel | None,
    chance: Random,
) -> Iterator[Exercise]:
    """Nothing if the pieces make no problems."""
    if not (plain := draw_trials(pieces, count, chance)):
        return
    trials = plain + on_the_same_topic(plain[::_TOPICAL_EVERY], pieces, chance)
    reference = Reference.of((piece.text for piece in cohort), ADAPTED_COHORT_SIZE)
    batch = Batch(
        [t.case for t in trials],
        reference,
        resources={BACKGROUND: background} if background else {},
    )
    strategies, conditions = measures(setting.mode, background is not None)
    yield Exercise(
        setting,
        {strategy: strategy.features(batch)[:, 0] for strategy in strategies},
        {each: each.of(batch) for each in conditions},
        batch.words,
        sizes_of(trials),
        np.array([trial.same for trial in trials]),
        np.arange(len(trials)) >= len(plain),
    )
