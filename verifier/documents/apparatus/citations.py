"""Citations in brackets: by author and date, by author and page, or by number.

Patterns are compiled when first used, since most texts have no call for them.
"""

import re
from collections.abc import Iterator

from verifier.documents.apparatus import vocabulary
from verifier.documents.apparatus.paragraphs import Span, cut, with_space_before
from verifier.documents.prose import Aside, Piece

YEAR = r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)"
_BRACKETS = r"[(（][^()（）]{1,400}[)）]|\[[^\[\]]{1,200}\](?:[-–,] ?\[\d{1,3}\]|\[\d{1,3}\])*+"
_TOKEN = r"\d+(?:[a-z]|ff)?|[^\W\d_]+(?:['’-][^\W\d_]+)*|[^\s,.:;/\-–—，、・：§]"
_NUMBERED = r"\[[1-9]\d{0,2}(?:(?:\]?[-–,;]\s?\[?|\]\[)[1-9]\d{0,2})*+(?:,\s?pp?\.\s?[\d–-]+)?\]"
_TITLE = r"[\"“][^\"“”]{1,80}[\"”]"
_QUOTATION_MARKS = (*"\"”’'»«“」",)
_LONGEST_NAME = 12


def citations(text: str) -> Iterator[Piece]:
    spans = (with_space_before(text, span) for span in citation_spans(text))
    return cut(text, spans, Aside.CITATIONS)


def citation_spans(text: str) -> Iterator[Span]:
    if "(" in text or "[" in text or "（" in text:
        for found in re.finditer(_BRACKETS, text):
            start, end = found.span()
            if _is_citation(found[0], text[max(start - 60, 0) : start], text[end : end + 2]):
                yield start, end


def _is_citation(bracket: str, before: str, after: str) -> bool:
    if re.fullmatch(_NUMBERED, bracket):
        # After a name in code it is an index, and at the start of a line it numbers an item.
        return bool(re.search(r"(?:\S[^\S\n]|[^\W\d]{4}|[^\W\d]\n|[.,;:!?\"”’»。、」])\Z", before))
    # Pandoc's Markdown cites by a key.
    if "@" in bracket and re.match(r"\[(?:\w+\.? ){0,2}-?@\w", bracket):
        return True
    if before[-1:].isascii() and before[-1:].isalnum() and not re.search(YEAR, bracket):
        return False
    shapes = [_shape(part) for part in re.split("[;；]", bracket[1:-1])]
    if not all(shapes) or any("?" in shape for shape in shapes):
        return False
    before = before.rstrip()
    is_quoted = before.rstrip(".,").endswith(_QUOTATION_MARKS)
    closes = before.endswith((*".!?",)) or not after.strip() or after[0] in ".,;:。"
    for shape in shapes:
        if re.search("C|L#|#L|N.*Y", shape):
            return True
        if "N" in shape and shape.endswith("#") and (closes or is_quoted):
            return True
        if re.fullmatch("Y[#L]*|YY+", shape) and _follows_name(before) and not _is_range(bracket):
            return True
        if is_quoted and re.fullmatch("[Y#]+", shape):
            return True
        # A page, or act, scene and line, after the full stop of a block quotation.
        if set(shape) == {"#"} and before.endswith((*".!?",)) and after[:1] in ("", "\n"):
            return True
    return False


def _shape(part: str) -> str:
    """A letter for each Name, Year, number (#), Locator, Citing phrase and other word (?)."""
    part, cites = re.subn(_citing_phrase(), " ", re.sub(_TITLE, " Title ", part), flags=re.I)
    shape = "C" * cites
    for token in re.findall(_TOKEN, part):
        word = token.lower()
        if token[0].isdigit():
            shape += "Y" if re.match(YEAR, token) else "#"
        elif word in vocabulary.LOCATORS and (token == word or token in ("S", "P")):
            shape += "L"
        elif word in vocabulary.NAME_PARTICLES or word in vocabulary.SIGNALS or word == "年":
            continue
        # "Figure 2" is the author's own cross-reference, and "June 2001" a date.
        elif word in vocabulary.CAPTION_LABELS or (word in vocabulary.MONTHS and not shape):
            return "?"
        elif _is_name(token):
            shape += "N"
        else:
            shape += "#" if not word.strip("ivxl") else "?"
    return shape if shape.count("N") <= _LONGEST_NAME else "?"


def _citing_phrase() -> str:
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, vocabulary.CITING_PHRASES))})(?:em)?(?![a-z])"


def _is_name(token: str) -> bool:
    """Japanese has no capitals, but writes names without hiragana."""
    if token[0] >= "\u30a0":
        return not re.search("[\u3041-\u309f]", token.removesuffix("ら").removesuffix("ほか"))
    return not token.islower() and token[0].isalpha() and token != token.lower()


def _follows_name(before: str) -> bool:
    last = before.rpartition(" ")[2].rpartition("\n")[2].lstrip("(\"“'‘")
    return last[:1].isupper() or last in ("al.", "al", "colleagues") or last[-1:] >= "\u30a0"


def _is_range(bracket: str) -> bool:
    """The years of a life or a war."""
    return bool(re.search(rf"{YEAR} ?[-–—]", bracket))
