"""E-mail, through the standard library: the body that the sender wrote."""

import email
import email.policy
from collections.abc import Iterator
from email.message import EmailMessage

from verifier.documents.formats.web import markup_pieces
from verifier.documents.plain import decode
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile


def pieces(source: SourceFile) -> Iterator[Piece]:
    data = source.data.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = email.message_from_bytes(data, EmailMessage, policy=email.policy.default)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime"):
        raise source.locked()
    body = message.get_body(("plain", "html"))
    if body is None:
        raise UnsupportedError(f"{source.name} has no text of its own. Save its attachments.")
    for name in ("From", "To", "Date", "Subject"):
        if name in message:
            yield Piece(f"{name}: {message[name]}\n", Aside.HEADERS)
    content = body.get_payload(decode=True)
    assert isinstance(content, bytes)
    text = decode(content, body.get_content_charset(source.encoding))
    if body.get_content_subtype() == "html":
        for piece in markup_pieces(text):
            yield Piece(piece.text, Aside.REPLIES) if piece.aside == Aside.QUOTATIONS else piece
    else:
        # RFC 3676: the space before such a line break was added in order to wrap the line.
        if str(body.get_param("delsp")).lower() == "yes":
            text = "\n".join(_unwrapped(text))
        yield Piece(f"\n{text}")
    for attachment in message.iter_attachments():
        yield Piece(f"\n{attachment.get_filename('unnamed')}", Aside.ATTACHMENTS)


def _unwrapped(text: str) -> Iterator[str]:
    parts = []
    for line in text.split("\n"):
        wrapped = line.endswith(" ") and line != "-- " and not line.startswith(">")
        parts.append(line[:-1] if wrapped else line)
        if not wrapped:
            yield "".join(parts)
            parts = []
    yield "".join(parts)
