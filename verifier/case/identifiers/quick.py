"""The bundled languages, known by their script and their short words. In doubt it names none."""

import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+")
SHORT_WORD_LETTERS = 4
# A paragraph a language: its name, then its commonest short words. `make short-words` writes it.
SHORT_WORDS = Path(__file__).with_name("short_words.txt")

# The share of a text's short words that a language must have: more, where its neighbours are near.
_LEAST_FIT = {
    "dutch": 0.8,
    "english": 0.75,
    "french": 0.85,
    "german": 0.75,
    "italian": 0.88,
    "portuguese": 0.82,
    "spanish": 0.88,
}
# A text that is expected to be in the language needs only this share.
_PLAUSIBLE_FIT = 0.5
# The share of all its words that those must be.
_LEAST_COVERAGE = 0.2
_LEAST_DISTINCT = 8

# Neighbours that share most of a language's short words are given away by words of their own.
_AFRIKAANS = "nie vir ek hy sy jy hulle baie sal kry gesê hê sê hul hierdie daardie"
_GALICIAN = "unha unhas non coa coas cun cunha dun dunha nun nunha xa moi máis tamén cando súa súas"
_CATALAN = "amb els dels als és més però perquè això aquest aquesta què molt també seva"
_LATIN = "est sunt quod quae cum enim autem atque etiam nec ut"
_ASTURIAN = "ye nun nel colos pola polos tamién dende"
_NEIGHBOURS = {
    "dutch": frozenset(_AFRIKAANS.split()),
    "spanish": frozenset(f"{_GALICIAN} {_CATALAN} {_ASTURIAN} não uma em com".split()),
    "portuguese": frozenset(f"{_GALICIAN} en un con ten".split()),
    "italian": frozenset(f"{_LATIN} {_CATALAN} et de".split()),
    "french": frozenset(_CATALAN.split()),
}
_MOST_FOREIGN = 0.01
# In fewer words a neighbour may happen to use none of its own.
_TELLING_WORDS = 70

# Without accents, since modern Greek was polytonic until 1982 and the ancient is often typed plain.
_MODERN = "να θα δεν για στο στη στην στον στα στις στους ενα ενας ηταν κι σαν γιατι τωρα οχι"
_ANCIENT = "γαρ δε δ μεν ου ουκ ουχ τε τ γε γ ουν δη ην εστι εστιν εις ες εν εκ τω τοις ταις ει ινα"

_GREEK_WORD = re.compile("[α-ω]+")
_GREEK_LETTER = re.compile("[\u0386-\u03ce\u1f00-\u1ffc]")
_ACCENT = re.compile("[\u0300-\u036f]")
_KANA = re.compile("[\u3041-\u30fa]")


def recognise(text: str) -> str | None:
    words = WORD.findall(text)
    letters = sum(map(len, words))
    if not letters:
        return "undetermined"
    if len(_KANA.findall(text)) > letters / 5:
        return "japanese"
    if len(_GREEK_LETTER.findall(text)) > letters / 2:
        return _greek(text)
    return _by_short_words(words)


def could_be(text: str, language: str) -> bool:
    """A far milder test than `recognise`, for a language that there is reason to expect."""
    if language not in _short_words():
        return language == "greek" and len(_GREEK_LETTER.findall(text)) > len(text) / 3
    short = [word for word in WORD.findall(text.lower()) if len(word) <= SHORT_WORD_LETTERS]
    fits = {name: sum(map(listed.__contains__, short)) for name, listed in _short_words().items()}
    return fits[language] == max(fits.values()) and fits[language] > _PLAUSIBLE_FIT * len(short)


def _greek(text: str) -> str | None:
    words = Counter(
        _GREEK_WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFD", text.lower())))
    )
    modern, ancient = (sum(words[w] for w in each.split()) for each in (_MODERN, _ANCIENT))
    # Learned modern Greek keeps many ancient particles, but no ancient text has the modern ones.
    if modern >= max(2, words.total() / 100, ancient / 4):
        return "greek"
    if ancient >= max(2, words.total() / 25, modern * 10):
        return "ancient-greek"
    return None


def _by_short_words(words: list[str]) -> str | None:
    every = Counter(map(str.lower, words))
    short = {word: n for word, n in every.items() if len(word) <= SHORT_WORD_LETTERS}
    # An unlisted word with a capital is a name, unless the whole text is set in capitals.
    small = Counter(filter(str.islower, words))
    ordinary = small if 2 * small.total() > len(words) else every

    def fit(language: str) -> float:
        listed = _short_words()[language]
        own = [n for word, n in short.items() if word in listed]
        if len(own) < _LEAST_DISTINCT or sum(own) < _LEAST_COVERAGE * len(words):
            return 0
        return sum(own) / (sum(own) + sum(ordinary[word] for word in short.keys() - listed))

    best_fit, best = max((fit(language), language) for language in _short_words())
    if best_fit < _LEAST_FIT[best] or (best in _NEIGHBOURS and len(words) < _TELLING_WORDS):
        return None
    foreign = sum(every[word] for word in _NEIGHBOURS.get(best, ()))
    return best if foreign <= _MOST_FOREIGN * len(words) else None


@cache
def _short_words() -> dict[str, frozenset[str]]:
    paragraphs = (each.split() for each in SHORT_WORDS.read_text("utf-8").split("\n\n"))
    return {language: frozenset(words) for language, *words in paragraphs}
