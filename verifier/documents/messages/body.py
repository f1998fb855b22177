"""The sender's own words in a message, or in any text that may be one."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial

from verifier.documents.messages.armour import armour
from verifier.documents.messages.chat import by_sender_and_day
from verifier.documents.messages.corpus_rules import signature_block
from verifier.documents.messages.greetings import greeting, is_greeted
from verifier.documents.messages.headers import own_headers
from verifier.documents.messages.quoted import earlier_message, quoted_lines
from verifier.documents.messages.refining import refined
from verifier.documents.messages.sender import Sender, some
from verifier.documents.messages.signoffs import footers, sign_off
from verifier.documents.messages.whatsapp import chat_messages
from verifier.documents.prose import Aside, Piece
from verifier.support.errors import VerifierError

# What stands for a picture or a link in a mail's plain text.
_PLACEHOLDER = re.compile(
    r"(\[(?:image|cid):[^\[\]\n]{0,200}\]|<(?:mailto|tel):[^<>\s]{1,200}>"
    r"|<{1,2}[\w .-]{1,80}\.(?:png|jpe?g|gif|pdf|docx?|xlsx?)>{1,2}|\ufffc)"
)


def message_pieces(text: str, sender: Sender | None = None) -> list[Piece]:
    """With a `sender` the text is known to be a mail. Otherwise it must show that it is one."""
    # An accent that is a character of its own would hide a name or a label.
    text = unicodedata.normalize("NFC", text)
    if sender is None and (chat := chat_messages(text)):
        return [piece for day in by_sender_and_day(chat).values() for piece in day]
    pieces, lines = [Piece(text)], text.splitlines(keepends=True)
    if sender is None and (block := own_headers(lines)):
        sender = Sender("", block.fields.get("from", "").partition("@")[0])
        head, rest = "".join(lines[: block.end]), "".join(lines[block.end :])
        pieces = [Piece(head, Aside.HEADERS), Piece(rest)]
    is_mail = sender is not None or "-----BEGIN PGP SIGNED" in text
    for rule in (
        armour,
        lambda text: earlier_message(text, is_mail or is_greeted(text)),
        partial(quoted_lines, is_mail=is_mail),
        _placeholders,
        partial(footers, is_mail=is_mail),
        signature_block,
        partial(sign_off, names=sender.words if sender else set(), is_mail=is_mail),
        partial(greeting, is_mail=is_mail),
    ):
        pieces = refined(pieces, rule)
    return pieces


def _placeholders(text: str) -> Iterator[Piece]:
    if "[" in text or "<" in text or "\ufffc" in text:
        for number, part in enumerate(_PLACEHOLDER.split(text)):
            yield Piece(part, Aside.ATTACHMENTS if number % 2 else None)


def refuse_conversation(text: str, name: str) -> None:
    """A chat in a string, a table's cell or a Word file would be scored as one writer's."""
    senders = dict.fromkeys(sender for sender, _ in by_sender_and_day(chat_messages(text)))
    if len(senders) > 1:
        raise VerifierError(
            f"{name} is a chat among {some(senders)}, and a text has one author. Save it as a .txt "
            "file, and name one of them as FILE::NAME."
        )
