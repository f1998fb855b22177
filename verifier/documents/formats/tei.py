"""TEI editions, through lxml: the author's words in the body, in the editor's reading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count

from verifier.documents.annotated import XML_NOTATIONS, annotated
from verifier.documents.formats import tree, web
from verifier.documents.formats.tree import Element, Role, name_of, set_aside
from verifier.documents.prose import Aside, Piece, UnsupportedError
from verifier.documents.source import SourceFile

_BLOCKS = "p ab div div1 div2 div3 lg sp u item cell row opener closer salute signed dateline"
_DIVISIONS = ("div", "div1", "div2", "div3")
_EDITORIAL = (
    "teiHeader front back facsimile standOff sourceDoc figDesc speaker castList desc metamark "
    "witDetail wit listWit argument byline docAuthor docDate"
)
_ANNOTATION = "ana fs interp interpGrp span spanGrp linkGrp index certainty incident kinesic vocal"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), tree.BLOCK),
    **dict.fromkeys(_EDITORIAL.split(), set_aside(Aside.EDITORIAL)),
    **dict.fromkeys(_ANNOTATION.split(), set_aside(Aside.ANNOTATION)),
    **dict.fromkeys(("head", "trailer"), Role("\n\n", Aside.HEADINGS)),
    # <q> and <said> hold the speech of characters, and stay.
    **dict.fromkeys(("quote", "cit"), Role(" ", Aside.QUOTATIONS)),
    **dict.fromkeys(("listBibl", "biblStruct"), Role("\n\n", Aside.REFERENCES)),
    **dict.fromkeys(("del", "surplus"), Role(aside=Aside.DELETED)),
    **dict.fromkeys(("gap", "space"), tree.SPACE),
    "l": tree.LINE,
    "stage": Role(" ", Aside.STAGE),
    "bibl": Role(aside=Aside.CITATIONS),
    "figure": Role(" ", Aside.CAPTIONS),
    "note": set_aside(Aside.NOTES),
    "fw": set_aside(Aside.RUNNING),
    "epigraph": Role("\n\n", Aside.QUOTATIONS),
    "rt": tree.NO_TEXT,
}
# Of several readings: the corrected, the expanded, the author's own spelling, the editor's choice.
_PREFERRED = ("corr", "expan", "orig", "lem")
_NO_READINGS = ("", "note", "wit", "witDetail")
# Stands where no space may be, until the white space around it has been removed.
_JOIN = "\uffff"
_CLOSING = re.compile(r"[.,;:!?…)\]}”’»%]+|n['’]t|['’](?:s|d|m|ll|re|ve)", re.IGNORECASE)
_OPENING = re.compile(r"[(\[{“‘«¿¡„]+|(?:[cdjlmnst]|qu|un|\w*ll)['’]", re.IGNORECASE)


def pieces(source: SourceFile) -> Iterator[Piece]:
    root = tree.parse_xml(source.data)
    name = name_of(root)
    if name == "html":
        return web.page_pieces(root)
    if name in XML_NOTATIONS:
        raise annotated(source.name, XML_NOTATIONS[name])
    if name not in ("TEI", "TEI.2", "teiCorpus", "text"):
        raise UnsupportedError(
            f"{source.name} is XML, but not TEI: its root is <{name}>. Save it as text."
        )
    if root.find(".//{*}text//{http://www.w3.org/2001/XInclude}include") is not None:
        raise UnsupportedError(f"{source.name} has its text in other files. Give those instead.")
    _space_tokens(root)
    chosen = lru_cache(8)(_chosen)

    def role_of(element: Element) -> Role:
        parent = element.getparent()
        is_reading = parent is not None and name_of(parent) in ("choice", "app", "rdgGrp")
        if is_reading and name_of(element) not in _NO_READINGS and element is not chosen(parent):
            return set_aside(Aside.EDITORIAL)
        return _role(element)

    return _joined(list(tree.walk(root, role_of)))


def _role(element: Element) -> Role:
    name = name_of(element)
    if name in ("lb", "pb", "cb"):
        if element.get("break") == "no":
            return Role(instead=_JOIN)
        return tree.SPACE if name_of(element.getparent()) == "l" else tree.LINE_BREAK
    # Within a sentence it is a title that the author names.
    if name == "bibl" and name_of(element.getparent()).startswith(("div", "body")):
        return Role("\n\n", Aside.REFERENCES)
    role = _ROLES.get(name, tree.INLINE)
    if name == "head" and name_of(element.getparent()) in _DIVISIONS:
        return replace(role, level=_depth(element))
    if name in _DIVISIONS and element.get("n") and element.find("{*}head") is None:
        title = f"{element.get('type', '').capitalize()} {element.get('n')}"
        return replace(role, level=_depth(element) + 1, title=title)
    return role


def _depth(element: Element) -> int:
    return sum(name_of(each) in _DIVISIONS for each in element.iterancestors())


def _chosen(choice: Element) -> Element:
    readings = [child for child in choice if name_of(child) not in _NO_READINGS]
    preferred = (r for r in readings if name_of(r) in _PREFERRED or r.find("{*}lem") is not None)
    return next(preferred, readings[0])


def _space_tokens(root: Element) -> None:
    """Where each word and mark is an element, the space between them is only the file's layout."""
    tokens = [t for t in root.iter("{*}w", "{*}pc") if name_of(t.getparent()) != "w"]
    # A few may be marked in running text, whose spaces are real.
    if sum(bool((token.tail or "").strip()) for token in tokens) > len(tokens) / 10:
        return
    is_stated = any(token.get("join") for token in tokens)
    is_spaced = sum(bool(token.tail) for token in tokens) > len(tokens) / 2
    quotes, block = count(), None
    for token in tokens:
        form = next(token.iterchildren("{*}form"), token)
        word, join = "".join(form.itertext()).strip(), token.get("join", "")
        if (holder := next(token.iterancestors("{*}p", "{*}sp"), None)) is not block:
            quotes, block = count(), holder
        if word == '"' and not is_stated:
            join = "left" if next(quotes) % 2 else "right"
        is_left = join in ("left", "both") or (not join and _CLOSING.fullmatch(word))
        is_right = join in ("right", "both") or (not is_stated and _OPENING.fullmatch(word))
        gap = "" if is_spaced or word >= "\u3000" else " "
        token.text, token.tail = (token.text or ""), gap + (token.tail or "")
        # XML cannot hold the mark of a join, so an element stands for it.
        if is_left:
            token.insert(0, _break(token, token.text))
            token.text = ""
        if is_right:
            token.append(_break(token, ""))


def _break(token: Element, tail: str) -> Element:
    element = token.makeelement("lb", {"break": "no"})
    element.tail = tail
    return element


def _joined(found: list[Piece]) -> Iterator[Piece]:
    for place in (place for place, piece in enumerate(found) if piece.text == _JOIN):
        found[place] = Piece("", found[place].aside)
        for step, strip in ((-1, str.rstrip), (1, str.lstrip)):
            near = place + step
            while 0 <= near < len(found) and abs(near - place) < 60:
                text, aside = found[near]
                if aside == found[place].aside and text not in ("", _JOIN):
                    found[near] = Piece(strip(text, " \t"), aside)
                    if found[near].text:
                        break
                near += step
    return iter(found)
