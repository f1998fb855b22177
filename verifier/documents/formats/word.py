"""Word documents, through python-docx. Tracked changes are read as if accepted."""

import io
from collections.abc import Iterator

import docx
from docx.oxml.ns import qn

from verifier.documents.formats import tree
from verifier.documents.formats.tree import Element, Role, name_of
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_ROLES = {
    # "Fallback" repeats a text box for older programs, and "instrText" is a field's formula.
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "Fallback", "instrText", "delInstrText"), tree.NO_TEXT),
    **dict.fromkeys(
        ("oMath", "rt", "positionH", "positionV", "sizeRelH", "sizeRelV"), tree.NO_TEXT
    ),
    **dict.fromkeys(("del", "moveFrom"), Role(aside=Aside.DELETED)),
    **dict.fromkeys(("br", "cr"), tree.LINE_BREAK),
    **dict.fromkeys(("tab", "ptab"), tree.SPACE),
    "noBreakHyphen": Role(instead="-"),
    "p": tree.BLOCK,
}
_PARTS = {
    "footnotes": Aside.NOTES,
    "endnotes": Aside.NOTES,
    "comments": Aside.COMMENTS,
    "header": Aside.RUNNING,
    "footer": Aside.RUNNING,
}
_STYLES = {
    **dict.fromkeys(("quote", "intense quote", "quotations", "block text"), Aside.QUOTATIONS),
    **dict.fromkeys(("block quotation",), Aside.QUOTATIONS),
    **dict.fromkeys(("toc", "toc heading", "contents", "bibliography"), Aside.CONTENTS),
}


def pieces(source: SourceFile) -> Iterator[Piece]:
    source.archive()
    document = docx.Document(io.BytesIO(source.data))
    # A style's id is in the writer's language, and its name in English.
    styles = {
        s.style_id: _STYLES.get((s.name or "").lower().rstrip(" 0123456789"))
        for s in document.styles
    }

    def role_of(element: Element) -> Role:
        name = name_of(element)
        if name == "p" and (aside := styles.get(_setting(element, "pPr", "pStyle") or "")):
            return Role("\n\n", aside)
        if name == "r" and _setting(element, "rPr", "vanish") in ("true", "1", "on"):
            return Role(aside=Aside.HIDDEN)
        return _ROLES.get(name, tree.INLINE)

    # As plain XML: the library's own elements leave tracked insertions out of their text.
    yield from tree.walk(tree.parse_xml(document.part.blob), role_of)
    for link in document.part.rels.values():
        if (aside := _PARTS.get(link.reltype.rpartition("/")[2])) and not link.is_external:
            yield from tree.walk(tree.parse_xml(link.target_part.blob), role_of, aside)


def _setting(element: Element, group: str, name: str) -> str | None:
    found = element.find(f"{qn(f'w:{group}')}/{qn(f'w:{name}')}")
    return None if found is None else str(found.get(qn("w:val"), "true"))
