"""Headers as a mail program shows them in text, above a message or above an earlier one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from verifier.documents.messages import phrases
from verifier.documents.messages.patterns import LazyPattern

_KINDS = "|".join(f"(?P<{kind}>{labels})" for kind, labels in phrases.FIELDS.items())
# Asterisks are what is left of bold type.
_FIELD = LazyPattern(rf"\s{{0,40}}\*{{0,2}}(?:{_KINDS})\*{{0,2}}\s{{0,8}}[:：]\*{{0,2}}", re.I)
_OTHER_FIELD = LazyPattern(r" {0,8}[A-Z][\w-]{1,40}: ")
_MEMO = LazyPattern(
    r"^\W*(?:\S+ )?(?:memo(?:rand\w+)?|mémo|vermerk|notitie|υπόμνημα)\W*$",
    re.I,
)
_OF_A_PROGRAM = LazyPattern(r"@|\d[:h]\d\d")
_LETTERHEAD_LINES, _TITLE_WIDTH = 8, 100


class HeaderBlock(NamedTuple):
    """Lines `start` up to `end`, and the value of each kind of field in them."""

    start: int
    end: int
    fields: dict[str, str]


def field_of(line: str) -> str | None:
    """The kind of field that the line is, if any."""
    return (
        found.lastgroup if (":" in line or "：" in line) and (found := _FIELD.match(line)) else None
    )


def header_blocks(lines: Sequence[str]) -> Iterator[HeaderBlock]:
    end = 0
    for start, line in enumerate(lines):
        if start >= end and field_of(line):
            block = _block(lines, start)
            end, kinds = block.end, block.fields.keys() - {"other"}
            # Lotus Notes gives the sender no label.
            if ("from" in kinds and len(kinds) > 1) or kinds >= {"to", "subject"}:
                yield block


def own_headers(lines: Sequence[str]) -> HeaderBlock | None:
    """Those of the message or memo itself, from the first line on."""
    if block := next(header_blocks(lines), None):
        above = [line for line in lines[: block.start] if line.strip()]
        is_raw = all(_OTHER_FIELD.match(line) or line[0] in " \t" for line in above)
        if not above or (is_raw and _OTHER_FIELD.match(above[0])) or _is_heading(above, block):
            return block._replace(start=0)
    return None


def _is_heading(above: Sequence[str], block: HeaderBlock) -> bool:
    """A memo or a cover sheet has a title above its fields. A mail that is passed on has a remark
    there, and an address or an hour among them.
    """
    if len(above) > _LETTERHEAD_LINES or any(len(line) > _TITLE_WIDTH for line in above):
        return False
    is_title = not any(line.rstrip().endswith((".", ",", "!", ":", "。")) for line in above)
    is_typed = "from" in block.fields and not any(map(_OF_A_PROGRAM.search, block.fields.values()))
    return (is_title and is_typed) or any(map(_MEMO.search, above))


def _block(lines: Sequence[str], start: int) -> HeaderBlock:
    fields: dict[str, str] = {}
    end = start
    for number in range(start, len(lines)):
        line, is_next = lines[number], number == end
        if not line.strip():
            # A web page, or Lotus Notes, leaves a line between fields.
            if number > end + 1:
                break
            continue
        if found := _FIELD.match(line):
            kind = str(found.lastgroup)
            if not is_next and kind in fields and kind != "other":
                break
            fields.setdefault(kind, line[found.end() :].strip())
        elif not is_next or not (_OTHER_FIELD.match(line) or _is_folded(lines, number)):
            break
        end = number + 1
    return HeaderBlock(start, end, fields)


def _is_folded(lines: Sequence[str], number: int) -> bool:
    """Is it the rest of a long field, such as a list of recipients?"""
    line, following = lines[number], "".join(lines[number + 1 : number + 2])
    is_list = "@" in line or ";" in line or line[0] in " \t"
    return len(line) < 120 and bool(is_list or _FIELD.match(following))
