"""A user's texts by other authors, and which of them a case may be measured against."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from verifier.corpus.texts import Text
from verifier.documents.prose import counted
from verifier.support.arrays import Ints
from verifier.support.memo import Memo
from verifier.text.document import Document
from verifier.text.flaws import Flaw, shared_flaws
from verifier.text.normalise import TYPOGRAPHY

# Texts with this share of the shorter one's runs of words in common are versions of one text.
_SAME_TEXT = 0.25
# One run in this many is kept, chosen by its hash.
_THINNING = 4
_NAMES_LISTED = 5


@dataclass(frozen=True, eq=False)
class Population:
    """`found` are texts of a case that were among its members. They are `left_out`, with every
    other text by their authors. Unless it `sets_limits`, the stored model's bound the ratios.
    """

    name: str
    members: tuple[Text, ...]
    found: tuple[Text, ...] = ()
    left_out: tuple[Text, ...] = ()
    sets_limits: bool = True
    _memo: Memo = field(default_factory=lambda: Memo(2), init=False)

    @property
    def names_authors(self) -> bool:
        return any(text.author is not None for text in self.members)

    @cached_property
    def usual_flaws(self) -> set[Flaw]:
        return shared_flaws(self.texts())

    def texts(self) -> list[str]:
        return [text.text for text in self.members]

    def notes(self) -> Iterator[str]:
        if self.found:
            names = ", ".join(text.name for text in self.found[:_NAMES_LISTED])
            more = ", and others" * (len(self.found) > _NAMES_LISTED)
            others = len(self.left_out) - len(self.found)
            also = f", with {counted(others, 'more text')} by their authors" * (others > 0)
            yield f"The population holds texts of the case: {names}{more}. They are left out{also}."

    def without(self, case: Iterable[str]) -> "Population":
        """Less the case's texts, whole or in part, and their authors. Itself if it has none."""
        runs, owners, sizes = self._index
        found: set[int] = set()
        for own in map(_runs, case):
            starts, ends = runs.searchsorted(own), runs.searchsorted(own, "right")
            held = (
                owners[a:b] for a, b in zip(starts[ends > starts], ends[ends > starts], strict=True)
            )
            shared = np.bincount(np.concatenate([np.empty(0, int), *held]), minlength=len(sizes))
            found.update(
                np.flatnonzero(shared >= _SAME_TEXT * np.minimum(sizes, len(own))).tolist()
            )
        return self._memo.get(self, Population._less, frozenset(found)) if found else self

    def _less(self, rows: frozenset[int]) -> "Population":
        found = tuple(self.members[row] for row in sorted(rows))
        authors = {text.author for text in found} - {None}
        out = [row in rows or text.author in authors for row, text in enumerate(self.members)]
        kept, left_out = (
            tuple(text for text, is_out in zip(self.members, out, strict=True) if is_out == wanted)
            for wanted in (False, True)
        )
        return Population(self.name, kept, found, left_out, self.sets_limits)

    @cached_property
    def _index(self) -> tuple[Ints, Ints, Ints]:
        """Every member's runs in rising order, whose each is, and how many each member has."""
        each = [_runs(text.text) for text in self.members]
        sizes = np.array([len(runs) for runs in each], int)
        runs = np.concatenate([np.empty(0, np.uint64), *each])
        order = np.argsort(runs)
        return runs[order], np.repeat(np.arange(len(each)), sizes)[order], sizes


def _runs(text: str) -> Ints:
    """Some of a text's runs of eight words. One that is too short for that is its own run."""
    document = Document(text, TYPOGRAPHY)
    keys = document.shingles.keys.astype(np.uint64)
    kept = keys[keys % _THINNING == 0]
    return kept if len(kept) >= 2 / _SAME_TEXT else np.array([document.fingerprint], np.uint64)
