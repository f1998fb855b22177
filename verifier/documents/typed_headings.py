"""Acts, scenes and chapters that only their wording marks, as in plain text."""

import re
from collections.abc import Iterator

from verifier.documents.apparatus.paragraphs import lines_of
from verifier.documents.prose import Heading

_LONGEST = 80
# By level, in the languages that have models, and in the Latin of old plays.
_DIVISIONS = (
    "book|part|volume|boek|deel|livre|partie|tome|buch|teil|band|libro|livro|parte|μ[έε]ρος",
    "act|act[uv]s|acte|akt|aufzug|bedrijf|atto|acto|ato|jornada|πρ[άα]ξη|canto|chapter|chap"
    "|hoofdstuk|chapitre|kapitel|capitolo|cap[íi]tulo|κεφ[άα]λαιο",
    "scene|sc[aæoœ]?e?na|scène|szene|auftritt|to+neel|escena|cena|σκην[ήη]|section",
)
_ROMAN = "(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})"
_CARDINALS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    "|(?:twen|thir|for|fif|six)ty(?:-[a-z]+)?"
)
# The openings of ordinal numbers.
_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last"
    "|prim|pri\\b|se[cg][uv]n|ter[tcz]|ter\\b|[qc][uv]art|q[uv]int|se[xs]t|[uúv]ltim"
    "|premi|deuxi|troisi|quatri|cinqui|erste|zweite|dritte|vierte|fünfte"
    "|eerste|tweede|derde|vierde|vijfde|πρ[ώω]τ|δε[ύυ]τερ|τρ[ίι]τ|τ[έε]ταρτ|π[έε]μπτ"
)
_ORDINAL = rf"(?i:(?:{_ORDINALS})\w{{0,4}})"
_NUMBER = rf"(?:\d{{1,3}}|{_ROMAN}|[ivx]{{1,5}}|(?i:{_CARDINALS})|{_ORDINAL})"
# "Chapter 3 shows that" is a sentence, so what follows the number must open as a title does.
_END = r"(?:[\s.,:;)\]–—-]*$|(?:\s*[.,:–—-]+\s*|\s+)(?![a-zà-ÿα-ώ\s.,:–—-]))"
_PATTERNS = [
    re.compile(
        rf"(?:(?i:{names})[\s.,-]+(?i:the )?{_NUMBER}|(?:\d\d?\.|{_ORDINAL}) (?i:{names})){_END}"
        rf"|第[\d一二三四五六七八九十百]+[{ideographs}](?:\s|$)"
    )
    for names, ideographs in zip(_DIVISIONS, ("部巻卷", "章幕回", "場场節"), strict=True)
]
_NUMERAL = re.compile(rf"{_ROMAN}\.?")


def typed_headings(text: str) -> Iterator[Heading]:
    """Their places count characters."""
    end, is_open = 0, False
    for line in lines_of(text):
        title = " ".join(line.text.split()).strip("#*_=[] ") if len(line.text) < 200 else ""
        # A wrapped paragraph may have "Chapter 3. Then" at the start of a line.
        runs_on = is_open and text.count("\n", end, line.start) < 2
        if level := 0 if runs_on or len(title) > _LONGEST else _level(title):
            yield Heading(title, level, line.start)
        end, is_open = line.end, not level and line.text[-1].islower()


def _level(title: str) -> int:
    if _NUMERAL.fullmatch(title):
        return len(_PATTERNS) + 1
    if title[:1].islower():
        return 0
    return next((level for level, each in enumerate(_PATTERNS, 1) if each.match(title)), 0)
