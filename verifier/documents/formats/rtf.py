"""RTF, through striprtf, which by itself keeps deleted text and drops notes without a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from striprtf.striprtf import remove_pict_groups, rtf_to_text

from verifier.documents.formats import office
from verifier.documents.prose import INDENT, Aside, Piece, raised
from verifier.documents.source import SourceFile

_TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.DOTALL)
_GROUPS = {
    "footnote": Aside.NOTES,
    "annotation": Aside.COMMENTS,
    **{part + pages: Aside.RUNNING for part in ("header", "footer") for pages in ("", *"lrf")},
}
_SWITCHES = {"deleted": Aside.DELETED, "v": Aside.HIDDEN}
# The library would add each link's address to its text, pass over text boxes, and put bars
# between the cells of a table.
_REWRITTEN = {
    **dict.fromkeys(("field", "shp", "shpgrp", "shpinst"), "{}"),
    **dict.fromkeys(("cell", "nestcell", "shptxt"), r"\par "),
    "par": r"\par\par ",
}
_CHARACTER_SETS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_STYLE = re.compile(r"\{\\s(\d+)\b([^{};]{0,2000}) ?;")
_BASE = re.compile(r"\\sbasedon(\d+)")
_CONTROL = re.compile(r"\\\*|\\[a-z]+-?\d* ?|[{}]")
# The second byte of a Japanese or Chinese character is often written as the ASCII that it equals.
_BYTES = re.compile(r"(\\'[89a-fA-F]\w|[\x80-\xff])(\\[\\{}]|[@-\[\]-z|~])?|\\.", re.DOTALL)
# Passes through the library as text, followed by a character that numbers the state of the rest.
_MARK, _FIRST_STATE = "\x01", 0x100


@dataclass(frozen=True)
class _State:
    """What holds until the end of a group. `field` is the kind of the result that is to come."""

    group: Aside | None = None
    switch: Aside | None = None
    style: Aside | None = None
    field: Aside | None = None
    is_raised: bool = False
    is_indented: bool = False
    is_item: bool = False


def pieces(source: SourceFile) -> Iterator[Piece]:
    if not source.data.lstrip().startswith(b"{\\rtf"):
        raise ValueError("it does not begin with {\\rtf")
    rtf = _escaped(source.data).replace(_MARK, "")
    declared = re.search(r"\\(mac|pca?)\b", rtf[:100])
    marked, states = _marked(rtf)
    text = rtf_to_text(marked, _CHARACTER_SETS[declared[1]] if declared else "cp1252")  # type: ignore[no-untyped-call]
    # Characters beyond the first 65,536 come as two halves.
    first, *others = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split(_MARK)
    yield Piece(first)
    for part in others:
        state, text = states[ord(part[0]) - _FIRST_STATE], part[1:]
        if state.group in _GROUPS.values():
            text = f"\n{text}\n"
        elif state.is_indented and not state.is_item:
            text = re.sub(r"(?m)^(?=.)", INDENT, text)
        aside = state.group or state.switch or state.style
        yield Piece(raised(text) if state.is_raised else text, aside)


def _escaped(data: bytes) -> str:
    """RTF is ASCII, but some programs leave other characters raw, in UTF-8 or in its code page."""
    rtf: str = remove_pict_groups(data.decode("latin-1"))  # type: ignore[no-untyped-call]
    try:
        rtf, is_unicode = rtf.encode("latin-1").decode(), True
    except UnicodeDecodeError:
        is_unicode = False

    def escape(found: re.Match[str]) -> str:
        first, second = found.groups()
        if not first or (is_unicode and len(first) == 1):
            return found[0]
        lead = first if len(first) > 1 else f"\\'{ord(first):02x}"
        return f"{lead}\\'{ord(second[-1]):02x}" if second else lead

    return _BYTES.sub(escape, rtf)


def _styles(rtf: str) -> dict[str, Aside | None]:
    """The kind of text that each paragraph style is for, by the style's number."""
    start = rtf.find("\\stylesheet")
    found = dict(_STYLE.findall(rtf, start, start + 200_000)[::-1]) if start >= 0 else {}
    parents = {key: base[1] for key, entry in found.items() if (base := _BASE.search(entry))}
    own = {
        key: office.aside_of_style(_CONTROL.sub("", each).strip()) for key, each in found.items()
    }
    return {
        key: next(filter(None, map(own.get, office.lineage(key, parents))), None) for key in own
    }


def _marked(rtf: str) -> tuple[str, list[_State]]:
    """With a mark wherever the state changes, and with asides made visible."""
    groups, numbers, styles = [_State()], dict[_State, int](), _styles(rtf)

    def mark(token: re.Match[str]) -> str:
        before, written, word = groups[-1], token[0], token[1]
        if written == "{":
            groups.append(before)
        elif written == "}" and len(groups) > 1:
            groups.pop()
        elif word == "fldinst" and len(groups) > 1:
            instruction = _CONTROL.sub("", rtf[token.end() : token.end() + 600].partition("}")[0])
            groups[-2] = replace(groups[-2], field=office.aside_of_field(instruction))
        elif word:
            groups[-1] = _after(before, word, token[2], styles)
            written = "{}" if word in _GROUPS else _REWRITTEN.get(word, written)
        if groups[-1] == before:
            return written
        number = numbers.setdefault(groups[-1], len(numbers))
        return f"{written}{_MARK}{chr(_FIRST_STATE + number)}"

    marked = _TOKEN.sub(mark, rtf)
    if len(groups) > 1:
        raise ValueError("it ends too soon")
    return marked, list(numbers)


def _after(state: _State, word: str, value: str | None, styles: dict[str, Aside | None]) -> _State:
    if word in _GROUPS:
        return _State(_GROUPS[word])
    if state.group:
        return state
    match word:
        case "deleted" | "v" if value != "0":
            return replace(state, switch=_SWITCHES[word])
        case "deleted" | "v" if state.switch == _SWITCHES[word]:
            return replace(state, switch=None)
        case "plain":
            return replace(state, switch=None, is_raised=False)
        case "super" | "nosupersub":
            return replace(state, is_raised=word == "super")
        case "pard":
            return replace(state, style=None, is_indented=False, is_item=False)
        case "s":
            return replace(state, style=styles.get(value or ""))
        case "li":
            return replace(state, is_indented=office.points(value or "") >= office.LEAST_INDENT)
        case "fi":
            return replace(state, is_item=(value or "").startswith("-"))
        case "fldrslt":
            return replace(state, group=state.field)
    return state
