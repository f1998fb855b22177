"""What stands before an essay: its title page or heading block, and its table of contents."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from verifier.documents.apparatus import vocabulary
from verifier.documents.apparatus.paragraphs import (
    Paragraph,
    Span,
    cut,
    ends_sentence,
    heading_of,
    lines_of,
    paragraphs_of,
)
from verifier.documents.prose import Aside, Piece

_MOST_LINES = 40
_LONGEST_LINE = 25
_LONGEST_DECLARATION = 100
# A title, a subtitle and a first heading may follow the last line that names someone.
_TITLE_LINES = 3
_SHORTEST_PARAGRAPH = 15
_NO_PLAIN_WORDS = vocabulary.NAME_PARTICLES | vocabulary.MONTHS
_DATE = r"\d\d?[./-]\d\d?[./-]\d\d(?:\d\d)?\b|\d{4}-\d\d-\d\d|\d{4}年 ?\d\d?月"
# A course's code, a student's number, or an address.
_CODE = r"\b[A-Z]{2,5}[ -]?\d{3,5}[A-Z]?\b|^[A-Z][a-z]+ \d{3}[A-Z]?\b|\b[A-Za-z]?\d{6,10}\b|\w@\w"
_CONTENTS_LINE = r"(?:\. ?\. ?\.|…)[. …]{0,3}\s{0,9}(?:\d{1,4}|[ivx]{1,5})$"


def heading_block(text: str) -> Iterator[Piece]:
    paragraphs = paragraphs_of(text)
    counts = [each.span for each in paragraphs[1:] if _is_word_count(each)]
    return cut(text, [*_block(paragraphs), *counts], Aside.TITLE)


def _block(paragraphs: tuple[Paragraph, ...]) -> Iterator[Span]:
    """Short lines above the prose, if they name the writer, the course or the date."""
    lines = list(takewhile(_is_display, paragraphs[:_MOST_LINES]))
    below = paragraphs[len(lines) : len(lines) + 3]
    if not lines or not below:
        return
    weights = [_weight(line.text) for line in lines]
    # Verse and lists have short lines too, but no paragraph below them.
    is_above_prose = any(each.words >= _SHORTEST_PARAGRAPH for each in below)
    if sum(weights) + (is_above_prose and len(lines) <= _TITLE_LINES) < 2:
        return
    last = max(place for place, weight in enumerate(weights) if weight)
    if last >= 3 * sum(weights) + _TITLE_LINES:
        return
    titles = list(takewhile(lambda line: not line.text.endswith((*",:;",)), lines[last + 1 :]))
    has_titles = is_above_prose and len(titles) <= _TITLE_LINES
    yield lines[0].start, lines[last + len(titles) * has_titles].end


def _is_display(paragraph: Paragraph) -> bool:
    text, words = paragraph.text, paragraph.words
    if words <= _LONGEST_DECLARATION and _is_declaration(text):
        return True
    if words > _LONGEST_LINE:
        return False
    if _is_field(text):
        return True
    if not ends_sentence(text):
        return words <= 5 or not text.endswith(":")
    # A title may ask a question, and a name or a date may end in a full stop.
    is_capitalised = not any(w.islower() and w not in _NO_PLAIN_WORDS for w in text.split())
    return text[0].isalnum() and (text.endswith("?") or (is_capitalised and " " in text))


def _weight(line: str) -> int:
    """2 for what only a heading block says, and 1 for what it usually does."""
    if _is_field(line) or _is_declaration(line):
        return 2
    words = re.findall(r"[^\W\d_]+", line)
    plain = [w for w in words if w.islower() and w not in _NO_PLAIN_WORDS]
    lower = {word.lower() for word in words}
    if len(plain) > min(3, len(words) / 2) or line.endswith((*",!",)):
        return 0
    is_dated = lower & vocabulary.MONTHS and re.search(r"\d", line) and len(words) <= 5
    is_byline = 1 < len(words) <= 5 and words[0].lower() in vocabulary.BYLINES and len(plain) < 2
    is_name = (
        1 < len(words) <= 4
        and line.istitle()
        and not re.search(r"[^\w .'’-]|\d|^The |\w{4}\.", line)
    )
    return bool(
        is_dated
        or is_byline
        or is_name
        or lower & vocabulary.ACADEMIC_WORDS
        or any(word in line for word in vocabulary.ACADEMIC_IDEOGRAPHS)
        or re.search(f"{_DATE}|{_CODE}", line)
    )


def _is_field(line: str) -> bool:
    """Such as "Student number: 123"."""
    label, colon, value = line.lower().replace("：", ":").partition(":")
    label, known = label.strip(" .*#"), vocabulary.FIELD_LABELS
    words = label.split()
    is_known = label in known or (0 < len(words) <= 3 and (words[0] in known or words[-1] in known))
    is_sentence = len(value.split()) > 6 and ends_sentence(value)
    return bool(colon) and is_known and not is_sentence


def _is_declaration(text: str) -> bool:
    lower = text.lower()
    return any(phrase in lower for phrase in vocabulary.DECLARATIONS)


def _is_word_count(paragraph: Paragraph) -> bool:
    text = paragraph.text.lower()
    label = text.strip("0123456789 ,.:：=()[]") if len(text) < 40 else ""
    return label in vocabulary.WORD_COUNT_LABELS and any(map(str.isdigit, text))


def contents(text: str) -> Iterator[Piece]:
    return cut(text, _contents(text), Aside.CONTENTS)


def _contents(text: str) -> Iterator[Span]:
    """Lines that lead to a page's number: by dots, or under the heading "Contents"."""
    above = None
    for are_numbered, group in groupby(lines_of(text), lambda line: line.text[-1].isdigit()):
        run = list(group)
        if are_numbered and len(run) >= 3:
            if above and heading_of(above) in vocabulary.CONTENTS_HEADINGS:
                yield above.start, list(takewhile(_is_short, [above, *run]))[-1].end
            elif all(re.search(_CONTENTS_LINE, line.text[-30:]) for line in run):
                yield run[0].start, run[-1].end
        above = run[-1]


def _is_short(line: Paragraph) -> bool:
    return len(line.text.replace(".", " ").split()) <= _LONGEST_LINE
