"""Mail by sender and thread, from a mailbox in mbox form or from a file a message."""

import email.utils
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC

from verifier.documents.formats import mail
from verifier.documents.messages.refining import refined
from verifier.documents.messages.sender import Sending, Sent
from verifier.documents.messages.signoffs import sign_off
from verifier.documents.prose import Aside, Piece
from verifier.documents.reader import prose_of_mail
from verifier.documents.source import SourceFile

# The standard library's reader needs a file that it may write, and cuts at every "From ".
_SEPARATOR = re.compile(
    rb"^(?:\xef\xbb\xbf)?From (?:[^\n]{0,200}\d:\d\d[^\n]{0,40}|-? ?\r?)\n(?=[!-9;-~]{1,80}:)", re.M
)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.M)
_HEADERS_END = re.compile(rb"\r?\n\r?\n")
_REPLY = re.compile(r"(?:(?:[^\W\d]{1,4}(?:\[\d\])? ?[:：]|\[[^\[\]]{1,40}\]) ?)*")
# Lines that end this many of one sender's mails are a signature, whatever they say.
_SIGNED_MAILS, _SIGNATURE_LINES = 3, 20


def messages_in(mailbox: SourceFile) -> Iterator[SourceFile]:
    content = mailbox.data if b"\n" in mailbox.data else mailbox.data.replace(b"\r", b"\n")
    before, *messages = _SEPARATOR.split(content)
    for number, data in enumerate([before] * bool(before.strip()) + messages, 1):
        yield replace(mailbox, name=f"message {number}", data=_ESCAPED.sub(b"", data))


def read_mail(source: SourceFile, keep_all: bool, is_file: bool = False) -> Sent:
    prose = prose_of_mail(source, keep_all)
    with source.parsing("e-mail"):
        headers = mail.parse(_HEADERS_END.split(source.data.lstrip(), 1)[0])
        sender, subject, time = mail.sender_of(headers), mail.header(headers, "Subject"), ""
        with suppress(ValueError, OverflowError):
            date = email.utils.parsedate_to_datetime(mail.header(headers, "Date"))
            time = (date.astimezone(UTC) if date.tzinfo else date).isoformat()
    # Not all programs say what a mail answers, but all keep its subject.
    thread = _REPLY.sub("", subject, 1).casefold() or time[:10]
    return Sent(prose, Sending(sender, thread, time, is_file))


def without_signatures(mails: Sequence[Sent]) -> Iterator[Sent]:
    """A signature without any of the usual signs shows itself by coming again."""
    endings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for address, text in {(each.sending.sender.address, each.prose.text) for each in mails}:
        endings[address].update(_endings(text))
    for each in mails:
        sender, text = each.sending.sender, each.prose.text
        counts = endings[sender.address]
        usual = [ending for ending in _endings(text) if counts[ending] >= _SIGNED_MAILS]
        if not usual:
            yield each
            continue
        start = len(text)
        for line in reversed(usual[-1]):
            start = text.rindex(line, 0, start)
        pieces = [Piece(text[:start]), Piece(text[start:], Aside.SIGNATURE)]
        pieces = refined(pieces, lambda text: sign_off(text, sender.words, is_mail=True))  # noqa: B023
        yield each._replace(prose=each.prose.without(pieces))


def _endings(text: str) -> list[tuple[str, ...]]:
    """The last line, the last two, and so on, short of the whole."""
    lines = [line for line in text.split("\n") if line.strip()][1:][-_SIGNATURE_LINES:]
    return [tuple(lines[-count:]) for count in range(1, len(lines) + 1)]
