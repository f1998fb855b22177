"""Telling the files that hold messages from other documents, and reading them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from verifier.documents.archives import is_file, opened
from verifier.documents.layout import tidy
from verifier.documents.messages import telegram, whatsapp
from verifier.documents.messages.chat import ChatMessage, by_sender_and_day
from verifier.documents.messages.sender import Sending, Sent
from verifier.documents.plain import MAX_FILE_BYTES, check_text, encoding_of, read_bytes, reading
from verifier.documents.prose import Aside, Piece, Prose, UnsupportedError, counted
from verifier.documents.source import MAX_MARKUP_BYTES, SourceFile
from verifier.support.errors import VerifierError

MAIL, MBOX, WHATSAPP = "e-mail", "mbox", "WhatsApp"
TELEGRAM_JSON, TELEGRAM_HTML = "Telegram JSON", "Telegram HTML"

Found = list[tuple[Path, Sent]]

_OPENING_BYTES = 16_384
_MBOX = re.compile(r"\s*From (?:\S.{0,200}\d:\d\d.{0,40}|-? ?\r?)\n[!-9;-~]{1,80}:")
# A mail's source under another name, as in a Maildir. Headers copied by hand have none of these.
_MAIL = re.compile(
    r"(?:[!-9;-~]++:.*+\n(?:[ \t].*+\n)*+)*?(?:MIME-Version|Content-Transfer-Encoding|Message-ID):",
    re.I,
)
_TELEGRAM_JSON = re.compile(
    r'"messages"\s*:\s*\[|"(?:personal_information|chats)"\s*:\s*\{|"about"\s*:\s*"[^"]{0,300}Telegram'
)
_TELEGRAM_HTML = re.compile(
    r'<div class="history">\s*(?:<a [^>]*>[^<]*</a>\s*)?<div class="message '
)
_ATTACHED = re.compile(r"<[^<>:]{1,30}: ([^<>]+)>|^\u200e?(.+\.\w{2,5}) \([^()]+\)$|/([^/\n]+)$")
_FAULTS_LISTED = 3


@dataclass
class Exports:
    """Reads files of messages. What goes wrong is added to `notes` and `faults`, as by an Intake.

    `attachments` has the names of the files that the chats so far have mentioned.
    """

    encoding: str
    keep_all: bool
    notes: list[str]
    faults: list[str]
    attachments: set[str] = field(default_factory=set)

    def read(self, paths: Iterable[Path], named: bool) -> tuple[Found, list[Path]]:
        """The messages in the files, and those of the files that are other documents."""
        mails: Found = []
        chats: Found = []
        others = []
        for path in paths:
            try:
                if (kind := kind_of(path)) in (MAIL, MBOX):
                    mails += [(path, sent) for sent in self._mails(path, kind)]
                elif kind and (chat := self._chat(path, kind)):
                    chats += [(path, sent) for sent in chat]
                else:
                    others.append(path)
            except VerifierError as error:
                if isinstance(error, UnsupportedError) and not named:
                    self.notes.append(f"Not read: {error}")
                else:
                    self.faults.append(str(error))
        attached = [path for path in others if path.name in self.attachments]
        self.notes += [f"Not read: {path} was attached to a chat." for path in attached]
        others = [path for path in others if path.name not in self.attachments]
        return [*self._unsigned(self._distinct(mails)), *chats], others

    def _mails(self, path: Path, kind: str) -> list[Sent]:
        from verifier.documents.messages.mailbox import messages_in, read_mail

        with reading(path, self.encoding):
            source = self._source(path, MAX_FILE_BYTES if kind == MBOX else MAX_MARKUP_BYTES)
            if kind == MAIL:
                return [read_mail(source, self.keep_all, is_file=True)]
        read, unread = [], []
        for message in messages_in(source):
            try:
                with reading(Path(message.name), self.encoding):
                    read.append(read_mail(message, self.keep_all))
            except VerifierError as error:
                unread.append(str(error))
        if not read:
            reasons = " ".join(unread[:_FAULTS_LISTED])
            raise VerifierError(f"{path} holds no message that can be read: {reasons}")
        if unread:
            reasons = " ".join(unread[:_FAULTS_LISTED]) + " And so on." * (
                len(unread) > _FAULTS_LISTED
            )
            self.notes.append(f"Not read: {counted(len(unread), 'message')} in {path}: {reasons}")
        return read

    def _distinct(self, mails: Found) -> Found:
        """A mail is often kept twice: as it was sent, and as a list sent it back."""
        first: dict[object, tuple[Path, Sent]] = {}
        copies = Counter[Path]()
        for path, sent in mails:
            sender, _, time, _ = sent.sending
            if (key := (sender.address, time or path, sent.prose.text)) in first:
                copies[path] += 1
            first.setdefault(key, (path, sent))
        for path, count in copies.items():
            self.notes.append(f"Not read: {path} repeats {counted(count, 'mail')}.")
        return list(first.values())

    def _unsigned(self, mails: Found) -> Iterable[tuple[Path, Sent]]:
        if self.keep_all or not mails:
            return mails
        from verifier.documents.messages.mailbox import without_signatures

        paths, sent = zip(*mails, strict=True)
        return zip(paths, without_signatures(sent), strict=True)

    def _chat(self, path: Path, kind: str) -> list[Sent]:
        """Nothing, if it only opened like a chat."""
        with reading(path, self.encoding):
            source = self._source(path, MAX_MARKUP_BYTES)
            with source.parsing(f"an export of {kind}"):
                messages = list(_CHATS[kind](source))
        if kind == WHATSAPP and not messages:
            return []
        if not (days := by_sender_and_day(messages)):
            raise UnsupportedError(f"{path} is a chat in which nobody wrote anything.")
        sent = []
        for number, ((sender, day), pieces) in enumerate(days.items()):
            self.attachments.update(_attachments(pieces))
            prose = Prose("", kind).without(
                Piece(text, None if self.keep_all else aside) for text, aside in pieces
            )
            # JSON can spell half of a character, which no file can hold.
            text = tidy(prose.text).encode(errors="replace").decode()
            text = check_text(text, str(path)) if "\0" in text else text
            time = f"{'' if kind == WHATSAPP else day} {number:09}"
            sent.append(Sent(replace(prose, text=text), Sending(sender, day, time)))
        return sent

    def _source(self, path: Path, limit: int) -> SourceFile:
        if not (data := read_bytes(path, limit)):
            raise VerifierError(f"{path} is empty.")
        return SourceFile(str(path), data, self.encoding)


_CHATS: dict[str, Callable[[SourceFile], Iterable[ChatMessage]]] = {
    WHATSAPP: lambda source: whatsapp.chat_messages(source.text()),
    TELEGRAM_JSON: telegram.from_json,
    TELEGRAM_HTML: telegram.from_html,
}


def kind_of(path: Path) -> str | None:
    """The kind of messages that a file seems to hold. Mail programs give a mailbox no suffix."""
    suffix, data = path.suffix.lower(), b""
    # What cannot be opened is for the reader of documents to report, and a pipe is read only once.
    with suppress(OSError, VerifierError):
        if not is_file(path):
            return None
        with opened(path) as (file, _):
            data = file.read(_OPENING_BYTES)
    opening = data.decode(encoding_of(data[:4], "utf-8"), "replace").removeprefix("\ufeff")
    if suffix == ".eml":
        return MAIL
    if suffix in (".mbox", ".mbx") or _MBOX.match(opening):
        return MBOX
    if _MAIL.match(opening) and re.search("^From:", opening, re.M | re.I) and "mht" not in suffix:
        return MAIL
    if suffix == ".json":
        return TELEGRAM_JSON if _TELEGRAM_JSON.search(opening) else None
    if _TELEGRAM_HTML.search(opening):
        return TELEGRAM_HTML
    return WHATSAPP if whatsapp.stamp_of(opening) else None


def _attachments(pieces: Iterable[Piece]) -> Iterator[str]:
    for text, aside in pieces:
        may_name = aside in (Aside.SYSTEM, Aside.ATTACHMENTS) and "." in text and len(text) < 400
        if may_name and (found := _ATTACHED.search(text.strip())):
            yield found[found.lastindex or 0]
