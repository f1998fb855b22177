"""What stands below a message: a closing, the signed name, a signature block, and footers.

A name is the easiest thing to forge, and it recurs in all known mail, so it would pass for a
habit. A last word that is wrongly taken for one costs next to nothing, so doubt goes against it.
"""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from verifier.documents.messages import phrases
from verifier.documents.messages.patterns import LazyPattern
from verifier.documents.prose import Aside, Piece

_CLOSING = LazyPattern(
    rf"(?:{phrases.CLOSING})(?:,? (?:and|&|en|und|et|y|e) (?:{phrases.CLOSING}))?(?!\w)", re.I
)
_SENT_WITH = LazyPattern(rf"(?:{phrases.SENT_WITH})(?![a-z])", re.I)
_MAKER = LazyPattern(phrases.MAKERS, re.I)
_CONFIDENTIAL = LazyPattern(phrases.CONFIDENTIAL, re.I)
_RECIPIENT = LazyPattern(phrases.RECIPIENT, re.I)
_OF_MAIL = LazyPattern(r"mail|messag|mensa|bericht|nachricht|correo|μήνυμα|メール", re.I)
_OF_LIST = LazyPattern(phrases.OF_LIST, re.I)
_CONTACT = LazyPattern(r"\w@\w|https?://|www\.|\d(?:[ ().-]{0,2}\d){8}|〒")
_RULE = LazyPattern(r"[-_=*~#+.—━─/\\]{2,}|-{10,80}[^-]{1,40}-{10,80}\S{0,4}")
_POSTSCRIPT = LazyPattern(r"\s*(?:P\.? ?P?\.? ?[SD]\b|p\.?s\b|Υ\.?Γ\b|追伸)")
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_NOT_IN_NAME = LazyPattern(r"[\d\"“”«»?;:\[\]「」。、]|, .*,")
_SMILEY = re.compile(r"(?: [:;]-?[()DP]| <3)$")
# Or katakana. Naming their ranges, and not all else, would take 20 ms to compile.
_KANJI = r"[^\W\x00-\u07ff\u3041-\u309f]"
_JAPANESE_NAME = LazyPattern(rf"{_KANJI}{{1,5}}(?:[ \u3000・]?{_KANJI}{{1,6}})?(?:より|拝)?")
_PARTICLES = frozenset(
    {"van", "von", "de", "der", "den", "da", "das", "do", "dos", "di", "del", "la", "le", "y", "e"}
    | {"and", "x", "xx", "xxx", "xo", "xoxo"}
)
# The end of a sentence, but not of "Mr." or an initial; or a dash before a name.
_LAST_BREAK = LazyPattern(
    r"(?:(?:\b[^\WA-ZΑ-Ω]\w*|\w{5})\.+|[!?…。])[\"'”’»)]* +| (?=(?:--?|[–—~]) ?\w)"
)
_ENDS = tuple(".!?…。！？\"'”’»)")
_DASHES = tuple("-–—~/")
_NAME_WORDS, _SHORT_WORDS, _WIDTH = 4, 8, 100
# A signature block is no longer than this, and a footer is this near the end.
_BLOCK_LINES, _TAIL_LINES = 12, 40
# A name may have a title and a firm below it.
_TITLE_LINES = 2
# Fewer words, without a full stop, are a heading or a list.
_FEWEST_WORDS = 6


def footers(text: str, is_mail: bool) -> Iterator[Piece]:
    """What a program or an employer adds to every message."""
    lines = text.splitlines(keepends=True)
    first, end = max(len(lines) - _TAIL_LINES, 0), len(lines)
    last = len(text.rstrip().splitlines()) - 1
    added = {n for n in range(first, end) if _is_advertisement(lines[n].strip())}
    start = end
    for number in range(end - 1, max(first, 1) - 1, -1):
        line = lines[number].strip()
        if is_mail and (line == "--" or (line.startswith("-- ") and number == last)):
            start = end = number
        elif _RULE.fullmatch(line):
            below = [each for each in lines[number + 1 : start] if each.strip()]
            fits = len(below) <= _BLOCK_LINES and all(len(each) <= _WIDTH for each in below)
            if is_mail and fits and (not below or any(map(_CONTACT.search, below))):
                start = end = number
        elif line and (not lines[number - 1].strip() or _RULE.fullmatch(lines[number - 1].strip())):
            if end == start and is_footer("".join(lines[number:end])):
                start = number
            end = number
    for number, line in enumerate(lines):
        yield Piece(line, Aside.SIGNATURE if number >= start or number in added else None)


