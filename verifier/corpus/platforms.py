"""The names that course platforms give to the files of a download."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PurePath

from verifier.corpus.labels import Label, Labelling, UnnamedError, is_full_name, key, listed, most
from verifier.documents.prose import counted

# Moodle's and Turnitin's numbers are the submission's, so they change with the assignment.
_MOODLE = re.compile(r"(?P<name>.*?)_(?P<number>\d+)_assignsubmission_")
_TURNITIN = re.compile(r"(?P<number>\d{9,10}) - (?:(?P<name>.*?) ?- (?<= - ))?")
_CANVAS = re.compile(
    r"(?P<name>[^_\sA-Z]*)_(?:LATE_|late_)?(?P<user>[1-9]\d*)_"
    r"(?:(?P<number>[1-9]\d\d+)_|(?:text|link)\.html$)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?anon_(?:LATE_)?[^\W_]+_(?:\d+_|(?:text|link)\.html$)")
_BLACKBOARD = re.compile(
    r"(?P<name>.+?)_(?i:attempt|poging|intento|tentativ[aeo]|versuch)_"
    r"(?P<number>\d{4}(?:-\d\d){5})(?P<receipt>\.txt$)?"
)
# What stands in a name's place under blind marking.
_NOBODY = re.compile(
    r"(?:participante?|partecipante|deelnemer|teilnehmer\W?(?:in)?|συμμετέχων|参加者|anon"
    r"|anonymous(?: student| user)?|student)?[\d -]*"
)
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")


@dataclass(frozen=True)
class _Submitted:
    """A file, the `folder` that it was downloaded into, and the `number` of its submission."""

    place: PurePath
    folder: PurePath
    name: str
    number: str
    user: str | None = None


def is_receipt(path: PurePath) -> bool:
    """Blackboard writes one beside each attempt."""
    return bool((found := _BLACKBOARD.match(path.name)) and found["receipt"])


def without_receipts(paths: Sequence[Path], notes: list[str]) -> list[Path]:
    """They are counted in one note, but for those that are all that a student handed in."""
    receipts = set(filter(is_receipt, paths))
    files = [path for path in paths if path not in receipts]
    attempts = set(map(_attempt, files)) if receipts else set()
    alone = {path for path in receipts if _attempt(path) not in attempts}
    notes += [
        f"Not read: {path} is Blackboard's receipt. If the work was typed into it, save that in a "
        "file of its own."
        for path in sorted(alone)
    ]
    if rest := receipts - alone:
        notes.append(f"Not read: {counted(len(rest), 'Blackboard receipt')}, such as {min(rest)}.")
    return files


def _attempt(path: PurePath) -> PurePath | None:
    """What a Blackboard receipt's path has in common with those of the files that it lists."""
    found = next(_matches(_BLACKBOARD, [path]), None)
    return found.folder / f"{found.name}_{found.number}" if found else None


def by_platform(places: Sequence[PurePath]) -> Labelling | None:
    """The students of a download, or of several. None if most files are not named as in one."""
    downloads, rest = {}, list(places)
    for platform, find in _PLATFORMS.items():
        if found := find(rest):
            downloads[platform] = found
            taken = {each.place for each in found}
            rest = [place for place in rest if place not in taken]
    if 2 * len(rest) >= len(places):
        return None
    labels: dict[PurePath, Label] = {}
    for platform, found in downloads.items():
        for files in _by_folder(found):
            _check_named(files, platform)
            labels |= _labelled(files, platform)
    owners = " and ".join(f"{platform}'s" for platform in downloads)
    doubt = "Platforms spell names differently, so see that no student is listed twice."
    return Labelling(f"authors from {owners} names", labels, doubt if len(downloads) > 1 else "")


def namesakes_error(names: Iterable[str], folder: PurePath, why: str) -> UnnamedError:
    where = f" in {folder}" if folder.parts else ""
    return UnnamedError(
        f"more than one student{where} may be called {listed(names)}, and {why}. "
        "Give each a name of their own in every assignment"
    )


def _matches(pattern: re.Pattern[str], places: Iterable[PurePath]) -> Iterator[_Submitted]:
    """A submission is a file, a folder or a zip, and all within it is its student's."""
    for place in places:
        for depth, part in enumerate(place.parts):
            if found := pattern.match(part):
                name, number, user = map(found.groupdict().get, ("name", "number", "user"))
                yield _Submitted(
                    place, PurePath(*place.parts[:depth]), name or "", number or "", user
                )
                break


