"""Taking out of a case what would make any two authors look alike, and saying so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from verifier.case.population import Population
from verifier.corpus.texts import Text
from verifier.documents.prose import counted
from verifier.text.flaws import Flaw, flaws
from verifier.text.passages import Passage, Wording

# Two texts with this much of each in the other are copies or drafts of one text.
_COPY = 0.9
# Less than this, where most has gone, is only the scraps between shared passages.
_LEAST_LEFT = 100
_OBJECTIONS_LISTED = 4


class Kind(StrEnum):
    """What a caution is about. Each value completes "These problems have ..."."""

    SHORT = "a side that is short"
    LANGUAGES = "texts in another language"
    SHARED = "passages on both sides"
    COPY = "one text on both sides"
    FLAW = "a text that is not ordinary prose"
    UNLIKE = "texts unlike those of the Reference"
    IN_POPULATION = "a text that is in the population"
    DROPPED = "matter that was dropped"
    UNREAD = "files that were not read"


class Caution(NamedTuple):
    kind: Kind
    message: str


@dataclass(frozen=True)
class Vetted:
    """The texts to score. If `inconclusive`, their score is no evidence, and `cautions` say why."""

    known: tuple[Text, ...]
    unknown: Text
    cautions: tuple[Caution, ...]
    inconclusive: bool


class Worded(NamedTuple):
    text: Text
    wording: Wording

    @staticmethod
    def of(text: Text) -> "Worded":
        return Worded(text, Wording(text.text))

    def without(self, passages: Sequence[Passage], why: str = Kind.SHARED.value) -> Text:
        if not passages:
            return self.text
        prose = self.text.prose
        dropped = (*prose.dropped, (why, words_in(passages)))
        shorter = replace(prose, text=self.wording.without(passages), dropped=dropped)
        return replace(self.text, prose=shorter)


def vet(
    known: Sequence[Text],
    unknown: Text,
    keep_shared: bool = False,
    population: Population | None = None,
) -> Vetted:
    """Leaves out flawed known texts and copies, while others remain, and then shared passages."""
    questioned = Worded.of(unknown)
    cautions: list[Caution] = []
    side = _distinct([Worded.of(text) for text in known], cautions)
    usual = _usual_flaws([questioned, *side], population)
    cautions += [
        Caution(Kind.FLAW, f"Every text {flaw}. That is usual in the population, so it is scored.")
        for flaw in sorted(usual)
    ]
    objections = [_objections(item, None if keep_shared else questioned, usual) for item in side]
    own = _objections(questioned, None, usual)
    grave = own + [each for found in objections for each in found if all(objections)]
    if not all(objections):
        left_out = [each for found in objections for each in found]
        cautions += [Caution(k, f"Left out of the known texts: {why}.") for k, why in left_out]
        side = [item for item, found in zip(side, objections, strict=True) if not found]
    listed = grave if len(grave) <= _OBJECTIONS_LISTED else grave[: _OBJECTIONS_LISTED - 1]
    cautions += [Caution(k, f"Inconclusive, because {why}.") for k, why in listed]
    if rest := grave[len(listed) :]:
        cautions.append(Caution(rest[0].kind, f"The other {len(rest)} known texts are no better."))
    whole = Vetted(tuple(item.text for item in side), unknown, tuple(cautions), bool(grave))
    return whole if grave else _without_shared(whole, side, questioned, keep_shared)


def flaw_phrase(name: str, found: Sequence[Flaw]) -> str:
    return f"{name} {' and '.join(found)}"


def sharing_sentence(wording: Wording, passages: Sequence[Passage]) -> str:
    longest = max(passages, key=lambda passage: passage.words)
    return (
        f"The two sides share passages: {words_in(passages):,} words in "
        f"{counted(len(passages), 'place')}, such as “{wording.opening(longest)}”."
    )


def _usual_flaws(case: Sequence[Worded], population: Population | None) -> set[Flaw]:
    """A flaw of every text and of the population, as in an edition, sets no author apart."""
    if population is None or not flaws(case[0].wording):
        return set()
    return population.usual_flaws.intersection(*(flaws(item.wording) for item in case))


def _objections(item: Worded, questioned: Worded | None, usual: set[Flaw]) -> list[Caution]:
    if found := [flaw for flaw in flaws(item.wording) if flaw not in usual]:
        phrase = flaw_phrase(item.text.name, found)
        return [Caution(Kind.FLAW, f"{phrase}, which hides its author's style")]
    if questioned and _are_copies(item.wording, questioned.wording):
        return [Caution(Kind.COPY, f"{item.text.name} is a copy or draft of the questioned text")]
    return []


def _distinct(side: list[Worded], cautions: list[Caution]) -> list[Worded]:
    """A document is often kept in two formats under one name, and must not count twice."""
    first: dict[object, Worded] = {}
    kept = []
    for item in side:
        path = item.text.path
        namesake = first.setdefault(path.with_suffix("") if path else item.text.name, item)
        if namesake.text.path != path and _are_copies(item.wording, namesake.wording):
            message = f"Left out of the known texts: {item.text.name} repeats {namesake.text.name}."
            cautions.append(Caution(Kind.COPY, message))
        else:
            kept.append(item)
    return kept


def _are_copies(first: Wording, second: Wording) -> bool:
    return all(
        words_in(one.shared_with([other])) >= _COPY * one.words > 0
        for one, other in ((first, second), (second, first))
    )


def _without_shared(whole: Vetted, side: list[Worded], questioned: Worded, keep: bool) -> Vetted:
    passages = questioned.wording.shared_with(item.wording for item in side)
    if not passages:
        return whole

    def cautioned(vetted: Vetted, outcome: str) -> Vetted:
        caution = Caution(
            Kind.SHARED, f"{sharing_sentence(questioned.wording, passages)} {outcome}"
        )
        return replace(vetted, cautions=(*vetted.cautions, caution))

    if keep:
        return cautioned(whole, "They were kept, and make any two authors look alike.")
    known = [item.without(item.wording.shared_with([questioned.wording])) for item in side]
    unknown = questioned.without(passages)
    before = questioned.wording.words, sum(item.wording.words for item in side)
    after = unknown.words, sum(text.words for text in known)
    if any(left < min(_LEAST_LEFT, had / 2) for left, had in zip(after, before, strict=True)):
        outcome = "Too little else is left to compare, so the result is inconclusive."
        return cautioned(replace(whole, inconclusive=True), outcome)
    cut = replace(whole, known=tuple(text for text in known if text.words), unknown=unknown)
    return cautioned(cut, "They were left out of both.")


def words_in(passages: Sequence[Passage]) -> int:
    return sum(passage.words for passage in passages)
