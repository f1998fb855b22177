"""Web pages, through lxml."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import webencodings
from lxml import etree

from verifier.documents.formats import office, tree
from verifier.documents.formats.tree import Element, Role, name_of, set_aside
from verifier.documents.plain import decode
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_CHARSET = re.compile(rb"<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*[\"']?([\w-]+)", re.I)
_BLOCKS = "p div li dd dt td th tr section article main header footer address center hr summary"
_NO_TEXT = "head title script style template noscript svg math object iframe rt rp"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), tree.BLOCK),
    **{f"h{level}": replace(tree.BLOCK, level=level) for level in range(1, 7)},
    **dict.fromkeys(_NO_TEXT.split(), tree.NO_TEXT),
    **dict.fromkeys(("del", "s", "strike"), Role(aside=Aside.DELETED)),
    **dict.fromkeys(
        ("nav", "aside", "footer", "button", "select", "label", "dialog"),
        set_aside(Aside.NAVIGATION),
    ),
    **dict.fromkeys(("caption", "figcaption"), Role("\n\n", Aside.CAPTIONS)),
    "sup": Role(raised=True),
    "br": tree.LINE_BREAK,
    "pre": Role("\n\n", verbatim=True),
    "blockquote": Role("\n\n", Aside.QUOTATIONS),
}
# By class, id or role, as word processors, mail programs and publishers write them.
_MARKED = {
    Aside.NAVIGATION: "navigation banner contentinfo complementary navbar sidebar breadcrumb "
    "breadcrumbs cookie-banner mw-editsection",
    Aside.COMMENTS: "comments comments-area comment-list commentlist comment-respond "
    "comments-section disqus_thread msocomanchor msocommenttext msocommentreference",
    Aside.NOTES: "footnote footnotes footnote-ref fnanchor sdfootnoteanc sdendnoteanc sdfootnote "
    "sdendnote doc-noteref doc-footnote doc-endnotes msofootnotetext msofootnotereference "
    "msoendnotetext msoendnotereference",
    Aside.RUNNING: "pagenum pageno doc-pagebreak",
    Aside.CONTENTS: "toc doc-toc msotoc",
    Aside.REFERENCES: "doc-bibliography csl-bib-body csl-entry reflist msobibliography",
    Aside.CAPTIONS: "caption wp-caption-text msocaption",
    Aside.QUOTATIONS: "msoquote msointensequote doc-epigraph",
    Aside.TITLE: "title-block-header",
    Aside.GUTENBERG: "pg-boilerplate",
    Aside.REPLIES: "gmail_quote yahoo_quoted moz-cite-prefix",
    Aside.SIGNATURE: "gmail_signature moz-signature",
}
_MARKS = {mark: aside for aside, marks in _MARKED.items() for mark in marks.split()}
# As EPUB names them. A preface or an afterword may be the author's, or an editor's.
_BOOK_PARTS = {
    Aside.TITLE: "cover titlepage title-page halftitlepage",
    Aside.EDITORIAL: "frontmatter backmatter copyright-page imprint colophon dedication foreword "
    "acknowledgements acknowledgments contributors glossary other-credits",
    Aside.CONTENTS: "toc landmarks page-list index loi lot",
    Aside.REFERENCES: "bibliography",
    Aside.NOTES: "noteref footnote footnotes endnote endnotes rearnote rearnotes notes",
    Aside.RUNNING: "pagebreak",
    Aside.QUOTATIONS: "epigraph",
}
BOOK_PARTS = {part: aside for aside, parts in _BOOK_PARTS.items() for part in parts.split()}
_MARGIN = re.compile(r"(?:margin|padding)-left\s*:([^;]{1,20})")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")


def pieces(source: SourceFile) -> Iterator[Piece]:
    declared = _CHARSET.search(source.data, 0, 4096)
    encoding = webencodings.lookup(declared[1].decode()) if declared else None
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if encoding and not encoding.name.startswith("utf-16"):
        return markup_pieces(decode(source.data, encoding.codec_info.name))
    return markup_pieces(source.text())


def markup_pieces(markup: str) -> Iterator[Piece]:
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, huge_tree=True)
    root = etree.fromstring(markup.encode(errors="replace"), parser)
    # The parser mends what it can, and gives up without a word on what it cannot.
    for fault in parser.error_log.filter_from_fatals():
        raise ValueError(fault.message)
    if root is not None:
        yield from page_pieces(root)


def page_pieces(root: Element) -> Iterator[Piece]:
    """A page that has been parsed, as HTML or as XML."""
    mains = (main for main in root.iter("{*}main") if not any(map(_is_hidden, _lineage(main))))
    main = next(mains, None)
    around = set() if main is None else set(main.iterancestors())
    wrappers = _wrappers(root) if main is None else set()

    def role_of(element: Element) -> Role:
        role = _role(element)
        if element is main or element in around:
            return tree.BLOCK
        if element in wrappers and role.aside == Aside.NAVIGATION:
            return tree.BLOCK
        if element.getparent() in around and role.instead is None:
            return set_aside(role.aside or Aside.NAVIGATION)
        return role

    return tree.walk(root, role_of)


def _wrappers(root: Element) -> set[Element]:
    """What holds most of the prose. A class such as "sidebar" there names the page's layout."""
    articles = list(root.iter("{*}article"))
    sizes = Counter[Element]()
    for holder in articles or root.iter("{*}p"):
        size = len("".join(holder.itertext()))
        sizes.update(dict.fromkeys(holder.iterancestors(), size))
    return {
        each for each, size in sizes.items() if size > sizes[root] / 2 and name_of(each) == "div"
    }


def _lineage(element: Element) -> list[Element]:
    return [element, *element.iterancestors()]


def _is_hidden(element: Element) -> bool:
    is_hidden = "hidden" in element.attrib or _HIDDEN.search(element.get("style", ""))
    # Scripts uncover a page that is hidden as a whole.
    return bool(is_hidden) and name_of(element) not in ("html", "body")


def _role(element: Element) -> Role:
    name = name_of(element)
    role = _ROLES.get(name, tree.INLINE)
    if role.instead is not None:
        return role
    parts = element.get("epub:type") or element.get("{http://www.idpf.org/2007/ops}type") or ""
    if aside := next(filter(None, map(BOOK_PARTS.get, parts.split())), None):
        return replace(role, aside=aside)
    if name in ("html", "body"):
        return role
    if _is_hidden(element):
        return replace(role, aside=Aside.HIDDEN)
    marks = " ".join(element.get(key, "") for key in ("class", "id", "role"))
    for mark in marks.lower().split():
        if aside := _MARKS.get(mark.rstrip("0123456789")):
            return replace(role, aside=aside)
    if element.get("type") == "cite":
        return replace(role, aside=Aside.REPLIES)
    if "data-cites" in element.attrib:
        return replace(role, aside=Aside.CITATIONS)
    # LibreOffice's page header and footer.
    if name == "div" and element.get("title") in ("header", "footer"):
        return set_aside(Aside.RUNNING)
    holders = element.iterancestors("{*}article", "{*}main")
    if name == "header" and next(holders, None) is None:
        return set_aside(Aside.NAVIGATION)
    if name == "pre" and element.find("{*}code") is not None:
        return replace(role, aside=Aside.CODE)
    if name == "p" and (margin := _MARGIN.search(element.get("style", ""))):
        is_item = name_of(element.getparent()) == "li"
        return replace(
            role, indented=office.points(margin[1]) >= office.LEAST_INDENT and not is_item
        )
    return role
