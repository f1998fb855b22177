"""Trials from a domain that the resources have not seen, measured once for every learner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from verifier.case.recalibration import sizes_of
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN
from verifier.ratios.conditions import Conditions
from verifier.ratios.pairing import AuthoredText, Trial, draw_trials, pick, shuffled
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.by_domain.augmentation import augmented
from verifier.training.by_domain.domains import Split, pieces_of
from verifier.training.data.dataset import Source
from verifier.training.recipes.schema import AUGMENTED, MISMATCHED, OWN, PLAIN, Recipe

# Trials without a Reference are cheap, so there are more of them.
_ALONE_TEXTS, _ALONE_TRIALS = 500, 800
_TEXTS, _TRIALS = 140, 240
# The authors in a population. None takes more than half of a domain's.
_SMALL, _LARGE = range(4, 12), range(15, 45)
# One known side in this many also meets an impostor on its topic, the nearest of so many texts.
_SAME_TOPIC_EVERY, _STRANGERS = 6, 30

_Pieces = Sequence[AuthoredText]


@dataclass(frozen=True, eq=False)
class TrialSet:
    """One domain's trials in one mode and scenario. The arrays have a row for each trial.

    `split` names the split that held them out. `topical` marks impostors chosen for their topic.
    """

    domain: str
    split: str
    mode: str
    scenario: str
    features: Mapping[Strategy, Floats]
    conditions: Mapping[Conditions, Floats]
    words: Ints
    sizes: Ints
    same: Bools
    topical: Bools


def measure_trials(
    recipes: Sequence[Recipe], split: Split, resources: Mapping[str, Any], seed: int
) -> list[TrialSet]:
    """All that these recipes ask of the domains that the split holds out."""
    found = []
    for domain in split.held_out:
        for mode, scenario, pieces, cohort, count in _scenarios(domain, split, recipes[0], seed):
            asking = [recipe for recipe in recipes if mode in recipe.modes]
            # Each set has its own random numbers, so that no recipe's trials depend on another's.
            chance = Random(f"{seed} {domain.fingerprint} {mode} {scenario} {len(cohort)}")
            if not asking or not (plain := draw_trials(pieces, count, chance)):
                continue
            trials = plain + on_the_same_topic(plain[::_SAME_TOPIC_EVERY], pieces, chance)
            strategies = dict.fromkeys(s for recipe in asking for s in recipe.strategies(mode))
            reference = Reference.of((piece.text for piece in cohort), ADAPTED_COHORT_SIZE)
            reference.tabulate({view for strategy in strategies for view in strategy.tables})
            batch = Batch([trial.case for trial in trials], reference, resources=resources)
            conditions = {recipe.calibration[mode].conditions for recipe in asking}
            measured = TrialSet(
                domain.name,
                split.name,
                mode,
                scenario,
                {strategy: strategy.features(batch) for strategy in strategies},
                {each: each.of(batch) for each in conditions},
                batch.words,
                sizes_of(trials),
                np.array([trial.same for trial in trials]),
                np.arange(len(trials)) >= len(plain),
            )
            found.append(measured)
    return found


def on_the_same_topic(trials: Sequence[Trial], pieces: _Pieces, chance: Random) -> list[Trial]:
    """Each known side against the text by another author that is nearest by tf-idf of words."""

    def words(piece: AuthoredText) -> list[int]:
        return list(piece.text.tokens.hashes[piece.text.tokens.is_word].tolist())

    most_texts = max(len(pieces) // 10, 4)  # What a tenth of the texts use is no topic.
    vectorizer = TfidfVectorizer(analyzer=words, max_df=most_texts, sublinear_tf=True)
    try:
        topics = vectorizer.fit_transform(pieces)
    except ValueError:  # Every word is common.
        return []
    likeness = (topics @ topics.T).toarray()
    rows = {piece: row for row, piece in enumerate(pieces)}

    def nearest(known: tuple[AuthoredText, ...]) -> AuthoredText:
        scores = likeness[[rows[piece] for piece in known]].sum(axis=0)
        strangers = shuffled([piece for piece in pieces if piece.author != known[0].author], chance)
        return max(strangers[:_STRANGERS], key=lambda piece: scores[rows[piece]])

    return [Trial(trial.known, nearest(trial.known)) for trial in trials]


def _scenarios(
    domain: Source, split: Split, recipe: Recipe, seed: int
) -> Iterator[tuple[str, str, _Pieces, _Pieces, int]]:
    """The mode and scenario, the texts to answer, those of the Reference, and how many trials."""
    chance = Random(f"{seed} {domain.fingerprint}")
    pieces = pieces_of(domain.up_to(_ALONE_TEXTS), chance)
    yield FROZEN, PLAIN, pieces, (), _ALONE_TRIALS
    yield COHORT_FREE, PLAIN, pieces[:_TEXTS], (), _TRIALS
    if changed := augmented(domain.up_to(_TEXTS), recipe.domains.augmentations, chance):
        yield FROZEN, AUGMENTED, pieces_of(changed, chance), (), _TRIALS
    for sizes in (_SMALL, _LARGE):
        members, others = _divided(pieces, pick(sizes, chance), chance)
        yield ADAPTED, PLAIN, others, members, _TRIALS
    yield ADAPTED, OWN, others, others, _TRIALS
    if split.is_new_kind:
        foreign = pick(split.seen, chance).up_to(pick(range(20, _TEXTS), chance))
        yield ADAPTED, MISMATCHED, others, pieces_of(foreign, chance), _TRIALS


def _divided(pieces: _Pieces, size: int, chance: Random) -> tuple[_Pieces, _Pieces]:
    """The texts of a population of `size` authors, and some by the other authors."""
    authors = list(dict.fromkeys(piece.author for piece in pieces))
    rank = {author: place for place, author in enumerate(shuffled(authors, chance))}
    ordered = sorted(pieces, key=lambda piece: rank[piece.author])
    members = [p for p in ordered if rank[p.author] < min(size, len(authors) // 2)]
    return members, ordered[len(members) :][:_TEXTS]
