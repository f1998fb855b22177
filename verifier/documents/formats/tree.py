"""The text of a tree of elements, given each element's role in its format."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from html.entities import html5
from typing import Any
from urllib.parse import unquote

from lxml import etree

from verifier.documents.prose import INDENT, Aside, Heading, HeadingMark, Piece, raised

Element = Any


@dataclass(frozen=True)
class Role:
    """`edge` goes before and after the content, and `instead` replaces it.

    An edge parts the text around an aside, unless that is `anchored` within a sentence. Where
    `verbatim`, line breaks in the source are those of the text. `end` replaces the second edge.
    An element with a `level` is a heading or, if it has a `title`, a division that lacks one.
    """

    edge: str = ""
    aside: Aside | None = None
    instead: str | None = None
    verbatim: bool = False
    anchored: bool = False
    indented: bool = False
    raised: bool = False
    end: str | None = None
    level: int = 0
    title: str = ""


INLINE = Role()
BLOCK = Role("\n\n")
LINE = Role("\n", end=" ")
LINE_BREAK = Role(instead="\n")
SPACE = Role(instead=" ")
NO_TEXT = Role(instead="")


def set_aside(aside: Aside) -> Role:
    """For matter that is anchored in a sentence, or stands between paragraphs."""
    return Role("\n", aside, anchored=True)


def parse_xml(data: bytes) -> Element:
    """No entity is expanded and no DTD fetched, so a document can point at nothing else."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    return etree.fromstring(data, parser)


def member(folder: str, address: str) -> str:
    """The name in an archive of what a file in `folder` refers to."""
    return posixpath.normpath(posixpath.join("/", folder, unquote(address))).lstrip("/")


def name_of(element: Element) -> str:
    """Without its namespace. Comments and entities have no name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def walk(
    element: Element,
    role_of: Callable[[Element], Role],
    aside: Aside | None = None,
    around: Role = INLINE,
) -> Iterator[Piece]:
    """`around` says whether the enclosing elements are verbatim, indented or raised."""
    if not name_of(element):
        if element.tag is etree.Entity:
            yield _entity(element, aside)
        return
    role = role_of(element)
    inner = aside or role.aside
    if role.verbatim or role.indented or role.raised:
        around = Role(
            verbatim=role.verbatim or around.verbatim,
            indented=role.indented or around.indented,
            raised=role.raised or around.raised,
        )
    indent = INDENT * around.indented
    if role.instead is not None:
        yield Piece(role.instead + indent * (role.instead == "\n"), inner)
        return

    def flowed(text: str) -> Piece:
        text = text if around.verbatim else text.replace("\n", " ")
        return Piece(raised(text) if around.raised else text, inner)

    outer = inner if role.anchored else aside
    if role.edge:
        yield Piece(role.edge + indent * role.edge.endswith("\n"), outer)
    is_heading = role.level and not aside and inner in (None, Aside.HEADINGS)
    if is_heading:
        yield HeadingMark.of(Heading(role.title, role.level))
    if element.text or role.aside:
        yield flowed(element.text or "")
    for child in element:
        yield from walk(child, role_of, inner, around)
        if child.tail:
            yield flowed(child.tail)
    if is_heading:
        yield HeadingMark.of(None)
    if role.edge:
        yield Piece(role.edge if role.end is None else role.end, outer)


def _entity(reference: Element, aside: Aside | None) -> Piece:
    """A standard character, or a short text that the document itself declares."""
    if character := html5.get(f"{reference.name};"):
        return Piece(character, aside)
    entity = _declared(reference.getroottree().getroot()).get(reference.name)
    if entity and entity.content and len(entity.content) < 200:
        return Piece(str(entity.content), aside)
    # One that a DTD declares is a character or a stock phrase. Another file may be a chapter.
    if aside or not entity:
        return Piece(f" {reference.text} ", aside or Aside.ENTITIES)
    raise ValueError(f"the entity {reference.text} is too long, or stands for another file")


@lru_cache(1)
def _declared(root: Element) -> dict[str, Any]:
    declarations = root.getroottree().docinfo.internalDTD
    return {} if declarations is None else {e.name: e for e in declarations.iterentities()}
