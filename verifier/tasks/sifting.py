"""Taking out of a collection what would make any two of its texts look alike, and saying so."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from verifier.case.vetting import Worded, flaw_phrase, words_in
from verifier.corpus.texts import Text
from verifier.documents.prose import counted
from verifier.text.flaws import Flaw, flaws
from verifier.text.passages import Passage, Wording

# On either side. The models have learnt from nothing much shorter.
LEAST_WORDS = 100
# A text that has this share of its words from another is a version or a part of that one.
_BORROWED = 0.5
_RECURRING = "passages that other texts have too"


@dataclass
class Sieve:
    """`notes` say what was left out. With `keep_all`, shared passages stay."""

    keep_all: bool
    notes: list[str] = field(default_factory=list)
    _usual: set[Flaw] = field(default_factory=set)

    def known(self, items: Sequence[Worded], disputed: Sequence[Worded] = ()) -> list[Worded]:
        """Less flawed texts, copies of each other or of a disputed text, and recurring passages."""
        items = self._sound(items)
        if self.keep_all:
            return items
        items = self._distinct(self._undisputed(items, disputed))
        works = [(item.text.author, item.text.work or item.text.name) for item in items]
        left = self.without_recurring(items, works, 2, "Passages that recur in the known texts")
        return [item for item in left if item.wording.words]

    def flaw(self, item: Worded) -> str | None:
        """What hides the text's style, unless most known texts are the same in that."""
        found = [flaw for flaw in flaws(item.wording) if flaw not in self._usual]
        return flaw_phrase(item.text.name, found) if found else None

    def without_recurring(
        self, items: Sequence[Worded], owners: Sequence[Hashable], least: int, what: str
    ) -> list[Worded]:
        """Each text less the passages that at least `least` of the owners have."""
        found = [] if self.keep_all else Wording.recurring(_wordings(items), owners, least)
        touched = [(item, cut) for item, cut in zip(items, found, strict=False) if cut]
        if not touched:
            return list(items)
        item, passages = max(touched, key=lambda pair: words_in(pair[1]))
        self.notes.append(
            f"{what} were left out of {counted(len(touched), 'text')}. The most, "
            f"{extent(item, passages)}, went from {item.text.name}."
        )
        return [without(item, cut) for item, cut in zip(items, found, strict=True)]

    def _sound(self, items: Sequence[Worded]) -> list[Worded]:
        found = [flaws(item.wording) for item in items]
        counts = Counter(flaw for own in found for flaw in own)
        # An edition's convention, such as capitals, sets no author apart from the others.
        if len({item.text.author for item in items}) > 1:
            self._usual = {flaw for flaw, count in counts.items() if count > len(items) / 2}
        self.notes += [
            f"Nearly every text {flaw}, which hides much of the authors' styles."
            if counts[flaw] > 0.9 * len(items)
            else f"More than every second text {flaw}, which hides much of the authors' styles."
            for flaw in sorted(self._usual)
        ]
        reasons = [self.flaw(i) if own else None for i, own in zip(items, found, strict=True)]
        self.notes += [f"Left out: {why}, which hides its style." for why in reasons if why]
        return [item for item, why in zip(items, reasons, strict=True) if not why]

    def _undisputed(self, items: list[Worded], disputed: Sequence[Worded]) -> list[Worded]:
        """A collection often holds the disputed text, which is no evidence of its own author."""
        found = _across(items, disputed)
        sharing = [item for item, cut in zip(disputed, found[len(items) :], strict=True) if cut]
        kept = []
        for item, passages in zip(items, found, strict=False):
            twins = (d for d in sharing if _borrows(item, [d]) or _borrows(d, [item]))
            if twin := next(twins, None) if passages else None:
                self.notes.append(
                    f"Left out: {item.text.name} is largely the same text as the questioned "
                    f"{twin.text.name}."
                )
            else:
                kept.append(item)
        return kept

    def _distinct(self, items: list[Worded]) -> list[Worded]:
        """Of an author's versions of a text, the longest stays. One with two authors goes."""
        found = Wording.recurring(_wordings(items), range(len(items)), 2)
        sharing = [item for item, cut in zip(items, found, strict=True) if cut]
        suspects = [i for i, cut in zip(items, found, strict=True) if _is_most(cut, i)]
        gone: dict[int, str] = {}
        for item in sorted(suspects, key=lambda item: (item.wording.words, item.text.text)):
            sources = [s for s in sharing if s is not item and _borrows(item, [s])]
            if rivals := [s.text for s in sources if s.text.author != item.text.author]:
                gone[id(item)] = f"is largely the same text as {rivals[0].name}, by another author"
            elif source := next((s for s in sources if id(s) not in gone), None):
                gone[id(item)] = f"repeats {source.text.name}"
        self.notes += [f"Left out: {i.text.name} {gone[id(i)]}." for i in items if id(i) in gone]
        return [item for item in items if id(item) not in gone]


def by_author(items: Sequence[Worded]) -> dict[str, list[Text]]:
    authors = defaultdict(list)
    for item in items:
        authors[item.text.author or ""].append(item.text)
    return dict(sorted(authors.items()))


def shared_passages(items: Sequence[Worded], others: Sequence[Worded]) -> list[list[Passage]]:
    """For each of `items`, its passages that any of the others has."""
    return _across(items, others)[: len(items)]


def without(item: Worded, passages: Sequence[Passage]) -> Worded:
    return Worded.of(item.without(passages, _RECURRING)) if passages else item


def extent(item: Worded, passages: Sequence[Passage]) -> str:
    longest = max(passages, key=lambda passage: passage.words)
    return f"{words_in(passages):,} words, such as “{item.wording.opening(longest)}”"


def _across(first: Sequence[Worded], second: Sequence[Worded]) -> list[list[Passage]]:
    sides = [True] * len(first) + [False] * len(second)
    return Wording.recurring(_wordings([*first, *second]), sides, 2)


def _wordings(items: Sequence[Worded]) -> list[Wording]:
    return [item.wording for item in items]


def _is_most(passages: Sequence[Passage], item: Worded) -> bool:
    return words_in(passages) >= _BORROWED * item.wording.words > 0


def _borrows(item: Worded, sources: Sequence[Worded]) -> bool:
    return _is_most(item.wording.shared_with(_wordings(sources)), item)
