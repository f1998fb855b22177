"""What plain text can hold besides its author's prose.

Every text of a corpus passes through here, so a fixed string is sought before each pattern.
"""

import re
from collections.abc import Iterator

from verifier.documents.pages import Line, without_numbered_heads, without_running_heads
from verifier.documents.prose import Aside, Piece

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    r"|\*END\*? ?THE SMALL PRINT.{0,100}"
)
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF (?:THE|THIS) PROJECT GUTENBERG|^End of (?:the |this )?Project Gutenberg"
    r"|^(?:\*\*\* ?)?START: FULL LICENSE|^THE FULL PROJECT GUTENBERG.{0,3} LICENSE",
    re.MULTILINE | re.IGNORECASE,
)
_GUTENBERG_CREDIT = re.compile(r"\s*(?:Produced|E-?text prepared|Transcribed) by (?:.+\n){1,6}\n")

# PAN 2022 and 2023 mark line breaks, new messages, and removed names as in <addr1_FN>.
_TAG = re.compile(r"(<[a-z][\w-]{0,40}(?: ?/)?>)")
_CLOSING_TAG = re.compile(r"</([\w-]{1,41})>")
_BREAKS = {"<nl>", "<new>", "<br>", "<br/>", "<br />", "<p>"}


def _pages(text: str) -> Iterator[Piece]:
    """Text saved from a PDF has a form feed after each page. Text copied from one has none."""
    if "\f" in text:
        pages = [page.strip("\n").split("\n") for page in text.split("\f")]
        yield from without_running_heads(
            [[Line(line, place) for place, line in enumerate(page)] for page in pages]
        )
    else:
        yield from without_numbered_heads(text.split("\n"))


def _tags(text: str) -> Iterator[Piece]:
    """A pair of tags in plain text is something that its author typed, and stays."""
    if "<" in text:
        paired = {f"<{name}>" for name in _CLOSING_TAG.findall(text)}
        for number, part in enumerate(_TAG.split(text)):
            is_tag = number % 2 and part not in paired
            yield Piece(part, Aside.TAGS if is_tag else None)
            if is_tag and part in _BREAKS:
                yield Piece("\n")


def _gutenberg(text: str) -> Iterator[Piece]:
    if "GUTENBERG" not in text and "Gutenberg" not in text:
        return
    start = opening.end() if (opening := _GUTENBERG_START.search(text)) else 0
    if start and (credit := _GUTENBERG_CREDIT.match(text, start)):
        start = credit.end()
    end = closing.start() if (closing := _GUTENBERG_END.search(text, start)) else len(text)
    yield Piece(text[:start], Aside.GUTENBERG)
    yield Piece(text[start:end])
    yield Piece(text[end:], Aside.GUTENBERG)


BOILERPLATE_RULES = (_pages, _tags, _gutenberg)
