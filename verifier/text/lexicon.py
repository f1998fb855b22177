"""What views need to know about a language."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from verifier.support.arrays import Bools, Ints
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.hashing import digest
from verifier.text.index import Index
from verifier.text.profile import Profile

MAX_FREQUENT_WORDS = 500


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The words that most texts use, as hashes in that order, and the spaCy model for tags."""

    frequent_words: Ints
    tagger: str | None = None

    @staticmethod
    def of(documents: Sequence[Document], tagger: str | None = None) -> "Lexicon":
        words = (document.tokens.hashes[document.tokens.is_word] for document in documents)
        # Counting texts, not uses, keeps the topic words of a few texts out.
        counted = Bag.merge([Bag.of(Bag.of(hashes.astype(np.uint32)).keys) for hashes in words])
        return Lexicon(counted.commonest(MAX_FREQUENT_WORDS), tagger)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and self._identity == other._identity

    def __hash__(self) -> int:
        return self._identity

    @cached_property
    def _identity(self) -> int:
        return digest(self.frequent_words.tobytes(), self.tagger)

    @cached_property
    def _index(self) -> Index:
        return Index(self.frequent_words)

    def is_rare(self, document: Document, frequent: int) -> Bools:
        """For each token: is it a word, but not one of the `frequent` most frequent?"""
        return Profile.of(document).get(_is_rare, self, frequent)


def _is_rare(document: Document, lexicon: Lexicon, frequent: int) -> Bools:
    ranks = lexicon._index.find(document.tokens.hashes.astype(np.uint32))
    return document.tokens.is_word & (ranks >= min(frequent, len(lexicon.frequent_words)))
