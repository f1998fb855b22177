"""The mail rules that the PAN genre models were fitted with. They must not change.

Every text of a corpus passes through here, so a fixed string is sought before each pattern.
"""

import re
from collections.abc import Iterator

from verifier.documents.prose import Aside, Piece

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


def signature_block(text: str) -> Iterator[Piece]:
    found = _SIGNATURE.search(text, max(len(text) - _SIGNATURE_CHARACTERS, 1))
    if not found:
        return
    lines = text[found.end() :].strip().split("\n")
    if len(lines) <= _SIGNATURE_LINES and max(map(len, lines)) <= _SIGNATURE_WIDTH:
        yield Piece(text[: found.start()])
        yield Piece(text[found.start() :], Aside.SIGNATURE)


MAIL_RULES = (_headers, _earlier_message, _replies, signature_block)