def _canvas(places: Sequence[PurePath]) -> list[_Submitted]:
    """`austen_1811_101_Emma.txt` has the form too, but its numbers are no student's own."""
    anonymous = list(_matches(_CANVAS_ANONYMOUS, places))
    hidden = {each.place for each in anonymous}
    found = list(_matches(_CANVAS, (place for place in places if place not in hidden)))
    pairs = {(each.user or "", each.name) for each in found}
    users, names = Counter(user for user, _ in pairs), Counter(name for _, name in pairs)
    # A few students have a namesake or change their name, and not most of a class.
    is_tangled = most(users[user] > 1 for user, _ in pairs) or (
        len(names) > 1 and most(count > 1 for count in names.values())
    )
    is_dated = all(_YEAR.fullmatch(user) for user in users) and len(users) != len(names)
    return anonymous if is_tangled or is_dated else [*anonymous, *found]


def _blackboard(places: Sequence[PurePath]) -> list[_Submitted]:
    """Both the assignment's name and the user's may have underscores in them."""
    named = []
    for files in _by_folder(_matches(_BLACKBOARD, places)):
        splits = {each.name: each.name.rpartition("_") for each in files}
        sizes = Counter(assignment for assignment, _, _ in splits.values())
        columns = zip(*(name.split("_")[:-1] for name in splits), strict=False)
        common = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
        # In one assignment's download, all that the names do not share is the user's.
        shared = {"_".join(common)}
        if most(sizes[assignment] > 1 for assignment, _, _ in splits.values()):
            shared |= _recurring(splits.values())
        for each in files:
            fit = [start for start in shared if each.name.startswith(f"{start}_")]
            user = each.name.removeprefix(f"{max(fit, key=len, default='')}_")
            named.append(replace(each, name=user if "_" in each.name else ""))
    return named


def _recurring(splits: Iterable[tuple[str, str, str]]) -> set[str]:
    """The assignments in a folder of several downloads, most of whose users are in two."""
    users = defaultdict(list)
    for assignment, _, user in splits:
        users[user].append(assignment)
    if not most(len(own) > 1 for own in users.values()):
        return set()
    sizes = Counter(assignment for own in users.values() for assignment in own)
    return {assignment for assignment, size in sizes.items() if size > 1}


_PLATFORMS: dict[str, Callable[[Sequence[PurePath]], list[_Submitted]]] = {
    "Moodle": lambda places: list(_matches(_MOODLE, places)),
    "Blackboard": _blackboard,
    "Turnitin": lambda places: list(_matches(_TURNITIN, places)),
    "Canvas": _canvas,
}


def _by_folder(files: Iterable[_Submitted]) -> Iterable[list[_Submitted]]:
    folders = defaultdict(list)
    for each in files:
        folders[each.folder].append(each)
    return folders.values()


def _check_named(files: Sequence[_Submitted], platform: str) -> None:
    """Blind marking in a language that we do not know shows as one name for a whole class."""
    names = {key(each.name) for each in files}
    hidden = [
        each
        for each in files
        # Canvas leaves out letters that are not Latin, and a user name may be a number.
        if not each.user and _NOBODY.fullmatch(key(each.name)) and not _is_user(each, platform)
    ]
    handed_in = {each.user or each.number for each in files}
    if len(names) == 1 and any(names) and len(handed_in) > 2 and not _is_own_folder(files):
        hidden = list(files)
    if hidden:
        raise UnnamedError(
            f"nobody is named in {platform}'s names such as {min(each.place for each in hidden)}, "
            "as under anonymous marking. Download the work again once the names are revealed"
        )


def _is_user(file: _Submitted, platform: str) -> bool:
    return platform == "Blackboard" and bool(re.fullmatch(r"(?:student)?\d+", key(file.name)))


def _is_own_folder(files: Sequence[_Submitted]) -> bool:
    """Are they one student's, gathered in a folder? It may bear that student's name."""
    (name, *others), folder = {key(each.name) for each in files}, key(files[0].folder.stem)
    letters = re.sub(r"[\W_]", "", folder)
    is_named = bool(letters) and letters in re.sub(r"[\W_]", "", name)
    return not others and (is_named or any(is_full_name(each.name) for each in files))


def _labelled(files: Sequence[_Submitted], platform: str) -> dict[PurePath, Label]:
    """A student's files for one assignment are one work."""
    numbers = defaultdict(set)
    for each in files:
        numbers[each.user or key(each.name)].add(each.number)
    counts = sorted(map(len, numbers.values()), reverse=True)
    # Several downloads may have been unpacked into one folder. A third of a class, and at least
    # two students, will have handed in every assignment; so many are not namesakes.
    assignments = counts[max(len(counts) // 3, 1)] if len(counts) > 1 else 1
    if _is_own_folder(files):
        assignments = counts[0]
    namesakes = [each.name for each in files if len(numbers[key(each.name)]) > assignments]
    if namesakes and platform in ("Moodle", "Turnitin"):
        why = f"{platform}'s numbers change with the assignment"
        raise namesakes_error(namesakes, files[0].folder, why)
    return {
        each.place: Label(
            each.name or each.user or "",
            str(each.folder / each.number if assignments > 1 else each.folder),
            each.user,
        )
        for each in files
    }
