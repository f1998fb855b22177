"""The answer of `sections` in plain words."""

from typing import TYPE_CHECKING, NamedTuple

from verifier.support.summary import NOT_THE_CHANCE, UNMEASURED, Summary, error_rate, wilson
from verifier.support.verdicts import level

if TYPE_CHECKING:
    from verifier.tasks.results.segmentation import Section, Segmentation


class ChangeErrors(NamedTuple):
    """The share of one author's documents that got a change, each with the number of those
    documents, and the share of two authors' documents that did not.
    """

    false_alarms: tuple[float, int]
    false_alarms_if_long: tuple[float, int]
    missed: float


# From `make bench-casework`, on English fan fiction and news, which the models have not seen.
# Other documents from those sets helped to set the costs.
ERRORS = {
    "known": ChangeErrors((8 / 40, 40), (1 / 20, 20), 26 / 40),
    "candidates": ChangeErrors((6 / 40, 40), (1 / 20, 20), 5 / 40),
    "itself": ChangeErrors((1 / 40, 40), (0 / 20, 20), 35 / 40),
}
_SHORT_WORDS, _LONG_WORDS, _LONGEST_WORDS = 1400, 3000, 16_000
_PARTS_TOLD = 4
# Less of a document than this is within the reach of one stray passage.
_NOTABLE = 0.1
_NEXT_STEPS = {
    "known": "Writing by other possible authors (--candidates) would tell more.",
    "candidates": "More writing of this kind by each candidate would tell more.",
    "itself": "Writing by its possible authors (--candidates) would tell more.",
}


def summary_of(result: "Segmentation") -> Summary:
    if result.unsought:
        found = f"That is because {result.unsought}. {_whole(result)}".strip()
        errors = "It says nothing of changes here, so it cannot be wrong about them."
        advice = "See the warnings, and try again with a document that is free of that fault."
        return Summary("No change of author could be looked for", found, errors, advice)
    if result.changes:
        advice = (
            "Do not act on this alone. Read the text around each change, which is placed only "
            "roughly: a new subject or speaker, or a long quotation, can look the same."
        )
        first = "The change" if len(result.changes) == 1 else "The first change"
        found = f"{_parts(result)} {first} is near “{result.opening(result.changes[0])}”."
        found += " Parts are cut where they differ most, which overstates their difference."
        return Summary(_headline(result), found, _errors(result), advice)
    found = f"{_whole(result)} {_dissent(result)}".strip()
    advice = f"Do not take this as proof of one author. {_NEXT_STEPS[result.against]}"
    return Summary("No change of author was found", found, _errors(result), advice)


def _headline(result: "Segmentation") -> str:
    count, authors = len(result.changes), [part.author for part in result.parts]
    times = {1: "once", 2: "twice"}.get(count, f"{count} times")
    is_named = count < _PARTS_TOLD and None not in authors
    return (
        f"The author seems to change {times}" + f": {', then '.join(map(str, authors))}" * is_named
    )


def _parts(result: "Segmentation") -> str:
    if len(result.parts) > _PARTS_TOLD:
        shares: dict[str, int] = {}
        for part in result.parts:
            shares[_side(result, part)] = shares.get(_side(result, part), 0) + part.words
        ranked = sorted(shares, key=lambda side: -shares[side])[:_PARTS_TOLD]
        told = "; ".join(f"{shares[side]:,} words {side}" for side in ranked)
        return f"The document falls into {len(result.parts)} parts: {told}."
    places = [
        part.label or f"words {start + 1:,} to {start + part.words:,}"
        for part, start in zip(result.parts, result.starts, strict=True)
    ]
    if result.against == "itself":
        return f"Each of these parts is unlike the next where they meet: {'; '.join(places)}."
    return " ".join(
        f"{place[:1].upper()}{place[1:]}: {result.finding(part)}."
        for place, part in zip(places, result.parts, strict=True)
    )


def _side(result: "Segmentation", part: "Section") -> str:
    step = level(part.log10_lr)
    if part.author is not None:
        return f"point to {part.author}"
    if step < 0:
        return "point to someone else"
    if step and result.against != "candidates":
        return "point to the known author" if result.against == "known" else "are like the rest"
    return "point to nobody"


def _whole(result: "Segmentation") -> str:
    (whole,) = result.parts
    if result.against == "itself":
        return (
            "" if result.unsought else "No stretch differs enough from the next to mark a change."
        )
    return f"Taken as a whole: {result.finding(whole)}." if whole.log10_lr else ""


def _dissent(result: "Segmentation") -> str:
    """What the plot shows that one author does not explain."""
    (whole,) = result.parts

    def dissents(section: "Section") -> bool:
        if whole.author is not None:
            lead = max(section.candidates.values()) - section.log10_lr
            return level(lead) > 0 or level(section.log10_lr) < 0
        if level(whole.log10_lr) < 0 and result.against != "itself":
            return level(section.log10_lr) > 0
        return level(section.log10_lr) < 0

    share = sum(section.words for section in result.sections if dissents(section)) / whole.words
    if share < _NOTABLE:
        return ""
    leans = "is unlike the rest" if result.against == "itself" else "leans another way"
    return f"Some of it ({share:.0%}) {leans}, but one author's writing can vary as much."


def _errors(result: "Segmentation") -> str:
    if not result.is_as_tested or result.validation is None:
        return UNMEASURED
    errors, words = ERRORS[result.against], sum(part.words for part in result.parts)
    if result.changes:
        is_long = words >= _LONG_WORDS
        share, tests = errors.false_alarms_if_long if is_long else errors.false_alarms
        fewest, most = (_LONG_WORDS, _LONGEST_WORDS) if is_long else (_SHORT_WORDS, _LONG_WORDS)
        length = f"{fewest:,} to {most:,}" if is_long else "about 2,000"
        kind = f"tests on {length} words by one author"
        said = f"It marked a change in {error_rate(share, kind, wilson(share, tests)[1])}."
    else:
        fewest, most = _SHORT_WORDS, _LONG_WORDS
        missed = error_rate(errors.missed, "tests with 1,000 words by each of two authors")
        said = f"It missed the change in {missed}, and misses more in shorter passages."
    if any(part.author is not None for part in result.parts):
        said += " How often it gives a part the wrong name was not measured."
    size = "shorter" if words < fewest else "longer" if words > most else ""
    unlike = f"; this document is {size}, so its rate may differ" if size else ""
    ending = f" {NOT_THE_CHANCE}" if result.changes else ""
    return f"{said} The tests joined English stories or news articles{unlike}.{ending}"
