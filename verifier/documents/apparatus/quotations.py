"""Long quotations from other writers. Dialogue is the author's own, and stays.

Quotation marks or an indent alone prove nothing. A quotation goes if a citation or a note goes
with it, or if it is introduced as a quotation in a text that has no dialogue.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from verifier.documents.apparatus.citations import citation_spans
from verifier.documents.apparatus.notes import RAISED_MARK
from verifier.documents.apparatus.paragraphs import (
    Paragraph,
    Span,
    cut,
    ends_sentence,
    lines_of,
    paragraphs_of,
    with_space_before,
)
from verifier.documents.apparatus.vocabulary import QUOTING_IDEOGRAPHS, QUOTING_WORDS
from verifier.documents.prose import ANCHOR, SUPERSCRIPTS, Aside, Piece, count_words

# A shorter quotation is usually part of its author's sentence, which would break without it.
LONG_WORDS = 25
_LEAD_IN = 160
_QUOTED = (
    r"“[^“”]++”|„[^„“”]++[“”]|«[^«»]++»|»(?=\w)[^«»]++«|「[^「」]++」|\"(?<![^\s(\[:—]\")[^\"\s][^\"]*+\""
    r"|['‘](?<![^\s(\[:].)(?=\S)(?:[^'‘’]++|(?<=\w)['’](?=\w)|(?<=s)['’](?= [a-z]))++['’]"
)
_OPENING_MARKS = (*"\"“„«»‘'「",)
# An apostrophe within a word is no reason to look for quotations.
_SIGNS = (*'"“„«»‘「', " '", "('", ":'")
_EXCLAIMED = r"[?!] ?[\"”’'»«“]|[？！]」"
_ITEM = r"\s*(?:[-*•◦▪–\ue000-\uf8ff]|o |\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{1,4})[.)]\s)"
_COLONS = (":", "：")


class _Context:
    """What a text shows of its sources and its kind. Most texts are never asked."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _sources(self) -> list[Span]:
        is_marked = any(mark in self.text for mark in ANCHOR + SUPERSCRIPTS)
        marks = re.finditer(f"{ANCHOR}|{RAISED_MARK}", self.text) if is_marked else ()
        return sorted([*citation_spans(self.text), *(mark.span() for mark in marks)])

    def sources_in(self, start: int, end: int) -> list[Span]:
        """The citations and marks of notes that begin there."""
        found = self._sources
        return found[bisect_left(found, (start, 0)) : bisect_left(found, (end, 0))]

    def closing_source(self, start: int, end: int) -> Span | None:
        last = self.sources_in(start, end)[-1:]
        return last[0] if last and not self.text[last[0][1] : end].strip(" .\t") else None

    def lead_in(self, start: int) -> str:
        """As much of the sentence as stands before this place."""
        before = self.text[max(start - _LEAD_IN, 0) : start].rstrip()
        return re.split(r"(?<=[^\W\d]{3}|..[)\"”])[.!?][\"”]?(?:\s+|$)|。|\n\n", before)[-1]

    def is_attributed(self, start: int) -> bool:
        """As by "Smith (2001) finds:"."""
        return any(before for before, _ in citation_spans(self.lead_in(start)))

    @cached_property
    def has_dialogue(self) -> bool:
        paragraphs = paragraphs_of(self.text)
        turns = sum(
            after.text.startswith((*_OPENING_MARKS, "—", "–", "--", "- ", "―"))
            and not before.text.endswith(_COLONS)
            for before, after in pairwise(paragraphs)
        )
        return turns + len(re.findall(_EXCLAIMED, self.text)) >= 2


def long_quotations(text: str) -> Iterator[Piece]:
    return cut(text, _in_marks(_Context(text)), Aside.LONG_QUOTATIONS)


def _in_marks(context: _Context) -> Iterator[Span]:
    text = context.text
    for paragraph in paragraphs_of(text):
        if len(paragraph.text) > LONG_WORDS and any(m in f" {paragraph.text}" for m in _SIGNS):
            for found in re.compile(_QUOTED).finditer(text, *paragraph.span):
                if count_words(found[0]) < LONG_WORDS:
                    continue
                start, end = found.span()
                after = text[end : min(end + 20, paragraph.end)]
                gap = len(after) - len(after.lstrip(" \n\u00a0.,;"))
                source = context.sources_in(end - 2, end + gap + 1)[:1]
                # A bare "(52)" is a citation only after a quotation, so it goes with that.
                if source and not text[end : source[0][0]].strip():
                    end = max(end, source[0][1])
                if source or _is_introduced(context, found, paragraph):
                    yield with_space_before(text, (start, end))


