"""Web pages, through lxml."""

import re
from collections.abc import Iterator

import webencodings
from lxml import etree

from verifier.documents.formats import tree
from verifier.documents.formats.tree import Element, Role, set_aside
from verifier.documents.plain import decode
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_CHARSET = re.compile(rb"<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*[\"']?([\w-]+)", re.I)
_BLOCKS = (
    "p div h1 h2 h3 h4 h5 h6 li dd dt td th tr caption figcaption section article main header "
    "footer address center hr summary"
)
_NO_TEXT = "head title script style template noscript svg math object iframe rt rp"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), tree.BLOCK),
    **dict.fromkeys(_NO_TEXT.split(), tree.NO_TEXT),
    **dict.fromkeys(("del", "s", "strike"), Role(aside=Aside.DELETED)),
    **dict.fromkeys(
        ("nav", "aside", "footer", "button", "select", "label", "dialog"),
        set_aside(Aside.NAVIGATION),
    ),
    "br": tree.LINE_BREAK,
    "pre": Role("\n\n", verbatim=True),
    "blockquote": Role("\n\n", Aside.QUOTATIONS),
}
# By class, id or role, as word processors, mail programs and publishers write them.
_MARKED = {
    Aside.NAVIGATION: "navigation banner contentinfo complementary navbar sidebar breadcrumb "
    "breadcrumbs cookie-banner mw-editsection",
    Aside.COMMENTS: "comments msocomanchor msocommenttext msocommentreference",
    Aside.NOTES: "footnote footnotes footnote-ref fnanchor sdfootnoteanc sdendnoteanc sdfootnote "
    "sdendnote doc-noteref doc-endnotes msofootnotetext msofootnotereference",
    Aside.RUNNING: "pagenum pageno doc-pagebreak",
    Aside.CONTENTS: "toc doc-toc doc-bibliography",
    Aside.GUTENBERG: "pg-boilerplate",
    Aside.REPLIES: "gmail_quote yahoo_quoted moz-cite-prefix",
    Aside.SIGNATURE: "gmail_signature moz-signature",
}
_MARKS = {mark: aside for aside, marks in _MARKED.items() for mark in marks.split()}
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
    if root is None:
        return
    main = root.find(".//main")
    around = set() if main is None else set(main.iterancestors())

    def role_of(element: Element) -> Role:
        role = _role(element)
        if element is main or element in around:
            return tree.BLOCK
        if element.getparent() in around and role.instead is None:
            return set_aside(role.aside or Aside.NAVIGATION)
        return role

    yield from tree.walk(root, role_of)


def _role(element: Element) -> Role:
    role = _ROLES.get(element.tag, tree.INLINE)
    if role.instead is not None or element.tag in ("html", "body"):
        return role
    if "hidden" in element.attrib or _HIDDEN.search(element.get("style", "")):
        return Role(role.edge, Aside.HIDDEN)
    marks = " ".join(element.get(key, "") for key in ("class", "id", "role"))
    for mark in marks.lower().split():
        if aside := _MARKS.get(mark.rstrip("0123456789")):
            return Role(role.edge, aside)
    if element.get("type") == "cite":
        return Role(role.edge, Aside.REPLIES)
    # LibreOffice's page header and footer.
    if element.tag == "div" and element.get("title") in ("header", "footer"):
        return set_aside(Aside.RUNNING)
    if element.tag == "header" and next(element.iterancestors("article", "main"), None) is None:
        return set_aside(Aside.NAVIGATION)
    if element.tag == "pre" and element.find("code") is not None:
        return Role(role.edge, Aside.CODE, verbatim=True)
    return role
