"""A text with everything that is worked out from it, each thing once."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np

from verifier.text.bag import Bag
from verifier.text.hashing import digest, scramble
from verifier.text.normalise import normalise
from verifier.text.tokens import Tokens, tokenise

_SHINGLE_WORDS = 8


class Document:
    """Two documents are equal when their normalised texts are."""

    def __init__(self, text: str) -> None:
        self.text = normalise(text)
        self.bags: dict[Hashable, Bag] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __lt__(self, other: "Document") -> bool:
        """An order that depends on content alone, and on no useful part of it."""
        return (self.fingerprint, self.text) < (other.fingerprint, other.text)

    def __reduce__(self) -> tuple[Any, ...]:
        # Counting again costs a worker less than receiving the counts.
        return Document, (self.text,)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise(self.text)

    @cached_property
    def length(self) -> int:
        """The number of words."""
        return int(self.tokens.is_word.sum())

    @cached_property
    def fingerprint(self) -> int:
        """Identifies the text whatever its case, spacing and punctuation."""
        return digest(self.tokens.hashes[self.tokens.is_word].astype("<u8").tobytes())

    @cached_property
    def shingles(self) -> Bag:
        """Every run of eight words. Texts that share many have a passage in common."""
        words = self.tokens.hashes[self.tokens.is_word]
        runs = words[: max(len(words) - _SHINGLE_WORDS + 1, 0)]
        for offset in range(1, _SHINGLE_WORDS):
            runs = scramble(runs) + words[offset : offset + len(runs)]
        return Bag.of(runs.astype(np.uint32))

    @cached_property
    def halves(self) -> tuple["Document", "Document"]:
        return self.excerpt(0, self.length // 2), self.excerpt(self.length // 2, self.length)

    def excerpt(self, first_word: int, words: int) -> "Document":
        """The stretch of text that holds `words` words from word number `first_word`."""
        starts = [0, *self.tokens.starts[self.tokens.is_word][1:].tolist(), len(self.text)]
        last = len(starts) - 1
        return Document(
            self.text[starts[min(first_word, last)] : starts[min(first_word + words, last)]]
        )
