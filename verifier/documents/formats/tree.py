"""The text of a tree of elements, given each element's role in its format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html.entities import html5
from typing import Any

from lxml import etree

from verifier.documents.prose import Aside, Piece

Element = Any


@dataclass(frozen=True)
class Role:
    """`edge` goes before and after the content, and `instead` replaces it.

    Where `verbatim`, line breaks in the source are those of the text.
    """

    edge: str = ""
    aside: Aside | None = None
    instead: str | None = None
    verbatim: bool = False


INLINE = Role()
BLOCK = Role("\n\n")
LINE_BREAK = Role(instead="\n")
SPACE = Role(instead=" ")
NO_TEXT = Role(instead="")


def set_aside(aside: Aside) -> Role:
    """For matter that is anchored in a sentence, or stands between paragraphs."""
    return Role("\n", aside)


def parse_xml(data: bytes) -> Element:
    """No entity is expanded and no DTD fetched, so a document can point at nothing else."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    return etree.fromstring(data, parser)


def name_of(element: Element) -> str:
    """Without its namespace. Comments and entities have no name."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def walk(
    element: Element,
    role_of: Callable[[Element], Role],
    aside: Aside | None = None,
    verbatim: bool = False,
) -> Iterator[Piece]:
    if not name_of(element):
        if element.tag is etree.Entity:
            yield Piece(_entity(element), aside)
        return
    role = role_of(element)
    aside, verbatim = aside or role.aside, verbatim or role.verbatim
    if role.instead is not None:
        yield Piece(role.instead, aside)
        return

    def flowed(text: str | None) -> str:
        return (text or "") if verbatim else (text or "").replace("\n", " ")

    yield Piece(role.edge + flowed(element.text), aside)
    for child in element:
        yield from walk(child, role_of, aside, verbatim)
        if child.tail:
            yield Piece(flowed(child.tail), aside)
    if role.edge:
        yield Piece(role.edge, aside)


def _entity(reference: Element) -> str:
    """A standard character, or a short text that the document itself declares."""
    if character := html5.get(f"{reference.name};"):
        return character
    declarations = reference.getroottree().docinfo.internalDTD
    for entity in declarations.iterentities() if declarations is not None else ():
        if entity.name == reference.name and entity.content and len(entity.content) < 200:
            return str(entity.content)
    raise ValueError(f"the entity {reference.text} is too long, or stands for another file")