def sign_off(text: str, names: Set[str] = frozenset(), is_mail: bool = False) -> Iterator[Piece]:
    """`names` are the words of the sender's name, where the message says who sent it."""
    lines = text.splitlines(keepends=True)
    filled = [number for number, line in enumerate(lines) if _has_words(line)]
    tail = filled[-_TAIL_LINES:]
    postscripts = [place for place, n in enumerate(tail) if place and _POSTSCRIPT.match(lines[n])]
    seen = set(_WORD.findall(text[-20_000:]))
    signed: set[int] = set()
    for end in (*postscripts[:1], len(tail)):
        part = tail[:end]
        place = _start([lines[number] for number in part], names, seen, is_mail)
        signed.update(
            range(part[place], tail[end] if end < len(tail) else len(lines)) if place else ()
        )
    signed |= _repeated(lines, filled, signed)
    last = next((number for number in reversed(filled) if number not in signed), None)
    for number, line in enumerate(lines):
        cut = _inline(line, names, seen) if number == last else len(line)
        yield Piece(line[:cut], Aside.SIGN_OFFS if number in signed else None)
        if cut < len(line):
            yield Piece(line[cut:], Aside.SIGN_OFFS)


def is_signed(text: str) -> bool:
    """Does it end as a message does, with a closing?"""
    return any(map(is_closing, [*filter(_has_words, text[-1000:].splitlines())][-_BLOCK_LINES:]))


def is_footer(paragraph: str) -> bool:
    is_of_list = len(paragraph) < 4 * _WIDTH and _OF_LIST.search(paragraph)
    is_legal = all(sign.search(paragraph) for sign in (_CONFIDENTIAL, _RECIPIENT, _OF_MAIL))
    return is_legal or bool(is_of_list and _CONTACT.search(paragraph))


def is_closing(line: str, names: Set[str] = frozenset()) -> bool:
    """Such as "Best wishes," or "Thanks, Ann"."""
    line = line.strip().lstrip("-–— ")
    if len(line) > 2 * _WIDTH or not (found := _CLOSING.match(line)):
        return False
    rest = line[found.end() :]
    is_set_off = rest[:1] != " " or rest[1:2] in _DASHES or not line.endswith(_ENDS)
    name = rest.lstrip(" ,.!、").rstrip("!")
    return not _WORD.search(_SMILEY.sub("", rest)) or (is_set_off and is_name(name, names))


def is_name(line: str, names: Set[str] = frozenset()) -> bool:
    line = _SMILEY.sub("", line.strip())
    if len(line) > _WIDTH / 2 or _NOT_IN_NAME.search(line) or line.endswith(("!", "'", "’", "..")):
        return False
    words = [word for word in _WORD.findall(line) if word not in _PARTICLES]
    is_capitalised = all(word[0].isupper() or word.casefold() in names for word in words)
    return 0 < len(words) <= _NAME_WORDS and (
        is_capitalised or bool(_JAPANESE_NAME.fullmatch(line))
    )


def _start(lines: Sequence[str], names: Set[str], seen: Set[str], is_mail: bool) -> int:
    """The place of the sign-off's first line among the last lines of a message, or else 0.

    It is sought from the end upwards, for as long as the lines could be a signature's.
    """
    start, is_block, has_contact = len(lines), True, False
    for place in range(len(lines) - 1, 0, -1):
        line, above, below = lines[place].strip(), lines[place - 1].strip(), len(lines) - place - 1
        is_next = start == place + 1
        is_above_name = below > 0 and is_name(lines[place + 1], names)
        is_block = is_block and below <= _BLOCK_LINES
        if is_closing(line, names):
            # In a mail, a motto may follow the name. In prose, the story may go on.
            has_name = is_above_name and (is_block or (is_mail and below <= _BLOCK_LINES))
            is_start = is_next or has_name or (is_block and has_contact)
        elif is_mail and _is_sender(line, names):
            is_start = above.endswith(_ENDS) or is_block or is_closing(above)
        elif is_block and is_name(line, names):
            is_in_block = has_contact or (is_next and below <= _TITLE_LINES)
            is_start = is_in_block and _may_sign(line, above, seen)
        elif below == 0:
            is_start = _is_first_name(line, above)
        else:
            # A closing that no list has, such as "Yours in haste,".
            is_short = line.endswith(",") and len(line.split()) <= _NAME_WORDS + 1
            is_start = is_next and is_above_name and is_short and above.endswith(_ENDS)
        start = place if is_start else start
        has_contact = has_contact or bool(_CONTACT.search(line[: 2 * _WIDTH]))
        is_block = is_block and (is_start or _is_block_line(line))
        if not is_start and (len(line) > 2 * _WIDTH or not (is_block or is_mail)):
            break
    return start % len(lines) if lines else 0


