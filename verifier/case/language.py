"""Naming the language of texts."""

from collections import Counter
from collections.abc import Sequence

from verifier.case.identifiers.general import identify
from verifier.case.identifiers.quick import recognise
from verifier.text.normalise import normalise

_SAMPLE_CHARACTERS = 1500
# No more of a long text is normalised to find the sample.
_AMPLE_CHARACTERS = 1_000_000
# Shorter texts are too often mistaken for a warning to rest on them.
_TELLING_CHARACTERS = 200


def detect_languages(texts: Sequence[str]) -> list[str]:
    """The languages of a problem's texts, the one with most text first."""
    samples = [
        _middle(normalise(_middle(text, _AMPLE_CHARACTERS)), _SAMPLE_CHARACTERS) for text in texts
    ]
    telling = [sample for sample in samples if len(sample) >= _TELLING_CHARACTERS]
    amounts: Counter[str] = Counter()
    for sample in telling or [" ".join(sorted(samples))]:
        amounts[recognise(sample) or identify(sample)] += len(sample)
    return sorted(amounts, key=lambda language: (-amounts[language], language))


def _middle(text: str, size: int) -> str:
    """Titles and epigraphs come first, and may be in another language."""
    start = max(len(text) - size, 0) // 2
    return text[start : start + size]
