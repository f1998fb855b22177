"""Reference lists, as typed in APA, MLA, Chicago, Harvard, Vancouver, IEEE and kindred styles."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from verifier.documents.apparatus.citations import YEAR
from verifier.documents.apparatus.paragraphs import (
    Paragraph,
    Span,
    cut,
    ends_sentence,
    heading_of,
    paragraphs_of,
)
from verifier.documents.apparatus.vocabulary import NOTE_HEADINGS, REFERENCE_HEADINGS
from verifier.documents.prose import Aside, Piece

_NUMBER = r"(?:\[\w{1,10}\]|\(?\d{1,3}[.)]|[-*•・\uf0b7]) ?"
_CAPITAL = "[A-ZÀ-ÞĀ-žΆ-Ω]"
_SURNAME = rf"(?:[a-z]{{2,3}} ){{0,2}}{_CAPITAL}[\w'’-]{{1,30}}(?: {_CAPITAL}[\w'’-]{{1,30}})?"
_AUTHOR = (
    rf"(?:{_NUMBER})?(?:{_SURNAME}"
    rf"(?:, {_CAPITAL}[\w-]{{0,20}}(?: {_CAPITAL}\w{{0,20}})?(?:[.,:;]| \()"
    rf"| {_CAPITAL}{{1,3}}[.,])|(?:{_CAPITAL}\.[ -]?){{1,3}}{_SURNAME}(?:[.,]| and | et )"
    rf"|[^.!?()（]{{2,80}}\.? ?[(（](?:{YEAR}[a-z]?|n\.d\.)[^()]{{0,20}}[)）][.:,「『]|[-—_]{{3}})"
)
_PUBLICATION = (
    rf"https?://|www\.|(?i:\bdoi\b|\bisbn\b|\bvol\. ?\d|\(eds?\.?\)|\(hrsg|\bretrieved\b)|\bPress\b"
    rf"|\b(?:pp?|S|σσ?)\. ?\d|\d ?\(\d[\d–-]*\)|\d[,:] ?\d+[-–]\d"
    rf"|\w: {_CAPITAL}[\w&' ]{{2,40}}[.,;]"
    rf"|[(（]{YEAR}[a-z]?[)）][.:,「『]|[,.] {YEAR}[a-z]?[.;]"
    rf"|『[^『』]{{1,60}}』[^。]{{0,30}}{YEAR}"
)
_DATED = rf"{YEAR}|https?://|www\.|\bn\.d\.|\b(?:Print|Web)\.|\.(?:com|org|edu|gov)\b"
# The share of plain words is about 0.8 in English prose, 0.55 in German, and 0.3 in references.
_PLAINEST_ENTRY, _PLAINEST_BARE_ENTRY = 0.65, 0.45
_LONGEST_FRAGMENT = 15
# Without a heading, fewer entries in a row may be the author's own remarks on books.
_SHORTEST_LIST = 3


def reference_lists(text: str) -> Iterator[Piece]:
    paragraphs = paragraphs_of(text)
    return cut(text, [*_under_headings(paragraphs), *_unheaded(paragraphs)], Aside.REFERENCES)


def is_entry(text: str) -> bool:
    """Does it name an author, a date and a publication, in few plain words?"""
    return bool(
        _plainness(text) <= _PLAINEST_ENTRY
        and re.search(_DATED, text)
        and re.match(_AUTHOR, text)
        and re.search(_PUBLICATION, text)
    )


def may_be_entry(text: str) -> bool:
    """What suffices where an entry is expected."""
    plainness, is_dated = _plainness(text), bool(re.search(_DATED, text))
    signs = is_dated + bool(re.match(_AUTHOR, text)) + bool(re.search(_PUBLICATION, text))
    limits = (0, _PLAINEST_BARE_ENTRY, _PLAINEST_ENTRY, 1 if len(text) < 400 else _PLAINEST_ENTRY)
    return signs > 0 and plainness <= limits[signs]


def _plainness(text: str) -> float:
    """The share of words that are in lower case and bear no punctuation, or of hiragana."""
    if max(text) > "\u3040" and (kana := len(re.findall("[\u3041-\u309f]", text))):
        return 1.6 * kana / len(text)
    words = text.split()
    return sum(word.isalpha() and word.islower() for word in words) / len(words)


def _under_headings(paragraphs: Sequence[Paragraph]) -> Iterator[Span]:
    """A list ends where prose resumes. Past that only plain entries go, as when it is annotated."""
    pending: list[Paragraph] = []
    is_open = is_listed = False
    for paragraph in paragraphs:
        heading = heading_of(paragraph)
        label, colon, rest = paragraph.text.partition(": ")
        if heading in REFERENCE_HEADINGS:
            pending, is_open = [*pending, paragraph], True
        elif colon and label.lower() in REFERENCE_HEADINGS and may_be_entry(rest):
            yield paragraph.span
            is_open = True
        elif heading in NOTE_HEADINGS:
            yield from (each.span for each in pending[:1] if not is_listed)
            pending, is_open, is_listed = [], False, False
        elif may_be_entry(paragraph.text) if is_open else is_listed and is_entry(paragraph.text):
            yield from (each.span for each in (*pending, paragraph))
            pending, is_open, is_listed = [], True, True
        elif is_open and len(pending) < 4 and _is_fragment(paragraph):
            pending.append(paragraph)
        else:
            pending, is_open = [], False
    # The end of the last entry, or the heading of a list that the format's reader has taken.
    if pending and len(pending) < len(paragraphs) and (is_listed or len(pending) == 1):
        yield from (each.span for each in pending)


def _is_fragment(paragraph: Paragraph) -> bool:
    """A subheading, an undated entry, or a line that broke off an entry."""
    is_sentence = ends_sentence(paragraph.text) and _plainness(paragraph.text) > 0.5
    return paragraph.words <= _LONGEST_FRAGMENT and not is_sentence


def _unheaded(paragraphs: Sequence[Paragraph]) -> Iterator[Span]:
    if sum(_has_year(each.text) for each in paragraphs) < 2:
        return
    for are_entries, group in groupby(paragraphs, lambda each: is_entry(each.text)):
        run = list(group)
        if are_entries and len(run) >= _SHORTEST_LIST - (run[-1] is paragraphs[-1]):
            yield run[0].start, run[-1].end


def _has_year(text: str) -> bool:
    return any(century in text for century in ("17", "18", "19", "20"))
