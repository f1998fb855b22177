"""A normalised text, with its tokens and fingerprint."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from verifier.support.arrays import Ints
from verifier.text.bag import Bag
from verifier.text.hashing import MULTIPLIER, digest
from verifier.text.normalise import NORMALISATIONS, SPACING
from verifier.text.tokens import Tokens, tokenise

SHINGLE_WORDS = 8


def shingle(hashes: Ints, width: int = SHINGLE_WORDS) -> Ints:
    """A hash of each run of `width` words, in the text's order."""
    runs = hashes[: max(len(hashes) - width + 1, 0)].copy()
    for offset in range(1, width):
        runs *= MULTIPLIER
        runs += hashes[offset : offset + len(runs)]
    return runs


@dataclass(frozen=True, eq=False)
class Document:
    """`text` is normalised on the way in. Two documents are equal when their texts then are."""

    text: str
    normalisation: str = SPACING

    def __post_init__(self) -> None:
        vars(self).update(text=NORMALISATIONS[self.normalisation](self.text))

    @staticmethod
    def verbatim(text: str, normalisation: str) -> "Document":
        """From a text that has been through this normalisation already."""
        document = object.__new__(Document)
        vars(document).update(text=text, normalisation=normalisation)
        return document

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __lt__(self, other: "Document") -> bool:
        """An order that depends on content alone, and on no useful part of it."""
        return (self.fingerprint, self.text) < (other.fingerprint, other.text)

    def __reduce__(self) -> tuple[Any, ...]:
        # Tokenising again costs a worker less than receiving the tokens.
        return Document.verbatim, (self.text, self.normalisation)

    @property
    def parts(self) -> tuple["Document", ...]:
        """The texts that it is pooled from, or else itself."""
        return (self,)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.text)

    @cached_property
    def length(self) -> int:
        """The number of words."""
        return int(np.count_nonzero(self.tokens.is_word))

    @cached_property
    def fingerprint(self) -> int:
        """Identifies the text whatever its case, spacing and punctuation."""
        return digest(self.tokens.hashes.compress(self.tokens.is_word).astype("<u8").tobytes())

    @property
    def shingles(self) -> Bag:
        """Every run of eight words. Texts that share many have a passage in common."""
        return Bag.of(shingle(self.tokens.hashes[self.tokens.is_word]).astype(np.uint32))

    @property
    def halves(self) -> tuple["Document", "Document"]:
        return self.excerpt(0, self.length // 2), self.excerpt(self.length // 2, self.length)

    def excerpt(self, first_word: int, words: int) -> "Document":
        """The stretch of text that holds `words` words from word number `first_word`."""
        words_at = self.tokens.words

        def start_of(word: int) -> int:
            if word >= max(len(words_at), 1):
                return len(self.text)
            return int(self.tokens.starts[words_at[word]]) if word else 0

        start = start_of(first_word)
        stretch = self.text[start : start_of(first_word + words)].rstrip()
        excerpt = Document.verbatim(stretch, self.normalisation)
        vars(excerpt).update(tokens=self.tokens.between(start, start + len(stretch)))
        return excerpt
