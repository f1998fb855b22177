"""The armour that PGP puts around a signed text, and its blocks of keys and signatures."""

import re
from collections.abc import Iterator

from verifier.documents.prose import Aside, Piece

_EDGE = re.compile(r"(?:- )?-----(BEGIN|END) PGP ([A-Z ,/\d]{1,40})-----")
_FIELD = re.compile(r"(?:Hash|Version|Comment|Charset|MessageID|NotDashEscaped): ")
_DATA = re.compile(r"[A-Za-z\d+/=]*")


def armour(text: str) -> Iterator[Piece]:
    if "-----BEGIN PGP " not in text:
        return
    # What the last edge opened. A block that was cut short ends where prose begins again.
    opened, in_fields = "", False
    for line in text.splitlines(keepends=True):
        content, is_signed = line.strip(), opened == "SIGNED MESSAGE"
        if edge := _EDGE.fullmatch(content):
            opened, in_fields = edge[2] if edge[1] == "BEGIN" else "", edge[1] == "BEGIN"
            yield Piece(line, Aside.ARMOUR)
            continue
        in_fields = in_fields and bool(_FIELD.match(content))
        if in_fields or (opened and not is_signed and _DATA.fullmatch(content)):
            yield Piece(line, Aside.ARMOUR)
        elif is_signed and line.startswith("- "):
            # RFC 4880 escapes every line that opens with a dash.
            yield Piece("- ", Aside.ARMOUR)
            yield Piece(line[2:])
        else:
            opened = opened if is_signed else ""
            yield Piece(line)
