"""The captions of figures and tables, with the lines that give their source."""

import re
from collections.abc import Iterator, Sequence

from verifier.documents.apparatus.paragraphs import (
    Paragraph,
    Span,
    cut,
    ends_sentence,
    paragraphs_of,
)
from verifier.documents.apparatus.vocabulary import CAPTION_LABELS, SOURCE_LABELS
from verifier.documents.prose import Aside, Piece

_LABELS = tuple(CAPTION_LABELS)
_CAPTION = (
    r"([^\W\d]+)\.? ?(?:[A-Z]?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,5}\b)( ?[.:：|–—-])? ?(.*)"
)
# A longer paragraph has run together with the prose below it.
_LONGEST_CAPTION = 80
_LONGEST_TITLE = 20


def captions(text: str) -> Iterator[Piece]:
    return cut(text, _captions(paragraphs_of(text)), Aside.CAPTIONS)


def _captions(paragraphs: Sequence[Paragraph]) -> Iterator[Span]:
    is_below = needs_title = False
    for paragraph in paragraphs:
        title = _title(paragraph)
        is_title = needs_title and not ends_sentence(paragraph.text)
        is_title = is_title and paragraph.words <= _LONGEST_TITLE
        is_below = title is not None or is_title or (is_below and _is_source(paragraph))
        # APA sets the title on a line of its own.
        needs_title = title == ""
        if is_below:
            yield paragraph.span


def _title(paragraph: Paragraph) -> str | None:
    """What follows a caption's number. "Table 1 shows" opens a sentence, and no caption."""
    text = paragraph.text.strip("*_[]")
    if not text[:20].lower().startswith(_LABELS) or text[0].islower():
        return None
    found = re.match(_CAPTION, text)
    if not found or found[1].lower() not in CAPTION_LABELS or paragraph.words > _LONGEST_CAPTION:
        return None
    _, mark, title = found.groups()
    is_named = title[:1].isupper() or (title[:1] >= "\u30a0" and not ends_sentence(title))
    return str(title) if mark or is_named or not title else None


def _is_source(paragraph: Paragraph) -> bool:
    label = re.split("[.:：]", paragraph.text[:20].lstrip("(（"))[0]
    return label.strip().lower() in SOURCE_LABELS and paragraph.words <= _LONGEST_CAPTION
