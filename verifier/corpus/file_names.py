"""Authors from names that people give: `Austen_Emma`, `Ann_Lee_essay` and `Ann Lee - Essay`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from verifier.corpus.labels import (
    PARTICLES,
    Label,
    Labelling,
    UnnamedError,
    is_full_name,
    key,
    listed,
    may_be_author,
    most,
)
from verifier.corpus.platforms import namesakes_error

_UNDERSCORED = re.compile(r"([^_]+)_(.+)")
# How a download numbers the second file of one name.
_REPEAT = re.compile(r" ?\(\d{1,2}\)$")
_NUMBERED = re.compile(r"(?i)(?:ch|chapter|part|vol|chunk|sample)?[\d_ -]*")
_COURSE = re.compile(r"[A-Z]{2,5}[ -]?\d{3,4}[A-Z]?")
_LONGEST_NAME = 4
CLASSROOM = "authors from the file names, as in Google Classroom"
AUTHOR_TITLE = "authors from the file names"
FULL_NAMES = "authors from the file names, as First_Last_Title"


def by_file_name(places: Sequence[PurePath], trusting: bool) -> Labelling:
    """The files that fit the likeliest rule. Unless `trusting`, a number is no author."""
    short, dashed = _before_underscore(places, trusting), _around_dash(places)
    if dashed.labels and len(dashed.labels) >= len(short.labels):
        return dashed
    full = by_full_name(list(short.labels))
    return _told_apart(short, full) if full else short


def namesakes(labelling: Labelling) -> UnnamedError | None:
    """Classroom gives two students of one name the same file name, and Drive numbers the second."""
    if labelling.rule == CLASSROOM:
        names = Counter((p.parent, _REPEAT.sub("", p.stem), p.suffix) for p in labelling.labels)
        for place, label in sorted(labelling.labels.items()):
            if names[place.parent, _REPEAT.sub("", place.stem), place.suffix] > 1:
                why = "nothing in the files' names tells them apart"
                return namesakes_error([label.author], place.parent, why)
    return None


def by_full_name(places: Sequence[PurePath]) -> Labelling | None:
    """As `First_Last_Title`, if the second words could be surnames, which few people share."""
    words = {place: place.stem.split("_") for place in places}
    fit = {p: own for p, own in words.items() if own[1:] and _is_word(own[0]) and _is_word(own[1])}
    pairs = {(key(own[0]), key(own[1])) for own in fit.values()}
    seconds = Counter(second for _, second in pairs if second not in PARTICLES)
    if 5 * len(fit) <= 4 * len(places) or most(seconds[second] > 1 for _, second in pairs):
        return None
    users = defaultdict(set)
    for own in fit.values():
        for start in range(2, len(own)):
            users[key("_".join(own[start:]))].add(key(own[0]))
    labels = {}
    for place, own in words.items():
        end = _name_length(own, users) if place in fit else 1
        labels[place] = Label(" ".join(own[:end]), str(place.parent / "_".join(own[end:])))
    return Labelling(FULL_NAMES, labels)


def _is_word(word: str) -> bool:
    return may_be_author(word) and re.sub(r"[.'’-]", "", key(word)).isalpha()


def _name_length(words: Sequence[str], users: Mapping[str, set[str]]) -> int:
    """A name ends where a title begins that others have too, or else after two words."""
    for end in range(2, min(len(words), _LONGEST_NAME + 1)):
        if not _is_word(words[end - 1]):
            break
        if len(users[key("_".join(words[end:]))]) > 1:
            return end
    end = 2
    while end < len(words) and key(words[end - 1]) in PARTICLES:
        end += 1
    return end


def _before_underscore(places: Sequence[PurePath], trusting: bool) -> Labelling:
    """As stylo reads names. A number may be a student's, if the user says there are authors."""
    found = {place: _UNDERSCORED.fullmatch(place.stem) for place in places}
    labels = {
        place: Label(each[1], str(place.parent / each[2]))
        for place, each in found.items()
        if each and may_be_author(each[1]) and (trusting or not each[1].isdigit())
    }
    first, *others = {label.author for label in labels.values()} or {""}
    is_course = len(labels) > 2 and not others and _COURSE.fullmatch(first)
    return Labelling(AUTHOR_TITLE, {} if is_course else labels)


def _around_dash(places: Sequence[PurePath]) -> Labelling:
    """The name may also come last. It is the end that varies more, since a class shares titles."""
    readings = []
    for name_first in (True, False):
        labels = {}
        for place in places:
            stem = _REPEAT.sub("", place.stem)
            name, _, title = stem.partition(" - ") if name_first else stem.rpartition(" - ")[::-1]
            if title.strip() and name.strip() and may_be_author(name):
                labels[place] = Label(name, str(place.parent / title))
        if most(map(is_full_name, {label.author for label in labels.values()})):
            readings.append(Labelling(CLASSROOM, labels))
    if len(readings) == 2 and len(readings[0].authors) == len({p.parent for p in places}):
        return max(readings, key=lambda reading: len(reading.authors))
    return readings[0] if readings else Labelling(CLASSROOM, {})


def _told_apart(short: Labelling, full: Labelling) -> Labelling:
    """`Sam_Abbot_meal` and `Sam_Barlow_meal` are by two, `Dickens_Hard_Times` and
    `Dickens_Bleak_House` by one. Most first names are one student's, and most authors wrote more
    than one title.
    """
    longer, files, titles = defaultdict(set), Counter[str](), defaultdict(set)
    for place, label in full.labels.items():
        longer[key(short.labels[place].author)].add(label.author)
        files[key(label.author)] += 1
        titles[key(PurePath(label.work).name)].add(key(label.author))
    split = [own for own in longer.values() if len(set(map(key, own))) > 1]
    if not split:
        return short
    rests = [PurePath(label.work).name for label in full.labels.values()]
    is_numbered = most(rest and _NUMBERED.fullmatch(rest) for rest in rests)
    is_set = not is_numbered and most(rest and len(titles[key(rest)]) > 1 for rest in rests)
    is_rare = 2 * len(split) <= len(longer)
    recurs = most(count > 1 for count in files.values())
    if is_rare and not is_numbered and (is_set or recurs):
        return full
    names = listed(name.replace(" ", "_") for name in min(split, key=min))
    if is_set or (is_rare and all(rests)):
        doubt = f"{names} are taken as one author's titles. If they are people, write each name"
        return replace(short, doubt=f"{doubt} with a space in place of its underscore.")
    return short
