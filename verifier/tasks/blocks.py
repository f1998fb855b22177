"""Cutting a document into blocks of equal length, at headings or between sentences where it can."""

import re
from collections.abc import Sequence

import numpy as np

from verifier.documents.outline import Division
from verifier.text.length import word_count
from verifier.text.tokens import tokenise

BLOCK_WORDS = 100
# A longer document gets longer blocks. No plot shows more.
MOST_BLOCKS = 600

_PARAGRAPH = re.compile(r"\n[^\S\n]*\n\s*")
_SENTENCE = re.compile(r"[.!?…؟।][\"'”’»)\]]*\s+|[。！？][」』）]*\s*")
# How far, in blocks, a cut may move to fall between paragraphs or sentences.
_REACH = 0.35


def cut(text: str, divisions: Sequence[Division] = ()) -> list[int]:
    """The borders of the blocks, from 0 to the text's length."""
    tokens = tokenise(text)
    starts = tokens.starts[tokens.is_word]
    count = min(max(round(word_count(tokens) / BLOCK_WORDS), 1), MOST_BLOCKS)
    size = len(starts) / count
    targets = (np.arange(1, count) * size).astype(int)
    borders = starts[targets]
    for pattern in (_SENTENCE, _PARAGRAPH):
        places = np.array([match.end() for match in pattern.finditer(text)], int)
        if len(places):
            words = starts.searchsorted(places)
            after = words.searchsorted(targets).clip(max=len(places) - 1)
            before = (after - 1).clip(0)
            is_before = np.abs(words[before] - targets) <= np.abs(words[after] - targets)
            nearest = np.where(is_before, before, after)
            is_near = np.abs(words[nearest] - targets) <= _REACH * size
            borders = np.where(is_near, places[nearest], borders)
    # Of two headings that are nearest to one cut, the higher comes later and takes it.
    for division in sorted(divisions, key=lambda each: each.is_main):
        number = round(int(starts.searchsorted(division.start)) / max(size, 1)) - 1
        if 0 <= number < len(borders):
            borders[number] = division.start
    return [0, *np.unique(borders).tolist(), len(text)]
