"""Word documents, Transitional or Strict, through lxml. Tracked changes are read as if accepted."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from verifier.documents.formats import office, tree
from verifier.documents.formats.tree import Element, Role, name_of
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import MAX_MARKUP_BYTES, SourceFile

_ROLES = {
    # "Fallback" repeats a text box for older programs, and "instrText" is a field's formula.
    **dict.fromkeys(("pPr", "rPr", "sdtPr", "Fallback", "instrText", "delInstrText"), tree.NO_TEXT),
    **dict.fromkeys(
        ("oMath", "rt", "positionH", "positionV", "sizeRelH", "sizeRelV", "fldChar"), tree.NO_TEXT
    ),
    **dict.fromkeys(("del", "moveFrom"), Role(aside=Aside.DELETED)),
    **dict.fromkeys(("br", "cr"), tree.LINE_BREAK),
    **dict.fromkeys(("tab", "ptab"), tree.SPACE),
    **dict.fromkeys(("footnoteReference", "endnoteReference"), Role(aside=Aside.NOTES, instead="")),
    "noBreakHyphen": Role(instead="-"),
}
_PARTS = {
    "footnotes": Aside.NOTES,
    "endnotes": Aside.NOTES,
    "comments": Aside.COMMENTS,
    "header": Aside.RUNNING,
    "footer": Aside.RUNNING,
}
_ON = ("true", "1", "on")


def pieces(source: SourceFile) -> Iterator[Piece]:
    archive = source.archive()
    main = next(
        (name for name, kind in _links(archive, "").items() if kind == "officeDocument"), ""
    )
    if not main:
        raise ValueError("it holds no document")
    links = {
        name: kind for name, kind in _links(archive, main).items() if kind in (*_PARTS, "styles")
    }
    size = sum(archive.getinfo(name).file_size for name in (main, *links))
    source.check_unpacked(size, MAX_MARKUP_BYTES)
    root = tree.parse_xml(archive.read(main))
    if name_of(root) != "document":
        raise ValueError(f"it holds a {name_of(root)}")
    sheets = [tree.parse_xml(archive.read(name)) for name in links if links[name] == "styles"]
    styles = _Styles([style for sheet in sheets for style in sheet.iterfind("{*}style")])
    yield from tree.walk(root, _WordRoles(styles).of)
    for name, kind in links.items():
        if aside := _PARTS.get(kind):
            yield from tree.walk(tree.parse_xml(archive.read(name)), _WordRoles(styles).of, aside)


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, str]:
    """The parts of the package that a part refers to, each with its kind."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = tree.parse_xml(archive.read(listing)) if listing in archive.namelist() else ()
    return {
        tree.member(folder, link.get("Target")): link.get("Type").rpartition("/")[2]
        for link in links
        if name_of(link) and link.get("TargetMode") != "External"
    }


class _Styles:
    """A style's id is in the writer's language, and its name in English."""

    def __init__(self, styles: list[Element]) -> None:
        self._styles = {_attribute(style, "styleId") or "": style for style in styles}
        self._parents = {key: _value(style, "basedOn") for key, style in self._styles.items()}
        self.aside, self.setting = cache(self._aside), cache(self._setting)
        self.level = cache(self._level)

    def _lineage(self, style: str | None) -> list[Element]:
        lineage = office.lineage(style, self._parents)
        return [self._styles[each] for each in lineage if each in self._styles]

    def _aside(self, style: str | None) -> Aside | None:
        names = (_value(each, "name") or "" for each in self._lineage(style))
        return next(filter(None, map(office.aside_of_style, names)), None)

    def _level(self, style: str | None) -> int:
        names = (_value(each, "name") or "" for each in self._lineage(style))
        found = (re.fullmatch(r"heading ([1-9])", name.lower()) for name in names)
        return next((int(match[1]) for match in found if match), 0)

    def _setting(self, style: str | None, path: str, attribute: str = "val") -> str | None:
        return next(filter(None, (_value(s, path, attribute) for s in self._lineage(style))), None)


