"""Deciding what of a case is scored: taking out what would pass for evidence, and saying so.

Two texts look alike, whoever wrote them, if they share a passage or a flaw. They look unlike if
they are in two languages. And an author looks steadier than anyone is if a text counts twice.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field, replace

from verifier.case.cautions import INCONCLUSIVE, LEFT_OUT, Caution, Kind
from verifier.corpus.texts import Text
from verifier.documents.prose import counted
from verifier.text.flaws import Flaw, flaws, usual_flaws
from verifier.text.passages import Passage, Wording, words_in

# The models have learnt from nothing much shorter than the first, and do poorly below the second.
LEAST_WORDS, SHORT_WORDS = 100, 300
# A text that has this share of its words from another is a version or a part of that one.
_LARGELY = 0.5
# Short of this share, it may only be quoting the other, unless they agree in this many places.
_WHOLLY, _PLACES = 0.9, 3
# What this many authors have is a prompt or a set text. What two have may be copied.
_PROMPT_HOLDERS = 3
_OBJECTIONS_LISTED = 3


@dataclass(eq=False)
class Selected:
    """A text as it is scored, with its own cautions. With an `objection`, it gets no ratio."""

    text: Text
    wording: Wording
    cautions: list[Caution] = field(default_factory=list)
    objection: Caution | None = None

    @property
    def words(self) -> int:
        return self.wording.words

    def object(self, kind: Kind, finding: str) -> None:
        self.objection = self.objection or Caution(kind, finding, INCONCLUSIVE)

    def cut(self, passages: Sequence[Passage], why: Kind) -> None:
        if passages:
            prose, left = self.text.prose, self.wording.without(passages)
            dropped = (*prose.dropped, (why.value, words_in(passages)))
            self.text = replace(self.text, prose=replace(prose, text=left, dropped=dropped))
            self.wording = Wording(left)

    def extent(self, passages: Sequence[Passage]) -> str:
        opening = self.wording.opening(max(passages, key=lambda passage: passage.words))
        places = counted(len(passages), "place")
        return f"{words_in(passages):,} words in {places}, such as “{opening}”"

    def is_largely(self, other: "Selected") -> bool:
        return words_in(self.wording.shared_with([other.wording])) >= _LARGELY * self.words > 0


class Selection:
    """The texts to score. `cautions` are about the known side, or about the whole case.

    `foreign` has the language of each text that is not in the case's, which is `language`.
    `tolerated` gives the flaws that other writers' texts usually have. With `keep_shared` no
    passage is taken out, and with `in_place` none is taken out of a questioned text. `left_out` has
    the caution of each known text that went, and `sources` the text that each draft repeats.
    """

    def __init__(
        self,
        known: Iterable[Text],
        questioned: Iterable[Text],
        language: str,
        foreign: dict[str, str],
        *,
        tolerated: Callable[[], Set[Flaw]] = frozenset,
        keep_shared: bool = False,
        in_place: bool = False,
        wording: Callable[[str], Wording] = Wording,
    ) -> None:
        self.known = [Selected(text, wording(text.text)) for text in known]
        self.questioned = [Selected(text, wording(text.text)) for text in questioned]
        self.cautions: list[Caution] = []
        self.left_out: dict[Selected, Caution] = {}
        self.sources: dict[Selected, Selected] = {}
        self._keep_shared, self._in_place = keep_shared, in_place

        def in_language(item: Selected) -> str | None:
            other = foreign.get(item.text.text)
            mix = f"the texts mix {language} and {other}, and style does not carry across languages"
            return other and f"{item.text.name} seems to be in {other}: {mix}"

        self._set_aside(Kind.LANGUAGES, in_language)
        self._set_aside_flawed(tolerated)
        # Most cases have no passage twice, and one look at all texts shows that.
        if any(_recurring([*self.known, *self.questioned], id, 2)):
            self._leave_out_repeats()
        self._note_short_sides()

    @property
    def by_author(self) -> dict[str, list[Text]]:
        authors = defaultdict(list)
        for item in self.known:
            authors[item.text.author or ""].append(item.text)
        return dict(sorted(authors.items()))

    def cautions_for(self, item: Selected) -> list[Caution]:
        """All that bears on one questioned text, the gravest first."""
        return [*filter(None, [item.objection]), *self.cautions, *item.cautions]

    def _set_aside(self, kind: Kind, fault: Callable[[Selected], str | None]) -> None:
        for item in self.questioned:
            if finding := fault(item):
                item.object(kind, finding)
        self._leave_out(kind, {item: why for item in self.known if (why := fault(item))})

    def _leave_out(self, kind: Kind, findings: dict[Selected, str]) -> None:
        """Leave known texts out. If none would remain, they stay, and nothing is evidence."""
        if len(findings) < len(self.known):
            self.left_out |= {item: Caution(kind, why, LEFT_OUT) for item, why in findings.items()}
            self.cautions += [self.left_out[item] for item in findings]
            self.known = [item for item in self.known if item not in findings]
        elif findings:
            listed, rest = [*findings.values()][:_OBJECTIONS_LISTED], len(findings)
            rest -= len(listed)
            others = [f"{counted(rest, 'more known text')} cannot serve either"] * bool(rest)
            for item in self.questioned:
                item.object(kind, "; ".join(listed + others))
            if not self.questioned:
                self.cautions.append(Caution(kind, f"No text is fit: {'; '.join(listed)}"))

    def _set_aside_flawed(self, tolerated: Callable[[], Set[Flaw]]) -> None:
        found = {item: flaws(item.wording) for item in (*self.known, *self.questioned)}
        # A flaw of both sides and of other writers too, as in an edition, sets no author apart.
        usual = {flaw for item in self.questioned or self.known for flaw in found[item]}
        # A document that is set against itself is its own population.
        usual &= usual_flaws([found[item] for item in self.known or self.questioned])
        has_one_author = len({item.text.author for item in self.known}) == 1
        if usual and self.questioned and has_one_author:
            usual &= tolerated()
        among = "population" if self.questioned else "set"
        outcome = f"{{}}. That is usual in the {among}, so it is scored, but it hides some style."
        self.cautions += [
            Caution(Kind.FLAW, f"The usual text of this case {f}", outcome) for f in sorted(usual)
        ]

        def fault(item: Selected) -> str | None:
            if own := [flaw for flaw in found[item] if flaw not in usual]:
                return f"{item.text.name} {' and '.join(own)}, which hides its author's style"
            lacked = [f for f in usual - {*found[item]} if all(f in found[k] for k in self.known)]
            return f"every known text {min(lacked)}, unlike {item.text.name}" if lacked else None

        self._set_aside(Kind.FLAW, fault)

    def _leave_out_repeats(self) -> None:
        claims = {item.text.author for item in self.questioned} - {None}
        if not self._keep_shared:
            if claims:
                what = (
                    f"Passages that {_PROMPT_HOLDERS} or more writers have, as they would a prompt,"
                )
                self._cut_recurring([*self.known, *self.questioned], _author, _PROMPT_HOLDERS, what)
            else:
                self._leave_out(Kind.COPY, self._versions_of_questioned())
        self._leave_out(Kind.DRAFT, self._drafts())
        if not self._keep_shared:
            texts = "the known texts" if self.questioned else "the set"
            self._cut_recurring(self.known, _work, 2, f"Passages that recur in {texts}")
        if not claims:
            self._cut_shared(self.known, self.questioned)
        for author in claims:
            # What a claimed text shares with other writers stays: it is evidence against the claim.
            sides = (self.known, self.questioned)
            self._cut_shared(*([i for i in side if _author(i) == author] for side in sides))
        self.known = [item for item in self.known if item.words] or self.known

    def _versions_of_questioned(self) -> dict[Selected, str]:
        """A collection often holds the questioned text, which is no evidence of its own author."""
        known, questioned = _across(self.known, self.questioned)
        findings = {}
        for item in questioned:
            versions = [each for each in known if each.is_largely(item) or item.is_largely(each)]
            passages = item.wording.shared_with(each.wording for each in versions)
            least = _LARGELY if len(passages) >= _PLACES else _WHOLLY
            for each in versions if words_in(passages) >= least * item.words else ():
                findings[each] = (
                    f"{each.text.name} is largely the same text as {item.text.name}, as a copy or "
                    "draft is"
                )
        return findings

    def _drafts(self) -> dict[Selected, str]:
        """Of an author's versions of a text, the longest stays. One with two authors goes."""
        found = dict(zip(self.known, _recurring(self.known, id, 2), strict=True))
        shares = {item: words_in(own) / item.words for item, own in found.items() if own}
        findings: dict[Selected, str] = {}
        suspects = [item for item in shares if shares[item] >= _LARGELY]
        if not self.questioned:
            # Texts to be clustered have no authors by which to tell a prompt from a draft.
            suspects = [i for i in suspects if shares[i] >= _WHOLLY or len(found[i]) >= _PLACES]
        for item in sorted(suspects, key=lambda item: (item.words, item.text.text)):
            sources = [each for each in shares if each is not item and item.is_largely(each)]
            if rival := next((s for s in sources if _author(s) != _author(item)), None):
                same = f"is largely the same text as {rival.text.name}, by another author"
                findings[item] = f"{item.text.name} {same}"
            elif source := next((each for each in sources if each not in findings), None):
                findings[item] = f"{item.text.name} repeats {source.text.name}"
                self.sources[item] = source
        return findings

    def _cut_recurring(
        self, items: list[Selected], owner: Callable[[Selected], object], least: int, what: str
    ) -> None:
        found = {
            i: cut for i, cut in zip(items, _recurring(items, owner, least), strict=True) if cut
        }
        if found:
            most = max(found, key=lambda item: words_in(found[item]))
            finding = (
                f"{what} are in {counted(len(found), 'text')}. {most.text.name} has the most: "
                f"{most.extent(found[most])}"
            )
            self.cautions.append(Caution(Kind.RECURRING, finding, "{}. They were left out."))
        for item, passages in found.items():
            item.cut(passages, Kind.RECURRING)

    def _cut_shared(self, known: list[Selected], questioned: list[Selected]) -> None:
        on_known, on_questioned = _across(known, [q for q in questioned if not q.objection])
        had = sum(item.words for item in known)
        is_spent = _is_too_little(had - sum(map(words_in, on_known.values())), had)
        scored = []
        for item, passages in on_questioned.items():
            finding = f"The two sides share passages: {item.extent(passages)}"
            left = item.words - words_in(passages) * (not self._in_place)
            if not self._keep_shared and (is_spent or _is_too_little(left, item.words)):
                item.object(Kind.SHARED, f"t{finding[1:]}. Too little else is left to compare")
                continue
            scored.append(item.wording)
            if self._keep_shared:
                outcome = "{}. They were kept, and make any two authors look alike."
            elif self._in_place:
                outcome = "{}. They were left out of the known texts."
            else:
                outcome = "{}. They were left out of both."
                item.cut(passages, Kind.SHARED)
            item.cautions.append(Caution(Kind.SHARED, finding, outcome))
        # A text that is not scored takes nothing from the known side.
        for item in on_known if not self._keep_shared else ():
            item.cut(item.wording.shared_with(scored), Kind.SHARED)

    def _note_short_sides(self) -> None:
        def caution(side: str, words: int) -> list[Caution]:
            faint = f"{{}}. In fewer than {SHORT_WORDS}, style shows faintly."
            return [Caution(Kind.SHORT, f"{side} only {words} words", faint)] * (
                words < SHORT_WORDS
            )

        amounts: dict[str | None, int] = defaultdict(int)
        for item in self.known:
            amounts[item.text.author] += item.words
        for item in self.questioned:
            item.cautions += caution("The questioned text has", item.words)
            if (claimed := item.text.author) is not None and claimed in amounts:
                item.cautions += caution("The known texts have", amounts[claimed])
        if all(item.text.author is None for item in self.questioned):
            for author, words in amounts.items():
                self.cautions += caution(
                    f"{author} has" if author else "The known texts have", words
                )


def _is_too_little(left: int, had: int) -> bool:
    """Where most has gone, what is left is only the scraps between shared passages."""
    return left < min(LEAST_WORDS, had / 2)


def _author(item: Selected) -> str | None:
    return item.text.author


def _work(item: Selected) -> object:
    return item.text.author, item.text.work or item.text.name


def _recurring(
    items: Sequence[Selected], owner: Callable[[Selected], object], least: int
) -> list[list[Passage]]:
    return Wording.recurring([item.wording for item in items], [*map(owner, items)], least)


def _across(*sides: Sequence[Selected]) -> list[dict[Selected, list[Passage]]]:
    """For each of two sides, those of its texts that share passages with the other."""
    both, first = [*sides[0], *sides[1]], set(sides[0])
    found = dict(zip(both, _recurring(both, first.__contains__, 2), strict=True))
    return [{item: found[item] for item in side if found[item]} for side in sides]
