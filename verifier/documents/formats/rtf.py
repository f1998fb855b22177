"""RTF, through striprtf, which by itself keeps deleted text and drops notes without a word."""

import re
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.DOTALL)
_GROUPS = {
    "footnote": Aside.NOTES,
    "annotation": Aside.COMMENTS,
    **{part + pages: Aside.RUNNING for part in ("header", "footer") for pages in ("", *"lrf")},
}
_SWITCHES = {"deleted": Aside.DELETED, "v": Aside.HIDDEN}
_KINDS = (None, *Aside)
# Passes through the library as text, followed by a letter for the kind of what comes next.
_MARK = "\x01"


def pieces(source: SourceFile) -> Iterator[Piece]:
    if not source.data.lstrip().startswith(b"{\\rtf"):
        raise ValueError("it does not begin with {\\rtf")
    # RTF is ASCII, but some programs leave other characters unescaped.
    marked = _marked(source.text().replace(_MARK, ""))
    text = rtf_to_text(marked)  # type: ignore[no-untyped-call]
    # Characters beyond the first 65,536 come as two halves.
    first, *others = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split(_MARK)
    yield Piece(first)
    for part in others:
        aside = _KINDS[ord(part[0]) - ord("A")]
        yield Piece(f"\n{part[1:]}\n" if aside in _GROUPS.values() else part[1:], aside)


def _marked(rtf: str) -> str:
    """With a mark wherever the kind of text changes, and with asides made visible."""
    groups: list[Aside | None] = [None]

    def mark(token: re.Match[str]) -> str:
        before, written, word = groups[-1], token[0], token[1]
        if written == "{":
            groups.append(before)
        elif written == "}" and len(groups) > 1:
            groups.pop()
        elif word == "field":
            # Or the library would add each link's address to its text.
            written = "{}"
        elif word in _GROUPS:
            groups[-1], written = _GROUPS[word], "{}"
        elif before not in _GROUPS.values():
            if word in _SWITCHES and token[2] != "0":
                groups[-1] = _SWITCHES[word]
            elif word == "plain" or (word in _SWITCHES and before == _SWITCHES[word]):
                groups[-1] = None
        if groups[-1] == before:
            return written
        return f"{written}{_MARK}{chr(ord('A') + _KINDS.index(groups[-1]))}"

    marked = _TOKEN.sub(mark, rtf)
    if len(groups) > 1:
        raise ValueError("it ends too soon")
    return marked
