"""Text with annotation woven into it. Scored as prose, it would be compared by its notation."""

import re
from pathlib import Path
from typing import NamedTuple

from verifier.documents.prose import UnsupportedError

_OPENING = 4000
_TIME = r"\d\d?:\d\d(?::\d\d)?[.,]\d{1,3}"
_WORDS_ALONE = "Save its words alone, as running text, and give that."


class Notation(NamedTuple):
    """A text is in it if its opening holds `sign`, and matches `pattern` so many `times`."""

    name: str
    suffixes: str
    sign: str
    pattern: str
    times: int = 1
    advice: str = _WORDS_ALONE


_NOTATIONS = (
    Notation("CoNLL-U", ".conllu", "\t", r"^\d+\t[^\t\n]+(?:\t[^\t\n]+){8}$", 3),
    Notation("WebVTT subtitles", ".vtt", "WEBVTT", r"\A\s*WEBVTT"),
    Notation("SubRip subtitles", ".srt", "-->", rf"^{_TIME} *--> *{_TIME}"),
    Notation("SubStation subtitles", ".ass .ssa", "[Script Info]", r"^\[Script Info\]"),
    Notation("SubViewer subtitles", ".sbv", "0:", rf"^{_TIME},{_TIME}$", 2),
    Notation("MicroDVD subtitles", "", "}{", r"^\{\d+\}\{\d+\}", 3),
    Notation("timed lyrics (LRC)", ".lrc", "[0", r"^\[\d\d:\d\d\.\d\d\]", 3),
    Notation("a Praat TextGrid", ".textgrid", "ooTextFile", r'\AFile type = "ooTextFile'),
    Notation("a CHAT transcript", ".cha", "@Participants", r"^@(?:Begin$|Participants:\t)", 2),
    Notation(
        "a list of tagged words (CoNLL or vertical text)",
        ".conll .vrt",
        "\t",
        r"^(?:(?:\d+\t)?\S+\t(?:\S+\t)?[A-Z][A-Z$:\d-]+(?:[a-z:]*)(?:\t.*)?\n(?:\W\t.*\n)?){4}",
        2,
    ),
    Notation("tagged text (word/TAG)", "", "/N", r"(?<!\S)(?:[^\s/]+/[A-Z$.,:]{1,6} ){8}"),
    Notation("tagged text (word_TAG)", "", "_N", r"(?<!\S)(?:[^\s_]+_[A-Z$.,:\d]{1,6} ){8}"),
    Notation("a bracketed treebank", ".mrg .psd", "(NP", r"\A\s*\(\s*(?:ROOT|TOP|S)?\s*\([A-Z]"),
    Notation(
        "LaTeX source",
        ".tex",
        "\\documentclass",
        r"\A(?:[ \t]*(?:%.*)?\n)*+[ \t]*\\documentclass",
        advice="Give the PDF that it makes.",
    ),
)
_BY_SUFFIX = {suffix: each for each in _NOTATIONS for suffix in each.suffixes.split()}
SUFFIXES = frozenset(_BY_SUFFIX)
# By the name of the root element.
XML_NOTATIONS = {
    "tt": "TTML subtitles",
    "ANNOTATION_DOCUMENT": "an ELAN annotation",
    "FoLiA": "FoLiA",
    "basic-transcription": "an EXMARaLDA transcript",
    "Trans": "a Transcriber transcript",
    "alto": "ALTO, a page's layout",
    "PcGts": "PAGE XML, a page's layout",
}


def refuse_annotated(text: str, name: str) -> None:
    """`name` stands for the text in the message. If it is a file's, its suffix counts too."""
    opening = text[:_OPENING]
    for each in _NOTATIONS:
        if each.sign in opening and len(re.findall(each.pattern, opening, re.M)) >= each.times:
            raise annotated(name, each.name, each.advice)
    if named := _BY_SUFFIX.get(Path(name).suffix.lower()):
        raise annotated(name, named.name, named.advice)


def annotated(name: str, notation: str, advice: str = _WORDS_ALONE) -> UnsupportedError:
    return UnsupportedError(f"{name} is {notation}, which cannot be read as prose. {advice}")
