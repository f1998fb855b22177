"""What plain text can hold besides its author's prose.

Every text of a corpus passes through here, so a fixed string is sought before each pattern.
"""

import re
from collections.abc import Iterator

from verifier.documents.pages import Line, without_numbered_heads, without_running_heads
from verifier.documents.prose import Aside, Piece, Prose

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    r"|\*END\*? ?THE SMALL PRINT.{0,100}"
)
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG|^End of (?:the |this )?Project Gutenberg"
    r"|^(?:\*\*\* ?)?START: FULL LICENSE|^THE FULL PROJECT GUTENBERG.{0,3} LICENSE",
    re.MULTILINE | re.IGNORECASE,
)
_GUTENBERG_CREDIT = re.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) by (?:.+\n){1,6}\n")

# PAN 2022 and 2023 mark line breaks, new messages, and removed names as in <addr1_FN>.
_TAG = re.compile(r"(<[a-z][\w-]{0,40}(?: ?/)?>)")
_CLOSING_TAG = re.compile(r"</([\w-]{1,41})>")
_BREAKS = {"<nl>", "<new>", "<br>", "<br/>", "<br />", "<p>"}

_WROTE = r"(?:wrote|writes|schreef|escribió|écrit|schrieb|scritto|escreveu|έγραψε)"
_ATTRIBUTION = re.compile(rf"\b{_WROTE}\b.{{0,100}}:\s*$")
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Op|El|Le|Am|Il|Em|Στις) .*\d")
_QUOTED = re.compile(r"[ \t]{0,4}>")
_SPACED_QUOTED = re.compile(r"[ \t]{0,4}>+\s")
# Some mail programs append the earlier message whole, under a rule or under its own headers.
_EARLIER_MESSAGE = re.compile(
    r"^ ?-{2,12} ?(?:Original Message|Forwarded message|Oorspronkelijk bericht|Mensaje original"
    r"|Message d'origine|Ursprüngliche Nachricht|Αρχικό μήνυμα) ?-{2,}"
    r"|^Begin forwarded message:"
    r"|^(?:_{10,80}\s{1,4})?(?:From|Van|De|Von|Από) ?: .+\n"
    r"(?:Sent|Verzonden|Enviado(?: el)?|Envoyé|Gesendet|Στάλθηκε) ?: ",
    re.MULTILINE | re.IGNORECASE,
)
_HEADER = re.compile(r"(?:[A-Z][\w-]{1,40}: .*\n(?:[ \t]+\S.*\n)*){2,}")
_SIGNATURE = re.compile(
    r"^(?:--[ \t]*|Sent from my \w+(?: \w+){0,3}\.? *|Get Outlook for \w+ *)$", re.MULTILINE
)
# Further from the end, or before a paragraph, two hyphens are a break between scenes.
_SIGNATURE_CHARACTERS = 600
_SIGNATURE_LINES = 12
_SIGNATURE_WIDTH = 100


def strip_boilerplate(prose: Prose) -> Prose:
    for find in (_pages, _tags, _gutenberg, _headers, _earlier_message, _replies, _signature):
        pieces = list(find(prose.text))
        if any(piece.aside and piece.text for piece in pieces):
            prose = prose.without(pieces)
    return prose


def _pages(text: str) -> Iterator[Piece]:
    """Text saved from a PDF has a form feed after each page. Text copied from one has none."""
    if "\f" in text:
        pages = [page.strip("\n").split("\n") for page in text.split("\f")]
        yield from without_running_heads(
            [[Line(line, place) for place, line in enumerate(page)] for page in pages]
        )
    else:
        yield from without_numbered_heads(text.split("\n"))


def _tags(text: str) -> Iterator[Piece]:
    """A pair of tags in plain text is something that its author typed, and stays."""
    if "<" in text:
        paired = {f"<{name}>" for name in _CLOSING_TAG.findall(text)}
        for number, part in enumerate(_TAG.split(text)):
            is_tag = number % 2 and part not in paired
            yield Piece(part, Aside.TAGS if is_tag else None)
            if is_tag and part in _BREAKS:
                yield Piece("\n")


def _gutenberg(text: str) -> Iterator[Piece]:
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return
    start = opening.end() if (opening := _GUTENBERG_START.search(text)) else 0
    if start and (credit := _GUTENBERG_CREDIT.match(text, start)):
        start = credit.end()
    end = closing.start() if (closing := _GUTENBERG_END.search(text, start)) else len(text)
    yield Piece(text[:start], Aside.GUTENBERG)
    yield Piece(text[start:end])
    yield Piece(text[end:], Aside.GUTENBERG)


def _headers(text: str) -> Iterator[Piece]:
    """Those of a message that was saved as text."""
    if (block := _HEADER.match(text)) and "From: " in block[0] and "Subject: " in block[0]:
        yield Piece(block[0], Aside.HEADERS)
        yield Piece(text[block.end() :])


def _earlier_message(text: str) -> Iterator[Piece]:
    signs = ("---", "From: ", "Van: ", "De: ", "De : ", "Von: ", "Από: ", "forwarded message")
    if any(sign in text for sign in signs) and (found := _EARLIER_MESSAGE.search(text)):
        yield Piece(text[: found.start()])
        yield Piece(text[found.start() :], Aside.REPLIES)


def _replies(text: str) -> Iterator[Piece]:
    if ">" not in text or "\n" not in text.strip():
        return
    lines = text.splitlines(keepends=True)
    filled = [number for number, line in enumerate(lines) if line.strip()]
    # Typists and OCR also write > for a guillemet, but then with no space after it.
    mark = _SPACED_QUOTED if any(sign in text for sign in ("<<", "«", "»")) else _QUOTED
    quoted = {number for number in filled if mark.match(lines[number])}
    for before, number, after in zip([-1, *filled], filled, filled[1:], strict=False):
        if after in quoted and _ATTRIBUTION.search(lines[number][-200:]):
            quoted.add(number)
            wrapped = before == number - 1 >= 0 and not _OPENS_ATTRIBUTION.match(lines[number])
            if wrapped and _OPENS_ATTRIBUTION.match(lines[before]):
                quoted.add(before)
    for number, line in enumerate(lines):
        yield Piece(line, Aside.REPLIES if number in quoted else None)


def _signature(text: str) -> Iterator[Piece]:
    found = _SIGNATURE.search(text, max(len(text) - _SIGNATURE_CHARACTERS, 1))
    if not found:
        return
    lines = text[found.end() :].strip().split("\n")
    if len(lines) <= _SIGNATURE_LINES and max(map(len, lines)) <= _SIGNATURE_WIDTH:
        yield Piece(text[: found.start()])
        yield Piece(text[found.start() :], Aside.SIGNATURE)
