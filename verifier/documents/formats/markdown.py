"""Markdown, through markdown-it-py and then as a web page."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from verifier.documents.formats.web import markup_pieces
from verifier.documents.prose import Aside, Piece
from verifier.documents.source import SourceFile

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w[\w -]*:.*\n(?:.*\n){0,60}?)(?:---|\.\.\.)[ \t]*\n")
_FOOTNOTE = re.compile(
    r"^\[\^[^\]\s]{1,40}\]:.*(?:\n\n? {2,}\S.*)*|\[\^[^\]\s]{1,40}\]|\^\[[^\[\]]{1,2000}\]",
    re.MULTILINE,
)
_CALL = '<span class="footnote-ref"></span>'


def pieces(source: SourceFile) -> Iterator[Piece]:
    text = source.text()
    if front := _FRONT_MATTER.match(text):
        yield Piece(front[1], Aside.EDITORIAL)
        text = text[front.end() :]
    # Writers indent paragraphs more often than code, which they fence.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    body = _FOOTNOTE.sub(lambda note: "" if "]:" in note[0][:45] else _CALL, text)
    yield from markup_pieces(parser.disable("code").render(body))
    yield Piece("\n".join(_FOOTNOTE.findall(text)), Aside.NOTES)
