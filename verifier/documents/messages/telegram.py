"""Telegram Desktop's "Export chat history", as JSON or as web pages."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from verifier.documents.messages.chat import ChatMessage
from verifier.documents.messages.sender import Sender, shown
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile

_ENTITIES = {"blockquote": Aside.REPLIES, "pre": Aside.CODE, "mention_name": Aside.SYSTEM}
_DELETED = "Deleted Account"


def from_json(source: SourceFile) -> Iterator[ChatMessage]:
    """Of one chat, or of every chat in the export of a whole account."""
    export = json.loads(source.text())
    lists = (export.get(key, {}).get("list", []) for key in ("chats", "left_chats"))
    chats = [export, *(chat for each in lists for chat in each)]
    entries = [entry for chat in chats for entry in chat.get("messages", [])]
    if not all(isinstance(entry, dict) and {"type", "text"} <= entry.keys() for entry in entries):
        raise UnsupportedError(f"{source.name} holds messages, but is not an export of Telegram.")
    senders = _senders([entry for entry in entries if entry["type"] != "service"])
    for entry in entries:
        day, sender = str(entry.get("date", ""))[:10], senders.get(_account(entry))
        if entry["type"] == "service" or sender is None:
            yield ChatMessage(None, day, [Piece(str(entry.get("action", "")), Aside.SYSTEM)])
            continue
        pieces = [Piece(f"{entry.get('date', '')} {entry.get('from') or ''} ", Aside.STAMPS)]
        is_foreign = "forwarded_from" in entry or "via_bot" in entry
        for part in entry["text"] if isinstance(entry["text"], list) else [entry["text"] or ""]:
            kind, text = ("", part) if isinstance(part, str) else (part["type"], part["text"])
            pieces.append(Piece(str(text), Aside.REPLIES if is_foreign else _ENTITIES.get(kind)))
        if isinstance(file := entry.get("file"), str):
            pieces.append(Piece(f"\n{file}", Aside.ATTACHMENTS))
        yield ChatMessage(sender, day, pieces)


def _account(entry: dict[str, Any]) -> str:
    return str(entry.get("from_id") or entry.get("from") or "")


def _senders(entries: list[dict[str, Any]]) -> dict[str, Sender]:
    """Namesakes are told apart by their accounts."""
    names = {_account(entry): shown(entry.get("from") or "") or _DELETED for entry in entries}
    counts = Counter(name.casefold() for name in names.values())
    return {
        account: Sender(f"{name} ({account})" if counts[name.casefold()] > 1 else name, name)
        for account, name in names.items()
    }


def from_html(source: SourceFile) -> Iterator[ChatMessage]:
    from lxml import etree

    from verifier.documents.formats import tree

    roles = {
        "br": tree.LINE_BREAK,
        "blockquote": tree.set_aside(Aside.REPLIES),
        "pre": tree.set_aside(Aside.CODE),
    }

    def pieces(element: tree.Element, aside: Aside | None) -> list[Piece]:
        found = tree.walk(element, lambda each: roles.get(each.tag, tree.INLINE), aside)
        return [*found, Piece(" ")]

    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    sender, day = None, ""
    for block in etree.fromstring(source.text().encode(), parser).iter("div"):
        if "message" not in (classes := block.get("class", "").split()):
            continue
        if "service" in classes:
            yield ChatMessage(None, day, pieces(block, Aside.SYSTEM))
            continue
        found = []
        for part in block.iterfind("div[@class='body']/div"):
            kinds = part.get("class", "").split()
            if "date" in kinds:
                day = "-".join(part.get("title", day).partition(" ")[0].split(".")[::-1])
            # The name is left out while one sender goes on.
            if "from_name" in kinds:
                sender = Sender(shown(part.text or "").partition(" via @")[0] or _DELETED)
            found += pieces(part, _aside(kinds))
            for link in part.iterfind("a[@href]") if "media_wrap" in kinds else ():
                found.append(Piece(f"\n{link.get('href')}\n", Aside.ATTACHMENTS))
        if sender is None:
            raise ValueError("its first message names no sender")
        yield ChatMessage(sender, day, found)


def _aside(classes: list[str]) -> Aside | None:
    if "date" in classes or "from_name" in classes:
        return Aside.STAMPS
    return Aside.REPLIES if "forwarded" in classes else None if "text" in classes else Aside.SYSTEM
