"""Problems from a domain that an atlas has not seen, measured once for every learner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from verifier.answering.problems import Piece, Trial, draw_trials, shuffled
from verifier.model.conditioning import Conditions
from verifier.reference import Reference
from verifier.reference.reference import ADAPTED_COHORT_SIZE
from verifier.strategies.batch import Batch
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Bools, Floats, Ints

# Authors in the populations that are drawn from a domain. None takes more than half of them.
POPULATIONS = (6, 14, 35)
_ANSWERED_TEXTS = 160
# One known side in this many also meets the stranger who is nearest to it in topic.
_TOPICAL_EVERY = 3


@dataclass(frozen=True, eq=False)
class Exercise:
    """A row for each problem. `topical` marks the impostors that were chosen for their topic."""

    features: Mapping[Strategy, Floats]
    conditions: Mapping[Conditions, Floats]
    words: Ints
    same: Bools
    topical: Bools


def exercise(
    pieces: Sequence[Piece],
    count: int,
    reference: Reference,
    resources: Mapping[str, Any],
    measures: tuple[Iterable[Strategy], Iterable[Conditions]],
    chance: Random,
) -> Exercise | None:
    """None if the pieces make no problems."""
    plain = draw_trials(pieces, count, chance)
    if not plain:
        return None
    trials = plain + on_the_same_topic(plain[:: 2 * _TOPICAL_EVERY], pieces)
    strategies, conditions = measures
    batch = Batch([trial.case for trial in trials], reference, resources=resources)
    return Exercise(
        {strategy: strategy.features(batch)[:, 0] for strategy in strategies},
        {each: each.of(batch) for each in conditions},
        batch.words,
        np.array([trial.same for trial in trials]),
        np.arange(len(trials)) >= len(plain),
    )


def populations(
    pieces: Sequence[Piece], chance: Random
) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """For each size, the texts of a population and those of other authors to be answered."""
    authors = list(dict.fromkeys(piece.author for piece in pieces))
    for size in POPULATIONS:
        rank = {author: place for place, author in enumerate(shuffled(authors, chance))}
        ordered = sorted(pieces, key=lambda piece: rank[piece.author])
        members = [p for p in ordered if rank[p.author] < min(size, len(authors) // 2)]
        yield members, ordered[len(members) :][:_ANSWERED_TEXTS]


def reference_of(members: Sequence[Piece]) -> Reference:
    return Reference.of((piece.text for piece in members), ADAPTED_COHORT_SIZE)


def on_the_same_topic(trials: Sequence[Trial], pieces: Sequence[Piece]) -> list[Trial]:
    """Each known side against the other author's text that is nearest by tf-idf of its words."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    def words(piece: Piece) -> list[int]:
        return list(piece.text.tokens.hashes[piece.text.tokens.is_word].tolist())

    # What a tenth of the texts use is no topic.
    most = max(len(pieces) // 10, 4)
    try:
        topics = TfidfVectorizer(analyzer=words, max_df=most, sublinear_tf=True).fit_transform(
            pieces
        )
    except ValueError:  # Every word is common.
        return []
    likeness = (topics @ topics.T).toarray()
    rows = {piece: row for row, piece in enumerate(pieces)}
    authors = np.array([piece.author for piece in pieces])

    def nearest(known: tuple[Piece, ...]) -> Piece:
        scores = likeness[[rows[piece] for piece in known]].sum(axis=0)
        return pieces[int(np.argmax(np.where(authors == known[0].author, -1, scores)))]

    return [Trial(trial.known, nearest(trial.known)) for trial in trials]
