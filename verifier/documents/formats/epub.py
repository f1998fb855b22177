"""EPUB: the chapters in their reading order, each as a web page."""

import posixpath
import zipfile
from collections.abc import Iterator

from lxml import etree

from verifier.documents.formats import tree, web
from verifier.documents.formats.tree import Element
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import MAX_MARKUP_BYTES, SourceFile

_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
_PAGES = (".xhtml", ".html", ".htm")


def pieces(source: SourceFile) -> Iterator[Piece]:
    archive = source.archive()
    names = set(archive.namelist())
    if _CONTAINER in names:
        chapters = _spine(source, archive)
    else:
        chapters = dict.fromkeys(name for name in archive.namelist() if name.endswith(_PAGES))
    if not chapters:
        raise ValueError("it has no chapters")
    if missing := sorted(chapters.keys() - names):
        raise ValueError(f"it lacks {missing[0]}")
    source.check_unpacked(sum(archive.getinfo(n).file_size for n in chapters), MAX_MARKUP_BYTES)
    # Fonts are often encrypted in books that are free to read.
    if _ENCRYPTION in names:
        encrypted = tree.parse_xml(archive.read(_ENCRYPTION)).iter("{*}CipherReference")
        if any(tree.member("", each.get("URI", "")) in chapters for each in encrypted):
            raise UnsupportedError(f"{source.name} is locked by DRM. Find a copy without it.")
    for name, aside in chapters.items():
        for piece in _chapter(SourceFile(source.name, archive.read(name))):
            yield Piece(piece.text, aside) if aside else piece
        yield Piece("\n\n")


def _chapter(source: SourceFile) -> Iterator[Piece]:
    """As XML if it is, since in HTML an empty <title/> would swallow the page."""
    try:
        return web.page_pieces(tree.parse_xml(source.data))
    except etree.XMLSyntaxError:
        return web.pieces(source)


def _spine(source: SourceFile, archive: zipfile.ZipFile) -> dict[str, Aside | None]:
    """Each file in reading order, with its kind if the package says that it is no chapter."""
    path = tree.parse_xml(archive.read(_CONTAINER)).find(".//{*}rootfile").get("full-path")
    source.check_unpacked(archive.getinfo(path).file_size, MAX_MARKUP_BYTES)
    package, folder = tree.parse_xml(archive.read(path)), posixpath.dirname(path)
    items = {item.get("id"): item for item in package.iterfind("{*}manifest/{*}item")}
    guide = _guide(package, folder)
    chapters: dict[str, Aside | None] = {}
    for reference in package.iterfind("{*}spine/{*}itemref"):
        item = items[reference.get("idref")]
        name = tree.member(folder, item.get("href"))
        if "nav" in item.get("properties", "").split():
            chapters[name] = Aside.CONTENTS
        elif not item.get("media-type", "").startswith("image/"):
            is_extra = reference.get("linear") == "no"
            chapters[name] = guide.get(name) or (Aside.EDITORIAL if is_extra else None)
    return chapters


def _guide(package: Element, folder: str) -> dict[str, Aside | None]:
    """EPUB 2 names the title page and the like here. Only whole files count."""
    return {
        tree.member(folder, each.get("href")): web.BOOK_PARTS.get(each.get("type"))
        for each in package.iterfind("{*}guide/{*}reference")
        if "#" not in each.get("href", "#")
    }
