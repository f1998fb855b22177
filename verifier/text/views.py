"""Views: the ways to observe a text, each known by a name.

char:4  char:2-3  word:1  bare:2  prose:1-3  shape:1-5  case:1-3  length:1-2  ttr:1  pos:1-4
masked200:1-3  starred100:2-4    the number says how many frequent words survive
tight-char:4                     without the spaces next to punctuation
skip:w_w  skip:wt_t              w is a word, t its tag, and _ a skipped position
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from verifier.support.arrays import Ints
from verifier.support.errors import VerifierError
from verifier.text import layers
from verifier.text.bag import Bag
from verifier.text.document import Document
from verifier.text.hashing import MULTIPLIER, scramble
from verifier.text.layers import MASKING_LAYERS, PLAIN_LAYERS, Symbols
from verifier.text.lexicon import MAX_FREQUENT_WORDS, Lexicon
from verifier.text.profile import Profile
from verifier.text.tagging import tags

_NGRAMS = re.compile(
    rf"(?P<tight>tight-)?(?:(?P<plain>{'|'.join(PLAIN_LAYERS)}|pos)"
    rf"|(?P<masking>{'|'.join(MASKING_LAYERS)})(?P<frequent>[1-9]\d*))"
    r":(?P<shortest>[1-9])(?:-(?P<longest>[1-9]))?"
)
_SKIP_GRAMS = re.compile(r"skip:([wt][wt_]*[wt])")
_NO_LEXICON = Lexicon(np.empty(0, np.uint32))
_ONE: Ints = np.ones(1, np.uint64)
_TOP_HALVES = slice(int(sys.byteorder == "little"), None, 2)
# A long text is counted in pieces that fit in the processor's cache.
_SYMBOLS_AT_ONCE = 60_000


class Occurrences(NamedTuple):
    """Each observation's key, and the span of characters behind it."""

    keys: Ints
    starts: Ints
    ends: Ints


@dataclass(frozen=True)
class View:
    layer: str
    shortest: int
    longest: int
    frequent: int = 0
    tight: bool = False
    pattern: str = ""

    def using(self, lexicon: Lexicon) -> "Counts":
        """Make a measure for a profile. One that needs no lexicon is shared by all References."""
        uses_lexicon = self.frequent or self.layer == "pos" or "t" in self.pattern
        return Counts(self, lexicon if uses_lexicon else _NO_LEXICON)

    def count(self, document: Document, lexicon: Lexicon) -> Bag:
        sources = self._sources(self._symbols(document, lexicon), document, lexicon)
        bags = []
        for start in range(0, max(len(sources["w"]), 1), _SYMBOLS_AT_ONCE):
            end = start + _SYMBOLS_AT_ONCE + self.longest
            grams = self._grams({slot: values[start:end] for slot, values in sources.items()})
            bags.append(Bag.of(np.concatenate([keys[:_SYMBOLS_AT_ONCE] for _, keys in grams])))
        return Bag.merge(bags)

    def locate(self, document: Document, lexicon: Lexicon) -> Occurrences:
        symbols = self._symbols(document, lexicon)
        starts, ends = symbols.spans()
        found = [
            (keys, starts[: len(keys)], ends[width - 1 :])
            for width, keys in self._grams(self._sources(symbols, document, lexicon))
        ]
        return Occurrences(*map(np.concatenate, zip(*found, strict=True)))

    def _symbols(self, document: Document, lexicon: Lexicon) -> Symbols:
        tokens = document.tokens
        if self.layer == "pos":
            symbols = tags(document, lexicon.tagger)
        elif self.frequent:
            symbols = MASKING_LAYERS[self.layer](tokens, lexicon.is_rare(document, self.frequent))
        else:
            symbols = PLAIN_LAYERS[self.layer](tokens)
        return layers.tighten(symbols, tokens) if self.tight else symbols

    def _sources(self, symbols: Symbols, document: Document, lexicon: Lexicon) -> dict[str, Ints]:
        """The values that fill each kind of slot in an n-gram."""
        if "t" in self.pattern:
            return {"w": symbols.values, "t": tags(document, lexicon.tagger).values}
        return {"w": symbols.values}

    def _grams(self, sources: dict[str, Ints]) -> Iterator[tuple[int, Ints]]:
        """The keys of all n-grams, a width at a time: the top half of a 64-bit rolling hash."""
        sources = sources | {"w": scramble(sources["w"])}
        length, rolling = len(sources["w"]), _ONE
        for offset, slot in enumerate(self.pattern or "w" * self.longest):
            if offset:
                rolling = rolling[: max(length - offset, 0)]
            rolling = rolling.copy() if slot == "_" else rolling + sources[slot][offset:]
            rolling *= MULTIPLIER
            if offset + 1 >= self.shortest:
                yield offset + 1, rolling.view(np.uint32)[_TOP_HALVES]


@dataclass(frozen=True)
class Counts:
    """A view's observations in a text, as a measure that a profile can remember."""

    view: View
    lexicon: Lexicon

    def __call__(self, document: Document) -> Bag:
        if len(parts := document.parts) > 1:
            return Bag.merge([Profile.of(part).get(self) for part in parts])
        return self.view.count(document, self.lexicon)


@lru_cache(maxsize=1024)
def view(name: str) -> View:
    if match := _SKIP_GRAMS.fullmatch(name):
        return View("word", len(match[1]), len(match[1]), pattern=match[1])
    if match := _NGRAMS.fullmatch(name):
        shortest, longest = int(match["shortest"]), int(match["longest"] or match["shortest"])
        frequent = int(match["frequent"] or 0)
        if shortest <= longest and frequent <= MAX_FREQUENT_WORDS:
            layer = match["plain"] or match["masking"]
            return View(layer, shortest, longest, frequent, bool(match["tight"]))
    raise VerifierError(
        f"{name!r} is not a view. Write one like char:4, word:1-2, masked200:1-3 or skip:w_w."
    )
