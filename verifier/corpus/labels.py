"""Who wrote which file, as one rule reads the files' names, and what may pass for a name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import NamedTuple

from verifier.documents.messages.sender import some
from verifier.support.errors import VerifierError

# What else the part of a name before an underscore is apt to be.
_NO_AUTHOR = re.compile(
    r"(?:text|txt|doc|document|file|sample|essay|letter|chapter|ch|part|page|post|article|review"
    r"|paper|story|speech|mail|email|message|note|week|draft|final|copy|scan|book|assignment"
    r"|known|unknown|questioned|disputed|reference|ref|other|train|test|the|an?)s?[\d -]*"
    r"|(?:1[5-9]|20)\d\d(?:-?\d\d){0,2}",
    re.IGNORECASE,
)
# "Essay", "week 3", "ENG101 Lab 2 - Acids", and what platforms call a download. Not "Ann essay".
_ASSIGNMENT = re.compile(
    r"(?:[a-z]{2,5}[ -]?\d{3,4}[ _-]+)?(?:\d{1,2}[ _.-]*)?(?:final[ _-]|midterm[ _-])?"
    r"(?:assignment|assessment|essay|task|week|homework|hw|lab|quiz|exam|coursework|project|paper"
    r"|unit|module|term|semester|midterm|submission|opdracht|opstel|tarea|ensayo|devoir|aufgabe"
    r"|aufsatz|compito|tarefa|εργασία)s?(?:[ _#(-]*\d.*|[ _][a-z])?"
    r"|gradebook_.+",
    re.IGNORECASE,
)
PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le te ten ter van von y".split()  # noqa: SIM905
)

# A name, and an id if there is one.
_Named = tuple[str, str | None]


class Label(NamedTuple):
    """`author_id` is a number that stays with its student, where a platform gives one."""

    author: str
    work: str
    author_id: str | None = None


@dataclass(frozen=True)
class Labelling:
    """`labels` are by each file's place in its collection. `doubt` says how they may be wrong."""

    rule: str
    labels: Mapping[PurePath, Label]
    doubt: str = ""

    @property
    def authors(self) -> set[str]:
        return {key(label.author) for label in self.labels.values()}

    @property
    def several(self) -> bool:
        return len(self.authors) > 1


class UnnamedError(VerifierError):
    """Names are absent or ambiguous. The message says why, as a clause."""


def spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def key(name: str) -> str:
    """Two exports may differ in a name's case, spacing or encoding of accents."""
    return spelling(name).casefold()


def usual_names(given: Sequence[_Named], notes: list[str]) -> dict[_Named, str]:
    """One name an author, for names that differ in case, spacing or the encoding of accents.

    A platform's id outweighs a name: it joins a student's two names, and tells namesakes apart.
    """
    called, holders = defaultdict(set), defaultdict(set)
    for name, number in given:
        if number:
            called[number].add(name.removesuffix(f" ({number})"))
    for number, names in called.items():
        holders[key(min(names))].add(number)
        if len(names) > 1:
            notes.append(f"{listed(names)} have one id, {number}, and are taken to be one author.")
    spellings: dict[str, str] = {}
    usual = {}
    for name, number in dict.fromkeys(given):
        shown = spelling(min(called[number]) if number else name)
        if number and len(holders[key(shown)]) > 1:
            shown += f" ({number})"
        usual[name, number] = first = spellings.setdefault(key(shown), shown)
        if first != shown:
            notes.append(f"'{shown}' and '{first}' are taken to be one author.")
    return usual


def may_be_author(name: str) -> bool:
    name = name.strip()
    return len(name) == 1 or bool(
        name and not _NO_AUTHOR.fullmatch(name) and not is_assignment(name)
    )


def is_assignment(name: str) -> bool:
    return bool(_ASSIGNMENT.fullmatch(spelling(name)))


def is_full_name(name: str) -> bool:
    """Is it written as "Ann Lee" or "Dijk, Jan van" are? So is "Hard Times"."""
    words = [word for word in spelling(name).replace(",", " ").split() if word not in PARTICLES]
    return (
        2 <= len(words) <= 5
        and all(not word[0].islower() and re.sub(r"[.'’-]", "", word).isalpha() for word in words)
        and may_be_author(words[0])
        and may_be_author(words[-1])
    )


def most(answers: Iterable[object]) -> bool:
    counted = list(map(bool, answers))
    return 2 * sum(counted) > len(counted)


def listed(names: Iterable[object]) -> str:
    return some(sorted(set(map(str, names))))
