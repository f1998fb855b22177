"""A chat's messages, whichever program exported them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from verifier.documents.messages.greetings import greeting
from verifier.documents.messages.refining import refined
from verifier.documents.messages.sender import Sender
from verifier.documents.messages.signoffs import sign_off
from verifier.documents.prose import Aside, Piece

# Shorter messages are talk, in which "Hi" and "Thanks" are all that the sender has to say.
_LETTER_WORDS = 12
_WORD = re.compile(r"[^\W\d_]+")
_VISIBLE = re.compile(r"\S")


class ChatMessage(NamedTuple):
    """A line of the program's own has no `sender`. The `day` is ISO's, except in WhatsApp."""

    sender: Sender | None
    day: str
    pieces: list[Piece]


def by_sender_and_day(messages: Iterable[ChatMessage]) -> dict[tuple[Sender, str], list[Piece]]:
    """In the order of the chat. What nobody wrote is counted with the nearest message."""
    messages = list(messages)
    senders = {each.sender for each in messages if any(map(_is_typed, each.pieces))}
    names = {sender: sender.words for sender in senders if sender}
    days: dict[tuple[Sender, str], list[Piece]] = {}
    waiting: list[Piece] = []
    last: list[Piece] = []
    for sender, day, pieces in messages:
        if sender is None or sender not in names:
            waiting += [*pieces, Piece("\n\n")]
            continue
        last = days.setdefault((sender, day), [])
        last += [*waiting, *_unsigned(pieces, names[sender]), Piece("\n\n")]
        waiting = []
    last += waiting
    return days


def _is_typed(piece: Piece) -> bool:
    return piece.aside is None and bool(_VISIBLE.search(piece.text))


def _unsigned(pieces: list[Piece], names: set[str]) -> list[Piece]:
    typed = "".join(piece.text for piece in pieces if not piece.aside)
    words = _WORD.findall(typed)
    is_letter = len(words) >= _LETTER_WORDS or "\n" in typed.strip()
    if words and names.issuperset(map(str.casefold, words)):
        return refined(pieces, _signed_alone)
    if is_letter or (words and words[-1].casefold() in names):
        pieces = refined(pieces, lambda text: sign_off(text, names))
    return refined(pieces, lambda text: greeting(text, is_mail=False)) if is_letter else pieces


def _signed_alone(text: str) -> Iterator[Piece]:
    yield Piece(text, Aside.SIGN_OFFS)
