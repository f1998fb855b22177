"""TEI editions, through lxml: the body of the text, as its editor would have it read."""

from collections.abc import Iterator

from verifier.documents.formats import tree, web
from verifier.documents.formats.tree import Element, Role, name_of, set_aside
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile

_BLOCKS = "p ab div lg head sp stage item cell row opener closer salute signed dateline trailer"
_EDITORIAL = "teiHeader front back facsimile standOff sourceDoc figDesc speaker castList desc"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), tree.BLOCK),
    **dict.fromkeys(_EDITORIAL.split(), set_aside(Aside.EDITORIAL)),
    "l": Role("\n"),
    "note": set_aside(Aside.NOTES),
    "del": Role(aside=Aside.DELETED),
    "fw": set_aside(Aside.RUNNING),
    "epigraph": set_aside(Aside.QUOTATIONS),
    "gap": tree.SPACE,
    "space": tree.SPACE,
}
# Of several readings: the corrected, the expanded, the author's own spelling, the editor's choice.
_PREFERRED = ("corr", "expan", "orig", "lem")
# Stands where a line breaks within a word, until the white space around it has been removed.
_JOIN = "\uffff"


def pieces(source: SourceFile) -> Iterator[Piece]:
    root = tree.parse_xml(source.data)
    if name_of(root) == "html":
        return web.pieces(source)
    if name_of(root) not in ("TEI", "TEI.2", "teiCorpus", "text"):
        raise UnsupportedError(
            f"{source.name} is XML, but not TEI: its root is <{name_of(root)}>. Save it as text."
        )
    return _joined(list(tree.walk(root, _role)))


def _role(element: Element) -> Role:
    name, parent = name_of(element), element.getparent()
    if name in ("lb", "pb", "cb"):
        return Role(instead=_JOIN) if element.get("break") == "no" else tree.LINE_BREAK
    if parent is not None and name_of(parent) in ("choice", "app"):
        readings = [child for child in parent if name_of(child)]
        if element is not next((r for r in readings if name_of(r) in _PREFERRED), readings[0]):
            return Role(aside=Aside.EDITORIAL)
    return _ROLES.get(name, tree.INLINE)


def _joined(found: list[Piece]) -> Iterator[Piece]:
    for place in (place for place, piece in enumerate(found) if piece.text == _JOIN):
        found[place] = Piece("")
        for step, strip in ((-1, str.rstrip), (1, str.lstrip)):
            near = place + step
            while 0 <= near < len(found) and abs(near - place) < 20 and found[near].text != _JOIN:
                text, aside = found[near]
                if aside is None:
                    found[near] = Piece(strip(text))
                    if text.strip():
                        break
                near += step
    return iter(found)
