"""OpenDocument text, packed or flat, through lxml."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from verifier.documents.formats import office, tree
from verifier.documents.formats.tree import Element, Role, name_of, set_aside
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
_NO_TEXT = "change-info creator date creator-initials title desc binary-data ruby-text number forms"
_INDEXES = (
    "table-of-content alphabetical-index illustration-index table-index object-index user-index"
)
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
    "bibliography": set_aside(Aside.REFERENCES),
    "bibliography-mark": Role(aside=Aside.CITATIONS),
    "placeholder": Role(aside=Aside.PLACEHOLDERS),
}
# Deleted text and citations lie between two empty elements. XML cannot hold these characters.
_OPENS = {"\x02": Aside.DELETED, "\x04": Aside.CITATIONS}
_CLOSES = "\x03"


def pieces(source: SourceFile) -> Iterator[Piece]:
    if source.data.startswith(b"PK"):
        archive = source.archive()
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise source.locked()
        parts = [name for name in ("styles.xml",) if name in archive.namelist()]
        roots = [tree.parse_xml(archive.read(name)) for name in ("content.xml", *parts)]
    else:
        roots = [tree.parse_xml(source.data)]
    role_of, within = _OpenDocumentRoles(roots).of, list[Aside]()
    for piece in tree.walk(roots[0].find("{*}body"), role_of):
        if piece.text in _OPENS:
            within.append(_OPENS[piece.text])
        elif piece.text == _CLOSES:
            del within[-1:]
        else:
            yield Piece(piece.text, within[0]) if within and piece.text else piece
    for page in roots[-1].iter(f"{_STYLE}master-page"):
        for piece in tree.walk(page, role_of, Aside.RUNNING):
            if piece.text not in (*_OPENS, _CLOSES):
                yield piece


class _OpenDocumentRoles:
    def __init__(self, roots: list[Element]) -> None:
        # The content's own styles outrank their namesakes, which are those of the page's header.
        styles = [style for root in roots[::-1] for style in root.iter(f"{_STYLE}style")]
        self._styles = {style.get(f"{_STYLE}name"): style for style in styles}
        self._parents = {k: s.get(f"{_STYLE}parent-style-name") for k, s in self._styles.items()}
        deletions = roots[0].iter(f"{_TEXT}deletion")
        self._deletions = {deletion.getparent().get(f"{_TEXT}id") for deletion in deletions}
        self._styled = cache(self._of_style)

    def of(self, element: Element) -> Role:
        name, field = name_of(element), element.get(f"{_TEXT}name", "")
        if element.get(f"{_TEXT}change-id", "") in self._deletions:
            return Role(instead={"change-start": "\x02", "change-end": _CLOSES}.get(name, ""))
        if name in ("reference-mark-start", "reference-mark-end"):
            is_citation = office.aside_of_field(field) == Aside.CITATIONS
            return Role(instead=("\x04" if name.endswith("start") else _CLOSES) * is_citation)
        # Fields such as <text:date> and <text:title> show in the text, unlike their namesakes.
        if element.tag in (f"{_TEXT}date", f"{_TEXT}title"):
            return tree.INLINE
        if element.get(f"{_TEXT}display") == "none" or element.get(f"{_TEXT}is-hidden") == "true":
            return Role(aside=Aside.HIDDEN)
        if name == "section":
            return Role(aside=office.aside_of_field(field))
        role, styled = (
            _ROLES.get(name, tree.INLINE),
            self._styled(element.get(f"{_TEXT}style-name")),
        )
        if name == "h":
            level = element.get(f"{_TEXT}outline-level")
            role = replace(role, level=int(level) if level in (*"123456789",) else 1)
        if styled == tree.INLINE:
            return role
        is_indented = (
            styled.indented and name == "p" and name_of(element.getparent()) != "list-item"
        )
        aside = role.aside or styled.aside
        return replace(role, aside=aside, indented=is_indented, raised=styled.raised)

    def _of_style(self, style: str | None) -> Role:
        lineage = list(office.lineage(style, self._parents))
        groups = [group for name in lineage for group in self._styles.get(name, ())]

        def setting(key: str) -> str:
            return next(filter(None, (group.get(key) for group in groups)), "")

        named = next(filter(None, map(office.aside_of_style, lineage)), None)
        is_indented = office.points(setting(f"{_FO}margin-left")) >= office.LEAST_INDENT
        return Role(
            aside=Aside.HIDDEN if setting(f"{_TEXT}display") == "none" else named,
            indented=is_indented and office.points(setting(f"{_FO}text-indent")) >= 0,
            raised=setting(f"{_STYLE}text-position").startswith(("super", *"123456789")),
        )
