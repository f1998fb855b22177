"""E-mail, through the standard library: the body that the sender wrote."""

import email
import email.errors
import email.header
import email.utils
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from itertools import groupby

import webencodings

from verifier.documents.messages.body import message_pieces
from verifier.documents.messages.sender import Sender, shown
from verifier.documents.plain import decode, unix_lines
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile

_QUOTED = (Aside.QUOTATIONS, Aside.REPLIES)
# A mail that says this of itself has not said what its other bytes mean.
_NO_CHARSET = ("", "us-ascii", "ascii", "ansi_x3.4-1968")
_LONGEST_HEADER = 2000


def pieces(source: SourceFile) -> Iterator[Piece]:
    message = parse(source.data)
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise source.locked()
    is_automatic = header(message, "Auto-Submitted").lower().startswith("auto-replied")
    if is_automatic or message.get_content_type() == "multipart/report":
        raise UnsupportedError(f"{source.name} is an automatic reply, which nobody wrote.")
    parts = list(_parts(message))
    bodies = [part for part in parts if _is_body(part, message)]
    if not bodies:
        raise UnsupportedError(f"{source.name} has no text of its own. Save its attachments.")
    for name in ("From", "To", "Date", "Subject"):
        if name in message:
            yield Piece(f"{name}: {header(message, name)}\n", Aside.HEADERS)
    found = [piece for body in bodies for piece in _body(body, source)]
    yield from message_pieces("".join(p.text for p in found if not p.aside), sender_of(message))
    yield from (Piece(f"\n{piece.text}", piece.aside) for piece in found if piece.aside)
    for part in parts:
        if not _is_body(part, message):
            yield Piece(f"\n{part.get_filename('unnamed')}", Aside.ATTACHMENTS)


def parse(data: bytes) -> Message:
    """By the old policy, which is several times faster, and takes any header as it comes."""
    return email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())


def header(message: Message, name: str) -> str:
    return _decoded(_raw(message, name))


def sender_of(message: Message) -> Sender:
    """Its address is empty if the mail names no sender."""
    # Archives of mailing lists hide an address as "ann at example.org (Ann)".
    raw = _raw(message, "From")
    raw = raw if "@" in raw else raw.replace(" at ", "@", 1)
    name, address = email.utils.parseaddr(raw) if raw.count("(") < 20 else ("", "")
    if "@" not in address and "<" in raw:
        # An unquoted comma, as in "Ash, Ann <ann@example.org>".
        name, _, address = raw.rstrip("> ").rpartition("<")
    if "@" not in address:
        return Sender(shown(_decoded(raw)))
    name, address = shown(_decoded(name)).strip('"'), address.strip().lower()
    # A list sends for all its members under one address.
    return Sender(f"{name} <{address}>" if " via " in name else address, name)


def _raw(message: Message, name: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == name.lower()), "")
    data = value[:_LONGEST_HEADER].encode(errors="surrogateescape")
    return " ".join(_lenient(data, "utf-8").split())


def _decoded(value: str) -> str:
    with suppress(email.errors.HeaderParseError, UnicodeError):
        if "=?" in value:
            words = email.header.decode_header(value)
            return "".join(w if isinstance(w, str) else _lenient(w, label) for w, label in words)
    return value


def _lenient(data: bytes, label: str | None) -> str:
    return _as_labelled(data, label or "utf-8") or data.decode("cp1252", "replace")


def _as_labelled(data: bytes, label: str) -> str | None:
    """Mail programs mean by a label what browsers do: iso-8859-1 is Windows-1252."""
    known = webencodings.lookup(label)
    codec = known.codec_info.name if known and known.name != "replacement" else label
    with suppress(ValueError, LookupError):
        return decode(data, "gb18030" if codec == "gbk" else codec)
    return None


def _parts(part: Message) -> Iterator[Message]:
    """All parts in their order, with only one of each set of alternatives."""
    inner = part.get_payload()
    if part.get_content_maintype() != "multipart" or not isinstance(inner, list):
        yield part
        return
    each = [list(_parts(child)) for child in inner if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        each = sorted(each, key=_preference)[:1]
    for found in each:
        yield from found


def _preference(parts: list[Message]) -> tuple[bool, bool]:
    kinds = {part.get_content_type() for part in parts if _content(part).strip()}
    return "text/plain" not in kinds, "text/html" not in kinds


def _is_body(part: Message, message: Message) -> bool:
    """A picture in the text cuts it into several parts. A part with a name is a file."""
    is_file = part.get_content_disposition() == "attachment" or part.get_filename()
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and (part is message or not is_file)


def _content(part: Message) -> bytes:
    # The library takes "base64 ", with a space, for an unknown encoding, and leaves it as it is.
    if name := _raw(part, "Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", name)
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(part: Message, source: SourceFile) -> Iterator[Piece]:
    content, label = _content(part), part.get_content_charset("")
    text = None if label in _NO_CHARSET else _as_labelled(content, label)
    if text is None:
        text = SourceFile(source.name, content, source.encoding).text()
    if part.get_content_subtype() == "html":
        yield from _from_html(text)
    elif str(part.get_param("delsp")).lower() == "yes":
        # RFC 3676: the space before such a line break was added in order to wrap the line.
        yield Piece("\n".join(_unwrapped(text)))
    else:
        yield Piece(text)
    yield Piece("\n\n")


def _from_html(markup: str) -> Iterator[Piece]:
    """As the plain alternative would be, with marks before quoted lines, for the same rules."""
    from verifier.documents.formats.web import markup_pieces

    found = markup_pieces(markup) if markup.strip() else ()
    for aside, run in groupby(found, lambda p: Aside.REPLIES if p.aside in _QUOTED else p.aside):
        text = unix_lines("".join(piece.text for piece in run)).replace("\xa0", " ")
        if aside == Aside.REPLIES:
            yield Piece("".join(f"\n> {line}" for line in text.split("\n") if line.strip()) + "\n")
        else:
            yield Piece(text, aside)


def _unwrapped(text: str) -> Iterator[str]:
    parts = []
    for line in text.split("\n"):
        wrapped = line.endswith(" ") and line != "-- " and not line.startswith(">")
        parts.append(line[:-1] if wrapped else line)
        if not wrapped:
            yield "".join(parts)
            parts = []
    yield "".join(parts)