def _is_introduced(context: _Context, quoted: re.Match[str], paragraph: Paragraph) -> bool:
    text, (start, end) = context.text, quoted.span()
    if context.is_attributed(start):
        return True
    lead_in = context.lead_in(start)
    # Where guillemets are used, a character's speech too is set below a colon.
    is_displayed = lead_in.endswith(":") and paragraph.text.startswith(quoted[0][:20])
    is_displayed = is_displayed and quoted[0][0] not in "«»„「"
    has_verb = QUOTING_WORDS.intersection(re.findall(r"\w+", lead_in.lower())[-12:])
    is_quoted = is_displayed or has_verb or text.startswith(QUOTING_IDEOGRAPHS, end)
    return bool(is_quoted) and not context.has_dialogue


def block_quotations(text: str) -> Iterator[Piece]:
    context = _Context(text)
    return cut(text, [*_indented(context), *_flush(context)], Aside.QUOTATIONS)


def _indented(context: _Context) -> Iterator[Span]:
    text = context.text
    if "\n  " not in text and "\n\t" not in text:
        return
    lines = lines_of(text)
    margins: Counter[int] = Counter()
    for line in lines:
        margins[_indent(line)] += len(line.text)
    # Where most of the text is indented, that is its margin.
    margin = margins.most_common(1)[0][0]
    runs = [list(run) for _, run in groupby(lines, lambda line: _indent(line) >= margin + 2)]
    for above, run, below in zip(runs, runs[1:], [*runs[2:], []], strict=False):
        if _indent(run[0]) < margin + 2 or re.match(_ITEM, run[0].text):
            continue
        is_introduced = above[-1].text.endswith(_COLONS)
        if not (block := _block(context, run, below, is_introduced)):
            continue
        start, end = block[0].start, block[-1].end
        source = context.closing_source(start, end)
        is_cited = source and (is_introduced or len(block) > 1 or _follows_stop(text, source))
        is_quoted = is_introduced and (context.is_attributed(start) or not context.has_dialogue)
        if count_words(text[start:end]) >= LONG_WORDS and (is_cited or is_quoted):
            yield start, end


def _block(
    context: _Context, run: list[Paragraph], below: Sequence[Paragraph], is_introduced: bool
) -> list[Paragraph]:
    """The indented lines, less those that may only open the author's own paragraphs."""
    for place, line in enumerate(run):
        source = context.closing_source(*line.span)
        if source and context.text[source[0]] in "([（" and _follows_stop(context.text, source):
            return run[: place + 1]
    last = run[-1]
    is_closed = ends_sentence(last.text.rstrip(ANCHOR)) or context.closing_source(*last.span)
    if below and not is_closed and context.text.count("\n", last.end, below[0].start) == 1:
        run = run[:-1]
    # Lines that are whole paragraphs show no margin, so only one that is introduced counts.
    if any(len(line.text) > _LEAD_IN for line in run):
        return run[:is_introduced]
    return run


def _indent(line: Paragraph) -> int:
    return len(line.text[: -len(line.text.lstrip(" \t"))].expandtabs(4))


def _flush(context: _Context) -> Iterator[Span]:
    """A block that has lost its indent, between a colon and a citation after its full stop."""
    for above, paragraph in pairwise(paragraphs_of(context.text)):
        if above.text.endswith(_COLONS) and paragraph.words >= LONG_WORDS:
            if re.match(_ITEM, paragraph.text) or paragraph.text.startswith(_OPENING_MARKS):
                continue
            source = context.closing_source(*paragraph.span)
            if source and context.text[source[0]] in "(（" and _follows_stop(context.text, source):
                yield paragraph.span


def _follows_stop(text: str, source: Span) -> bool:
    return ends_sentence(text[max(source[0] - 20, 0) : source[0]].rstrip())
