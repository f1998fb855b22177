"""Footnotes and endnotes that were typed, or saved as text, and the marks that call them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from verifier.documents.apparatus.paragraphs import (
    Paragraph,
    Span,
    cut,
    ends_sentence,
    heading_of,
    paragraphs_of,
    with_space_before,
)
from verifier.documents.apparatus.references import is_entry
from verifier.documents.apparatus.vocabulary import NOTE_HEADINGS, SAME_SOURCE
from verifier.documents.prose import SUPERSCRIPTS, Aside, Piece

_DIGITS = str.maketrans(SUPERSCRIPTS, "0123456789")
# After a digit or a short word, such as "km", a raised number is an exponent.
RAISED_MARK = (
    rf"(?:(?<=[^\W\d{SUPERSCRIPTS}]{{3}})|(?<=[.,;:!?\"”’'»«“。、」)\u3041-\u9fff]))"
    rf"[{SUPERSCRIPTS}]{{1,3}}(?:[,–-][{SUPERSCRIPTS}]{{1,3}})*+"
)
_BRACKETED_MARK = r"(?<=\S) ?(?:\[\^?(\d{1,3})\]|[(（]注(\d{1,3})[)）])"
# What is left of a raised number when the file is saved as text.
_FUSED_MARK = (
    r"(?:(?<=[^\W\d]{3})|(?<=[^\W\d]{2}[.,;:!?\"”’»)])|(?<=[.,!?][\"”’»)]))(\d{1,3})(?!\S)"
)
_MARK_AFTER_STOP = (
    r"\d(?:(?<=[^\W\d]{3}[.,;]\d)|(?<=[.,!?][\"”’»]\d))"
    r"(?<!(?i:fig|tab|abb|vol|art|sec|hap)\.\d)\d{0,2}(?!\S)"
)
_LONGEST_IBID = 8
_LONGEST_HEADING = 100
_OPENING = (
    rf"(?:\[(?:\^|Footnote )?|[(（]?注)?([\d{SUPERSCRIPTS}]{{1,3}}+)[\].:)）]{{0,2}}+ ?+"
    r"(?=http|www|ibid|[^\d,a-z%-])"
)


def notes(text: str) -> Iterator[Piece]:
    is_raised = not text.isascii() and any(digit in text for digit in SUPERSCRIPTS)
    raised = [mark.span() for mark in re.finditer(RAISED_MARK, text)] if is_raised else []
    return cut(text, [*raised, *_counting_marks(text), *_notes(text, raised)], Aside.NOTES)


def _counting_marks(text: str) -> list[Span]:
    """Numbers that cling to punctuation are marks if they count up, even with their notes gone."""
    found: list[Span] = []
    last = 0
    for mark in re.finditer(_MARK_AFTER_STOP, text) if "1" in text or "2" in text else ():
        if 0 < int(mark[0]) - last <= 2:
            found.append(mark.span())
            last = int(mark[0])
    return found if len(found) > 1 else []


def _notes(text: str, raised: list[Span]) -> Iterator[Span]:
    """A numbered paragraph is a note if it is called or headed as one. Else it is a list's item."""
    paragraphs = list(_with_numbers(paragraphs_of(text)))
    yield from (p.span for p in paragraphs if p.words <= _LONGEST_IBID and _cites_again(p.text))
    runs = [list(run) for _, run in groupby(paragraphs, lambda each: bool(_opening(each)))]
    calls = None
    for above, run in pairwise(runs):
        if _opening(run[0]):
            calls = _calls(text, raised) if calls is None else calls
            yield from _run_of_notes(text, above[-1], run, calls)


def _run_of_notes(
    text: str, above: Paragraph, run: list[Paragraph], calls: dict[str, Span]
) -> Iterator[Span]:
    """From the first numbered paragraph that is a note, all that follow it are."""
    is_headed = heading_of(above) in NOTE_HEADINGS
    is_set_off = is_headed or not above.text.strip("_-—")
    is_last = len(text[run[-1].end : run[-1].end + 40].strip()) == 0
    is_last = is_last and (is_set_off or not above.text.endswith(":"))
    openings = [opening for each in run if (opening := _opening(each))]
    numbers = [opening[1].translate(_DIGITS) for opening in openings]
    for place, (paragraph, opening) in enumerate(zip(run, openings, strict=True)):
        body = paragraph.text[opening.end() :]
        is_called = calls.get(numbers[place], paragraph.span) < paragraph.span
        is_called = is_called or opening[0][0] in f"{SUPERSCRIPTS}注" or "^" in opening[0]
        is_cited = _cites_again(body) or is_entry(body)
        # "1." opens a list's item far more often than "[1]", "¹" or a bare "1" does.
        is_item = opening[0].rstrip().endswith((".", ")"))
        is_sentence = not is_item and (ends_sentence(body) or len(body) > _LONGEST_HEADING)
        if (
            (is_called and (is_last or is_cited or is_set_off or is_sentence))
            or (is_headed and (is_last or is_cited) and paragraph.start > len(text) / 3)
            or _cites_again(body)
        ):
            yield (above if is_set_off and not place else paragraph).start, run[-1].end
            marks = (calls.pop(number) for number in numbers[place:] if number in calls)
            yield from (with_space_before(text, mark) for mark in marks)
            return


def _calls(text: str, raised: list[Span]) -> dict[str, Span]:
    """The first mark with each number."""
    marks = [(text[start:end].translate(_DIGITS), (start, end)) for start, end in raised]
    typed = re.finditer(f"{_BRACKETED_MARK}|{_FUSED_MARK}", text)
    marks += [(mark[1] or mark[2] or mark[3], mark.span()) for mark in typed]
    return dict(marks[::-1])


def _with_numbers(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph]:
    """Text saved from a PDF has a note's number on the line above it."""
    number = None
    for paragraph in paragraphs:
        if number and paragraph.start == number.end + 1 and not paragraph.text[0].isdigit():
            paragraph = Paragraph(number.start, paragraph.end, f"{number.text} {paragraph.text}")
        elif number:
            yield number
        number = paragraph if paragraph.text.isdigit() else None
        if not number:
            yield paragraph
    if number:
        yield number


def _cites_again(text: str) -> bool:
    return text[:10].lower().startswith(SAME_SOURCE)


def _opening(paragraph: Paragraph) -> re.Match[str] | None:
    first = paragraph.text[0]
    return re.match(_OPENING, paragraph.text) if first.isdigit() or first in "[(（注" else None
