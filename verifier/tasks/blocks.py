"""Cutting a document into blocks of equal length, between sentences where it can."""

import re

import numpy as np

from verifier.text.length import word_count
from verifier.text.tokens import tokenise

BLOCK_WORDS = 100
# A longer document gets longer blocks. No plot shows more.
MOST_BLOCKS = 600

_PARAGRAPH = re.compile(r"\n[^\S\n]*\n\s*")
_SENTENCE = re.compile(r"[.!?…؟।][\"'”’»)\]]*\s+|[。！？][」』）]*\s*")
# How far, in blocks, a cut may move to fall between paragraphs or sentences.
_REACH = 0.35


def cut(text: str) -> list[int]:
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
    return [0, *borders.tolist(), len(text)]