def _is_first_name(line: str, above: str) -> bool:
    """One word, in whatever case, below a closing or a finished sentence."""
    name = line.lstrip("".join(_DASHES))
    is_word = name.isalpha() and name.islower() and len(name) < 20
    return is_word and (above.endswith(_ENDS) or is_closing(above) or name != line)


def _may_sign(line: str, above: str, seen: Set[str]) -> bool:
    """A full stop makes it a short sentence, or the end of one, unless the word is only a name."""
    if len(seen) < _FEWEST_WORDS and not above.endswith((*_ENDS, ",")) and not is_closing(above):
        return False
    if not line.endswith(".") or line.startswith(_DASHES) or is_closing(above):
        return True
    words = [word for word in _WORD.findall(line) if len(word) > 1 and word not in _PARTICLES]
    return above.endswith(_ENDS) and seen.isdisjoint(word.lower() for word in words)


def _is_sender(line: str, names: Set[str]) -> bool:
    """Is it the sender's name alone on a line? An initial or a nickname may be among it."""
    words = [word.casefold() for word in _WORD.findall(line[:_WIDTH]) if len(word) > 1]
    own = sum(word in names for word in words)
    return own > len(words) / 2 and not _CONTACT.search(line) and not line.endswith((",", ":", "?"))


def _is_block_line(line: str) -> bool:
    """A job title, an address or a number, as against a sentence."""
    words = line.split()
    if len(line) > _WIDTH:
        return False
    is_titled = sum(not word[0].islower() for word in words) > len(words) / 2
    is_label = len(words) <= _SHORT_WORDS and not line.endswith(_ENDS)
    return is_label or (is_titled and not line.endswith(_ENDS[1:-1])) or bool(_CONTACT.search(line))


def _repeated(lines: Sequence[str], filled: Sequence[int], signed: Set[int]) -> set[int]:
    """Messages that were pasted into one file each end as the last one does."""
    own = {
        lines[number].strip()
        for number in signed
        if is_name(lines[number]) or is_closing(lines[number])
    }
    found = {number for number in filled[1:] if lines[number].strip() in own}
    pairs = pairwise(filled) if found else ()
    return found | {above for above, name in pairs if name in found and is_closing(lines[above])}


def _inline(line: str, names: Set[str], seen: Set[str]) -> int:
    """Where a sign-off begins that follows the last sentence on its line."""
    text = line.rstrip()
    for found in _LAST_BREAK.compiled.finditer(text, max(len(text) - _WIDTH, 0)):
        rest = text[found.end() :]
        words = _WORD.findall(rest)
        # Most texts end in a sentence, which need not be tried against every closing.
        ends_plainly = rest.endswith(".") and "".join(words[-1:]).islower()
        if len(words) > _SHORT_WORDS or (ends_plainly and words[-1] not in names):
            continue
        if is_closing(rest, names) and (
            rest.endswith(",") or not _CLOSING.fullmatch(rest.rstrip(".!"))
        ):
            return found.end()
        if is_name(rest, names):
            is_sender = all(word.casefold() in names for word in words)
            is_new = seen.isdisjoint(word.lower() for word in words) and rest != "I"
            if is_sender or (is_new and not rest.endswith((*_ENDS, ","))):
                return found.end()
    return len(line)


def _is_advertisement(line: str) -> bool:
    is_short = len(line) <= _WIDTH and len(line.split()) <= _SHORT_WORDS + 2
    return bool(is_short and _SENT_WITH.match(line) and _MAKER.search(line)) and (
        not line.lower().startswith("get") or "Outlook" in line
    )


def _has_words(line: str) -> bool:
    return any(map(str.isalnum, line))
