"""Naming the language of texts, and finding those that are not in the language of their case."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from verifier.case.identifiers.general import identify
from verifier.case.identifiers.quick import could_be, recognise
from verifier.text.normalise import normalise

_SAMPLE_CHARACTERS = 1500
# No more of a long text is normalised to find the sample.
_AMPLE_CHARACTERS = 20_000
# Shorter texts are too often mistaken for anything to rest on their language.
_TELLING_CHARACTERS = 200
# The identifier takes one author's texts now for one of these, and now for another.
_NEAR_LANGUAGES = (
    {"bosnian", "croatian", "serbian"},
    {"danish", "norwegian", "nynorsk"},
    {"indonesian", "malay"},
)


class Languages(NamedTuple):
    """The language of a case, and that of each of its texts that is in another."""

    case: str
    foreign: dict[str, str]


def detect_languages(texts: Sequence[str]) -> list[str]:
    """The languages of some texts, the one with most text first."""
    found = languages_of((), texts)
    return list(dict.fromkeys([found.case, *found.foreign.values()]))


def languages_of(known: Sequence[str], questioned: Sequence[str], named: str = "") -> Languages:
    """The case's is the one with most text, among those that both sides have if there are any.

    A text that could well be in the `named` language, or in the case's, is taken to be.
    """
    samples = {text: _sample(text) for text in (*known, *questioned)}
    found = {
        text: _detect(sample, named)
        for text, sample in samples.items()
        if len(sample) >= _TELLING_CHARACTERS
    }
    if not found:
        return Languages(named or _detect(" ".join(sorted(samples.values()))), {})
    amounts: Counter[str] = Counter()
    for text, language in found.items():
        amounts[language] += len(samples[text])
    shared = set(map(found.get, known)) & set(map(found.get, questioned))
    case = min(amounts, key=lambda language: (language not in shared, -amounts[language], language))
    others = (text for text, language in found.items() if language != case)
    return Languages(case, {t: found[t] for t in others if _detect(samples[t], case) != case})


def _detect(sample: str, expected: str = "") -> str:
    if expected and could_be(sample, expected):
        return expected
    found = recognise(sample) or identify(sample)
    return expected if any({found, expected} <= near for near in _NEAR_LANGUAGES) else found


def _sample(text: str) -> str:
    return _middle(normalise(_middle(text, _AMPLE_CHARACTERS)), _SAMPLE_CHARACTERS)


def _middle(text: str, size: int) -> str:
    """Titles and epigraphs come first, and may be in another language."""
    start = max(len(text) - size, 0) // 2
    return text[start : start + size]
