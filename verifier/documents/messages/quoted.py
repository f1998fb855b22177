"""Other people's words in a mail: quoted lines, and an earlier message that follows whole."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from verifier.documents.messages import phrases
from verifier.documents.messages.headers import HeaderBlock, field_of, header_blocks
from verifier.documents.messages.patterns import LazyPattern
from verifier.documents.messages.signoffs import is_closing, is_footer, is_name, is_signed
from verifier.documents.prose import Aside, Piece

_LABEL = LazyPattern(
    rf"[-_=*—]{{2,80}} ?(?:{phrases.EARLIER}) ?(?:[-_=*—]{{2,80}}.{{0,40}})?"
    rf"|(?:{phrases.EARLIER}) ?[:：]"
    # GroupWise, and MH.
    r"|>>> .{1,120}\d:\d\d.{0,12}>>>|Forwarded-by: .+",
    re.I,
)
_WROTE = LazyPattern(phrases.WROTE, re.I)
_OPENS = LazyPattern(rf"[-\s]{{0,12}}(?:(?:{phrases.OPENS_ATTRIBUTION}) |\d{{4}}[-/年])", re.I)
_ADDRESS = LazyPattern(r"\w(?:@| at )[\w-]+\.\w")
_CLOCK = LazyPattern(r"\d[:h]\d\d(?!\d)|\b\d\d?\.\d\d(?![\d.])")
_YEAR = LazyPattern(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[/.-]\d\d?[/.-]\d\d")
_QUOTED = LazyPattern(r"[ \t]{0,8}>")
_SPACED_QUOTED = LazyPattern(r"[ \t]{0,8}>+\s")
# Emacs puts the writer's name before the mark, and some people choose a mark of their own.
_QUOTED_IN_MAIL = LazyPattern(r"[ \t]{0,8}(?:[^\W\d]{1,12}>+\s|[>＞]|-{0,2}\]|[|#):]\s)")
_SPEECH = LazyPattern(r"[,.?!][\"”»]|[」』]|^\s?[—«„]", re.M)
_LONGEST_MARKER, _TRIMMED_LINES = 300, 8
# A client that wraps a quoted line anew leaves the rest of it unmarked.
_WRAPPED_WIDTH, _REST_WORDS = 60, 4
# More words than a postscript or a signature has.
_RESUMED_WORDS = 60


def earlier_message(text: str, is_mail: bool) -> Iterator[Piece]:
    """All from the first earlier message on, unless the text is prose that only contains a mail."""
    lines = text.splitlines(keepends=True)
    if end := _trimmed_headers(lines):
        yield Piece("".join(lines[:end]), Aside.REPLIES)
        rest = "".join(lines[end:])
        yield from list(earlier_message(rest, is_mail)) or [Piece(rest)]
        return
    blocks = {_top(lines, block): block for block in header_blocks(lines)}
    starts = sorted({*blocks, *_labels(lines), *_unmarked_quotations(lines)})
    if not starts:
        return
    above, below = "".join(lines[: starts[0]]), "".join(lines[starts[0] :])
    if not is_mail and not is_signed(above):
        block = blocks.get(starts[0])
        if _resumes(lines[starts[-1] :]) or (block and _is_invented(block, lines)):
            return
    yield Piece(above)
    yield Piece(below, Aside.REPLIES)


def quoted_lines(text: str, is_mail: bool) -> Iterator[Piece]:
    if not is_mail and (">" not in text or "\n" not in text.strip()):
        return
    lines = text.splitlines(keepends=True)
    # Typists and OCR also write > for a guillemet, but then with no space after it.
    has_guillemets = any(sign in text for sign in ("<<", "«", "»"))
    mark = _QUOTED_IN_MAIL if is_mail else _SPACED_QUOTED if has_guillemets else _QUOTED
    filled = [number for number, line in enumerate(lines) if line.strip()]
    marked = {number for number in filled if mark.match(lines[number])}
    quoted = set(marked)
    for place, number in enumerate(filled):
        if number in marked:
            continue
        if not marked.isdisjoint(filled[place + 1 : place + 3]):
            is_next = filled[place + 1] in marked
            start = number if _is_label(lines[number]) else _attribution(lines, number, is_next)
            if start is not None and (is_next or _is_stamped("".join(lines[start : number + 1]))):
                quoted.update(range(start, number + 1))
        if {number - 1, number + 1} <= marked and _is_rest(lines[number - 1], lines[number]):
            quoted.add(number)
    for number, line in enumerate(lines):
        yield Piece(line, Aside.REPLIES if number in quoted else None)


def _trimmed_headers(lines: Sequence[str]) -> int:
    """Who answers below a quotation may keep a few of its headers. A program keeps the subject."""
    for number, line in enumerate(lines[:_TRIMMED_LINES]):
        if _QUOTED_IN_MAIL.match(line):
            return number if "".join(lines[:number]).strip() else 0
        if line.strip() and not _is_label(line) and field_of(line) in (None, "subject"):
            break
    return 0


def _labels(lines: Sequence[str]) -> Iterator[int]:
    """Those below which no marks show what is quoted."""
    for number, line in enumerate(lines):
        if _is_label(line) and not _are_marked(lines, number + 1):
            yield number


def _is_label(line: str) -> bool:
    line = line.strip()
    may_be = line[:1] in "-_=*—>F" or line[-1] in ":："
    return may_be and len(line) < _LONGEST_MARKER and bool(_LABEL.fullmatch(line))


def _are_marked(lines: Sequence[str], start: int, among: int = 1) -> bool:
    following = [line for line in lines[start : start + 8] if line.strip()]
    return any(map(_QUOTED_IN_MAIL.match, following[:among]))


def _unmarked_quotations(lines: Sequence[str]) -> Iterator[int]:
    """The "On Monday, Ann wrote:" above a message whose lines have no marks."""
    for number, line in enumerate(lines):
        start = None if _QUOTED.match(line) else _attribution(lines, number)
        if start is None or _are_marked(lines, number + 1, among=2):
            continue
        if _is_stamped("".join(lines[start : number + 1])):
            yield start


def _attribution(lines: Sequence[str], number: int, is_quoting: bool = False) -> int | None:
    """The line on which an attribution begins, if one ends on this line.

    Where it `is_quoting` marked lines, a date or an address will do without a known verb.
    """
    line = lines[number].rstrip()
    if len(line) > _LONGEST_MARKER or not line.endswith((":", "：")):
        return None
    start = number
    for before in range(number, max(number - 3, -1), -1):
        each = lines[before]
        if not each.strip() or _QUOTED.match(each) or len(each) > _LONGEST_MARKER:
            break
        if _OPENS.match(each) and (_ADDRESS.search(each) or any(map(str.isdigit, each))):
            start = before
            break
    whole = "".join(lines[start : number + 1])
    is_bare = (is_quoting or line.endswith(">:")) and _ADDRESS.search(whole)
    is_bare = is_bare or (is_quoting and _OPENS.match(whole) and _YEAR.search(whole))
    return start if is_bare or _WROTE.search(whole) else None


def _is_stamped(attribution: str) -> bool:
    """An essay too says that someone wrote, and on what day, but gives no hour or address."""
    is_dated = _CLOCK.search(attribution) and _YEAR.search(attribution)
    return bool(is_dated or _ADDRESS.search(attribution))


def _is_rest(quoted: str, line: str) -> bool:
    is_open = len(quoted) >= _WRAPPED_WIDTH and quoted.rstrip()[-1] not in ".?!"
    return is_open and (len(line.split()) <= _REST_WORDS or line[0].islower())


def _top(lines: Sequence[str], block: HeaderBlock) -> int:
    """Lotus Notes puts the sender and the time above the labelled fields."""
    if "from" not in block.fields:
        filled = [n for n in range(max(block.start - 6, 0), block.start) if lines[n].strip()]
        for place, number in enumerate(filled):
            if len(lines[number]) < 120 and _CLOCK.search(lines[number]):
                is_alone = place > 0 and lines[number].lstrip()[0].isdigit()
                return filled[place - is_alone]
    return block.start


def _is_invented(block: HeaderBlock, lines: Sequence[str]) -> bool:
    """A mail program gives an address or a full date, and a subject. A novelist seldom does."""
    written = "".join(lines[_top(lines, block) : block.end])
    if _ADDRESS.search(written) or _YEAR.search(written):
        return False
    above, below = "".join(lines[: block.start]), "".join(lines[block.end :]).strip()
    if "subject" in block.fields:
        return bool(_SPEECH.search(above) and _SPEECH.search(below))
    return "\n\n" in below or len(below.split()) > _RESUMED_WORDS


def _resumes(lines: Sequence[str]) -> bool:
    """Is the last embedded message signed, and does prose go on below it?"""
    filled = [n for n, line in enumerate(lines) if line.strip()]
    for closing, name in pairwise(filled):
        if is_closing(lines[closing]) and is_name(lines[name]):
            paragraphs = "".join(lines[name + 1 :]).split("\n\n")
            prose = (each for each in paragraphs if not is_footer(each) and "@" not in each)
            own = (each for each in prose if not each.lstrip().startswith(("P.S", "PS", ">")))
            return sum(len(each.split()) for each in own if ". " in each) > _RESUMED_WORDS
    return False