@dataclass
class _Field:
    instruction: str = ""
    aside: Aside | None = None


class _WordRoles:
    """Must see the elements in order, since a field runs from one mark to another."""

    def __init__(self, styles: _Styles) -> None:
        self._styles, self._fields = styles, list[_Field]()
        self._paragraph_style: str | None = None

    def of(self, element: Element) -> Role:
        match name_of(element):
            case "p":
                return self._paragraph(element)
            case "r":
                return self._run(element)
            case "sdt":
                return Role(aside=_aside_of_control(element))
            case "fldSimple":
                return Role(aside=office.aside_of_field(_attribute(element, "instr") or ""))
            case name:
                return _ROLES.get(name, tree.INLINE)

    def _paragraph(self, paragraph: Element) -> Role:
        style = self._paragraph_style = _value(paragraph, "pPr/pStyle")

        def setting(path: str, attribute: str = "val") -> str:
            own = _value(paragraph, f"pPr/{path}", attribute)
            return own or self._styles.setting(style, f"pPr/{path}", attribute) or ""

        left = office.points(setting("ind", "left") or setting("ind", "start"))
        is_indented = left >= office.LEAST_INDENT and not office.points(setting("ind", "hanging"))
        is_item = setting("numPr/numId") not in ("", "0")
        aside = self._styles.aside(style)
        # Word counts the levels of its outline from 0, and gives 9 to the body.
        outline = setting("outlineLvl")
        level = int(outline) + 1 if outline in (*"012345678",) else self._styles.level(style)
        return replace(tree.BLOCK, aside=aside, indented=is_indented and not is_item, level=level)

    def _run(self, run: Element) -> Role:
        # A field may open and close within one run.
        in_field = self._follow_fields(run)
        style = _value(run, "rPr/rStyle")

        def setting(path: str) -> str | None:
            inherited = (self._styles.setting(s, path) for s in (style, self._paragraph_style))
            return _value(run, path) or next(filter(None, inherited), None)

        if setting("rPr/vanish") in _ON:
            return Role(aside=Aside.HIDDEN)
        is_mark = self._styles.aside(style) == Aside.NOTES
        aside = Aside.NOTES if is_mark else in_field
        return Role(aside=aside, raised=setting("rPr/vertAlign") == "superscript")

    def _follow_fields(self, run: Element) -> Aside | None:
        """The kind of field whose result the run's text is."""
        fields, found = self._fields, None
        for child in run:
            name = name_of(child)
            mark = _attribute(child, "fldCharType") if name == "fldChar" else None
            if mark == "begin":
                fields.append(_Field(aside=fields[-1].aside if fields else None))
            elif fields and name == "instrText":
                fields[-1].instruction = (fields[-1].instruction + (child.text or ""))[:200]
            elif fields and mark == "separate":
                fields[-1].aside = fields[-1].aside or office.aside_of_field(fields[-1].instruction)
            elif fields and mark == "end":
                fields.pop()
            elif fields:
                found = found or fields[-1].aside
        return found


def _aside_of_control(control: Element) -> Aside | None:
    """A content control holds a template's prompt, a cover page, or a citation manager's work."""
    if _value(control, "sdtPr/showingPlcHdr") in _ON:
        return Aside.PLACEHOLDERS
    marks = [name for name in ("bibliography", "citation") if _value(control, f"sdtPr/{name}")]
    marks += [
        _value(control, f"sdtPr/{path}") or "" for path in ("tag", "docPartObj/docPartGallery")
    ]
    return next(filter(None, map(office.aside_of_field, marks)), None)


def _value(element: Element, path: str, attribute: str = "val") -> str | None:
    """A setting that is present without a value is switched on."""
    for name in path.split("/"):
        element = next(element.iterchildren(f"{{*}}{name}"), None)
        if element is None:
            return None
    return _attribute(element, attribute) or ("true" if attribute == "val" else None)


def _attribute(element: Element, name: str) -> str | None:
    """In its element's namespace, which is another in Strict documents."""
    value: str | None = element.get(element.tag.removesuffix(name_of(element)) + name)
    return value
