"""Trials from a domain that the resources have not seen, measured once for every learner."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from verifier.case.recalibration import sizes_of
from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN
from verifier.ratios.conditions import Conditions
from verifier.ratios.pairing import KNOWN_COUNTS, AuthoredText, Trial, draw_trials, pick, shuffled
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch, Case
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Bools, Floats, Ints
from verifier.text.profile import pooled
from verifier.training.by_domain.augmentation import augmented
from verifier.training.by_domain.domains import Split, pieces_of
from verifier.training.data.dataset import Source
from verifier.training.recipes.schema import AUGMENTED, LONG, MISMATCHED, OWN, PLAIN, Recipe

# Trials without a Reference are cheap, so there are more of them.
_ALONE_TEXTS, _ALONE_TRIALS = 500, 800
_TEXTS, _TRIALS, _FEW_TRIALS = 140, 240, 120
_MANY_WORKS, _WRONG_COHORTS = (1, 2, 3, 5, 10), 2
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
    kind: str
    split: str
    is_new_kind: bool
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
    # Without resources no kind is more familiar than another, and each is new in some split.
    for domain in (*split.new, *(split.familiar if resources or not split.new else ())):
        scenarios = enumerate(_scenarios(domain, split, recipes[0], seed))
        for number, (mode, scenario, pieces, cohort, count) in scenarios:
            asked = [(r, m) for r in recipes if mode in r.modes for m in r.measured_with(mode)]
            # Each set has its own random numbers, so that no recipe's trials depend on another's.
            chance = Random(f"{seed} {domain.fingerprint} {number}")
            counts = _MANY_WORKS if scenario == LONG else KNOWN_COUNTS
            if not asked or not (plain := draw_trials(pieces, count, chance, counts)):
                continue
            trials = plain + on_the_same_topic(plain[::_SAME_TOPIC_EVERY], pieces, chance)
            strategies = dict.fromkeys(s for recipe, each in asked for s in recipe.strategies(each))
            reference = Reference.of((piece.text for piece in cohort), ADAPTED_COHORT_SIZE)
            reference.tabulate({view for strategy in strategies for view in strategy.tables})
            side = cache(pooled)
            cases = [Case((side(trial.case.known),), trial.unknown.text) for trial in trials]
            batch = Batch(cases, reference, resources=resources)
            conditions = {recipe.calibration[each].conditions for recipe, each in asked}
            measured = TrialSet(
                domain.name,
                domain.kind,
                split.name,
                domain in split.new,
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
        tokens = (part.tokens for part in piece.text.parts)
        return [word for each in tokens for word in each.hashes[each.is_word].tolist()]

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
    # A kind is familiar in several splits, and new in one alone.
    is_main = domain in split.new or not split.new
    for mode in (FROZEN, COHORT_FREE):
        yield mode, PLAIN, pieces, (), _ALONE_TRIALS if is_main else _TRIALS
        yield mode, LONG, whole_works(pieces), (), _TRIALS if is_main else _FEW_TRIALS
    if is_main and (
        changed := augmented(domain.up_to(_TEXTS), recipe.domains.augmentations, chance)
    ):
        yield FROZEN, AUGMENTED, pieces_of(changed, chance), (), _TRIALS
    for sizes in (_SMALL, _LARGE) if is_main else ():
        members, others = _divided(pieces, pick(sizes, chance), chance)
        yield ADAPTED, PLAIN, others, members, _TRIALS
    if is_main:
        yield ADAPTED, LONG, whole_works(others), members, _FEW_TRIALS
        yield ADAPTED, OWN, others, others, _TRIALS
        foreign = [each for each in (*split.seen, *split.new) if each.kind != domain.kind]
        for source in shuffled(foreign, chance)[:_WRONG_COHORTS]:
            cohort = pieces_of(source.up_to(pick(range(20, _TEXTS), chance)), chance)
            yield ADAPTED, MISMATCHED, others, cohort, _FEW_TRIALS


def whole_works(pieces: _Pieces) -> list[AuthoredText]:
    """Each work as one long text."""
    works = defaultdict(list)
    for piece in pieces:
        works[piece.author, piece.work].append(piece.text)
    return [AuthoredText(pooled(own), *work, n) for n, (work, own) in enumerate(works.items())]


def _divided(pieces: _Pieces, size: int, chance: Random) -> tuple[_Pieces, _Pieces]:
    """The texts of a population of `size` authors, and some by the other authors."""
    authors = list(dict.fromkeys(piece.author for piece in pieces))
    rank = {author: place for place, author in enumerate(shuffled(authors, chance))}
    ordered = sorted(pieces, key=lambda piece: rank[piece.author])
    members = [p for p in ordered if rank[p.author] < min(size, len(authors) // 2)]
    return members, ordered[len(members) :][:_TEXTS]
