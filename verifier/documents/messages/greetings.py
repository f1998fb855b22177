"""The greeting that opens a message. It names the recipient, and is a convention of the genre."""

import re
from collections.abc import Iterator

from verifier.documents.messages import phrases
from verifier.documents.messages.patterns import LazyPattern
from verifier.documents.messages.signoffs import is_name
from verifier.documents.prose import Aside, Piece

_GREETING = LazyPattern(rf"(?:¡ ?)?(?:{phrases.GREETING})(?![\w'’-])", re.I)
_ADDRESSED = LazyPattern(rf"\b(?:{phrases.ADDRESSED}|{phrases.GREETING})\b|[,/&]", re.I)
_JAPANESE = LazyPattern(
    r"[^\n。「」]{0,30}(?:様|さん|さま|殿|先生|各位)へ?[、 ]*(?:\n|$)"
    r"|(?:いつも)?(?:大変)?(?:お世話にな(?:っております|ります)|お疲れ(?:様|さま)です)[。、！]?"
)
_FIRST_STOP = LazyPattern(r"[,!:、。]|(?<=\w{4})\.| [-–—] ")
_WIDTH, _WORDS = 80, 5


def greeting(text: str, is_mail: bool) -> Iterator[Piece]:
    end = 0
    # One may follow another: "Dear Ann," and then "Good morning!"
    for _ in range(3):
        start = len(text) - len(text[end:].lstrip())
        if not (length := _length(text[start : start + 2 * _WIDTH], is_mail, is_first=not end)):
            break
        end = start + length
    # "Hi" above a few words may be a heading, and is as much of the text as they are.
    if end and (is_mail or text[end - 1] in ",!:" or len(text[end : end + 200].split()) > _WORDS):
        yield Piece(text[:end], Aside.GREETINGS)
        yield Piece(text[end:])


def is_greeted(text: str) -> bool:
    """Does it open with a line such as "Hi Ann,"?"""
    return _is_greeting(text.lstrip()[: 2 * _WIDTH].partition("\n")[0].rstrip())


def _length(opening: str, is_mail: bool, is_first: bool) -> int:
    if not opening.isascii() and (found := _JAPANESE.match(opening)):
        return found.end()
    line = opening.partition("\n")[0].rstrip()
    is_address = is_first and line.endswith((",", ":") if is_mail else ",") and is_name(line[:-1])
    if is_address or _is_greeting(line):
        return len(line)
    if (found := _GREETING.match(line)) and (stop := _FIRST_STOP.search(line, found.end())):
        whom = line[found.end() : stop.start()]
        # Prose too may open with "Hello," or "Dear me!"
        if (is_mail or whom.strip()) and _is_addressee(whom):
            return stop.end()
    return 0


def _is_greeting(line: str) -> bool:
    if len(line) > _WIDTH or not (found := _GREETING.match(line)):
        return False
    whom = line[found.end() :].rstrip(" ,.!:;-–—、。！)")
    # Before a comma that ends the line, a name needs no capital.
    return _is_addressee(whom) or (line.endswith(",") and len(whom.split()) <= 2)


def _is_addressee(whom: str) -> bool:
    name = _ADDRESSED.compiled.sub(" ", whom).strip()
    return len(whom.split()) <= _WORDS + 2 and (not name or is_name(name))
