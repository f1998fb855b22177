"""OpenDocument text, packed or flat, through lxml."""

from collections.abc import Iterator

from verifier.documents.formats import tree
from verifier.documents.formats.tree import Element, Role, name_of, set_aside
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_NO_TEXT = "change-info creator date creator-initials title desc binary-data ruby-text number forms"
_INDEXES = "table-of-content bibliography alphabetical-index illustration-index table-index"
_ROLES = {
    **dict.fromkeys(_NO_TEXT.split(), tree.NO_TEXT),
    **dict.fromkeys(_INDEXES.split(), set_aside(Aside.CONTENTS)),
    "p": tree.BLOCK,
    "h": tree.BLOCK,
    "s": tree.SPACE,
    "tab": tree.SPACE,
    "line-break": tree.LINE_BREAK,
    "note": set_aside(Aside.NOTES),
    "note-citation": tree.NO_TEXT,
    "annotation": set_aside(Aside.COMMENTS),
    "tracked-changes": set_aside(Aside.DELETED),
}
# Deleted text may stay in place between two empty elements. XML cannot hold these characters.
_DELETION_MARKS = {"change-start": "\x02", "change-end": "\x03"}


def pieces(source: SourceFile) -> Iterator[Piece]:
    if source.data.startswith(b"PK"):
        archive = source.archive()
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise source.locked()
        parts = [name for name in ("styles.xml",) if name in archive.namelist()]
        roots = [tree.parse_xml(archive.read(name)) for name in ("content.xml", *parts)]
    else:
        roots = [tree.parse_xml(source.data)]
    asides = {"Quotations": Aside.QUOTATIONS}
    for style in roots[0].iter(f"{_STYLE}style"):
        if any(properties.get(f"{_TEXT}display") == "none" for properties in style):
            asides[style.get(f"{_STYLE}name")] = Aside.HIDDEN
        elif style.get(f"{_STYLE}parent-style-name") == "Quotations":
            asides[style.get(f"{_STYLE}name")] = Aside.QUOTATIONS

    deletions = {
        deletion.getparent().get(f"{_TEXT}id") for deletion in roots[0].iter(f"{_TEXT}deletion")
    }

    def role_of(element: Element) -> Role:
        if element.get(f"{_TEXT}change-id") in deletions:
            return Role(instead=_DELETION_MARKS.get(name_of(element), ""))
        # Fields such as <text:date> and <text:title> show in the text, unlike their namesakes.
        if element.tag in (f"{_TEXT}date", f"{_TEXT}title"):
            return tree.INLINE
        role = _ROLES.get(name_of(element), tree.INLINE)
        aside = asides.get(element.get(f"{_TEXT}style-name"))
        return Role(role.edge, aside) if aside else role

    deleting = False
    for piece in tree.walk(roots[0].find("{*}body"), role_of):
        if piece.text in _DELETION_MARKS.values():
            deleting = piece.text == _DELETION_MARKS["change-start"]
        else:
            yield Piece(piece.text, Aside.DELETED) if deleting else piece
    for page in roots[-1].iter(f"{_STYLE}master-page"):
        yield from tree.walk(page, role_of, Aside.RUNNING)
