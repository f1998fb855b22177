"""Finding a stretch of the text that a model read in the text as its author wrote it."""

import re
import unicodedata
from bisect import bisect_right
from difflib import SequenceMatcher
from functools import lru_cache

from verifier.text.document import Document
from verifier.text.normalise import NORMALISATIONS

# Thai, Lao and the scripts of East Asia have no spaces to cut at.
_UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff"
_CHUNK = re.compile(rf"[{_UNSPACED}]|[^\s{_UNSPACED}]+")
# Matching takes quadratic time, and no word is longer.
_LONGEST_MATCHED = 200


class Original:
    """Lines the two up from the start, and only as far as it is asked.

    Normalising a whole text gives what normalising its chunks does, but for some marks, such as the
    hyphen that breaks a word. Should the letters ever disagree, the model's text stands in.
    """

    def __init__(self, written: str, document: Document) -> None:
        self._read, self._normalisation = document.text, document.normalisation
        self._written = unicodedata.normalize("NFC", written.encode(errors="replace").decode())
        self._chunks = _CHUNK.finditer(self._written)
        self._done, self._is_lost = 0, False
        # From each of `_places` in what was read, how far on a character's span is as written.
        self._places: list[int] = []
        self._shifts: list[tuple[int, int]] = []

    def find(self, start: int, end: int) -> tuple[str, int, int]:
        """A text, and the place in it of the model's characters from one token to another."""
        while self._done < end and not self._is_lost:
            chunk = next(self._chunks, None)
            self._is_lost = chunk is None or not self._follow(chunk[0], chunk.start())
        if self._done < end:
            return self._read, start, end
        first, last = (self._shifts[bisect_right(self._places, at) - 1] for at in (start, end - 1))
        return self._written, start + first[0], end - 1 + last[1]

    def _follow(self, chunk: str, offset: int) -> bool:
        read = self._read
        self._done += read.startswith(" ", self._done)
        if read.startswith(chunk, self._done):
            self._advance(offset, offset + 1, len(chunk))
            return True
        for character, start, end in _traced(chunk, self._normalisation):
            # A space, or a mark that only the whole text gives, stands for nothing written.
            while (due := read[self._done : self._done + 1]) == " " or (
                due and character.isalnum() and not due.isalnum()
            ):
                self._advance(offset + start, offset + start)
            if due == character:
                self._advance(offset + start, offset + end)
            elif character.isalnum():
                return False
        return True

    def _advance(self, start: int, end: int, characters: int = 1) -> None:
        shift = start - self._done, end - self._done
        if not self._shifts or shift != self._shifts[-1]:
            self._places.append(self._done)
            self._shifts.append(shift)
        self._done += characters


@lru_cache(maxsize=4096)
def _traced(chunk: str, normalisation: str) -> tuple[tuple[str, int, int], ...]:
    """Each character of a normalised chunk, with the span of the chunk that it came from."""
    read = NORMALISATIONS[normalisation](chunk)
    edits = [("equal" if read == chunk else "replace", 0, len(chunk), 0, len(read))]
    if read != chunk and len(chunk) <= _LONGEST_MATCHED:
        edits = [*SequenceMatcher(None, chunk, read, autojunk=False).get_opcodes()]
    traced = []
    for _, start, end, first, last in edits:
        for step, character in enumerate(read[first:last]):
            in_step = end - start == last - first
            traced.append(
                (character, *((start + step, start + step + 1) if in_step else (start, end)))
            )
    return tuple(each for each in traced if each[0] != " ")
