"""Naming the language of texts."""

from collections import Counter
from collections.abc import Sequence

from verifier.answering.identifiers.general import identify
from verifier.answering.identifiers.quick import recognise
from verifier.text.normalise import normalise

_SAMPLE_CHARACTERS = 1500
# Shorter texts are too often mistaken for a warning to rest on them.
_TELLING_CHARACTERS = 200


def detect_languages(texts: Sequence[str]) -> list[str]:
    """The languages of a problem's texts, the one with most text first."""
    samples = [_middle(normalise(text)) for text in texts]
    telling = [sample for sample in samples if len(sample) >= _TELLING_CHARACTERS]
    amounts: Counter[str] = Counter()
    for sample in telling or [" ".join(sorted(samples))]:
        amounts[recognise(sample) or identify(sample)] += len(sample)
    return sorted(amounts, key=lambda language: (-amounts[language], language))


def _middle(text: str) -> str:
    """Titles and epigraphs come first, and may be in another language."""
    start = max(len(text) - _SAMPLE_CHARACTERS, 0) // 2
    return text[start : start + _SAMPLE_CHARACTERS]
