"""What word processors have in common: the names of styles, and fields that programs fill in."""

import re
from collections.abc import Iterator, Mapping

from verifier.documents.prose import Aside

# In points. Style guides indent a block quotation by 36, or by a centimetre.
LEAST_INDENT = 18

# Built-in styles have English names in the file, whatever the language of the program.
_STYLES = {
    Aside.QUOTATIONS: r"((intense|block|long|indented) ?)?(quote|quotations?)|block text|extract",
    Aside.CONTENTS: r"(toc|contents|table of figures|index)( heading)?",
    Aside.REFERENCES: r".*bibliography.*|references?( list| entry)?|works cited",
    Aside.CAPTIONS: r"((image|table|figure) )?caption",
    Aside.NOTES: r"(foot|end)note( text| reference| anchor)?",
}
# As Word, Zotero, Mendeley, EndNote, Citavi, RefWorks and Paperpile name their fields.
_FIELDS = {
    Aside.REFERENCES: r"bibliography|zotero_bibl|en\.reflist|rw\.bib|paperpile_bibl",
    Aside.CITATIONS: r"citation|zotero_item|en\.cite|rw\.cite|citaviplaceholder",
    Aside.CONTENTS: r"^(toc|index)\b|table of contents",
    Aside.TITLE: r"^cover pages",
}


def aside_of_style(name: str) -> Aside | None:
    bare = name.replace("_20_", " ").lower().strip(" 0123456789")
    return next((aside for aside, names in _STYLES.items() if re.fullmatch(names, bare)), None)


def aside_of_field(instruction: str) -> Aside | None:
    """By its opening words. The rest may be the title of a cited work, or a link's address."""
    words = instruction[:80].lower().partition("{")[0].split()
    kind = " ".join(words[:4] if words[:1] == ["addin"] else words[:3])
    if words[:1] in (["hyperlink"], ["ref"], ["pageref"]):
        return None
    return next((aside for aside, names in _FIELDS.items() if re.search(names, kind)), None)


def lineage(style: str | None, parents: Mapping[str, str | None]) -> Iterator[str]:
    """A style and those that it is based on. A damaged file may base them on each other."""
    for _ in range(20):
        if style is None:
            return
        yield style
        style = parents.get(style)


def points(length: str) -> float:
    """A length with its unit, or in twentieths of a point if it has none. 0 if it is no length."""
    found = re.fullmatch(r"(-?\d*\.?\d+) ?(pt|in|cm|mm|px|em|)", length.strip()[:20])
    sizes = {"": 0.05, "pt": 1, "in": 72, "cm": 28.35, "mm": 2.835, "px": 0.75, "em": 12}
    return float(found[1]) * sizes[found[2]] if found else 0
