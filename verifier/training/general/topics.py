"""Impostors who write on the known texts' topic."""

from collections.abc import Sequence
from random import Random

from sklearn.feature_extraction.text import TfidfVectorizer

from verifier.ratios.pairing import AuthoredText, Trial, shuffled

_STRANGERS = 30


def on_the_same_topic(
    trials: Sequence[Trial], pieces: Sequence[AuthoredText], chance: Random
) -> list[Trial]:
    """Each known side against the nearest, by tf-idf of its words, of 30 texts by others."""

    def words(piece: AuthoredText) -> list[int]:
        return list(piece.text.tokens.hashes[piece.text.tokens.is_word].tolist())

    # What a tenth of the texts use is no topic.
    vectorizer = TfidfVectorizer(
        analyzer=words, max_df=max(len(pieces) // 10, 4), sublinear_tf=True
    )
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
