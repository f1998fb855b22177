"""Who wrote what in a folder, from the names of its files and folders alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from verifier.corpus.file_names import CLASSROOM, by_file_name, by_full_name, namesakes
from verifier.corpus.labels import (
    Label,
    Labelling,
    UnnamedError,
    is_assignment,
    is_full_name,
    key,
    listed,
    may_be_author,
    most,
)
from verifier.documents.archives import is_zip

BY_FOLDER = "a folder an author"
_WHOLE = "taken whole"
_LEAST_NAMED = 0.75


def labellings(places: Sequence[PurePath], need_authors: bool, is_packed: bool) -> list[Labelling]:
    """The likeliest reading, and then others that a second collection could bear out.

    There is none if the names do not look like authors'. `is_packed` is for the files of a zip.
    """
    inner = _unwrapped(places, is_packed)
    found = [each for each in _readings(list(inner), need_authors) if need_authors or each.several]
    if found and (clash := namesakes(found[0])):
        raise clash
    return [
        replace(each, labels={inner[place]: label for place, label in each.labels.items()})
        for each in found
        if not namesakes(each)
    ]


def _unwrapped(places: Sequence[PurePath], is_packed: bool) -> dict[PurePath, PurePath]:
    """Each place without the folders that only wrap the collection, and as it was."""
    depth = 0
    while len({place.parts[depth] for place in places}) == 1:
        least = min(len(place.parts) for place in places) - depth
        is_packed = is_packed or is_zip(PurePath(places[0].parts[depth]))
        # The last folder may be a single author's, unless it is how a class was zipped.
        if least < 2 or (least == 2 and not (is_packed and _names_several(places))):
            break
        depth += 1
    return {PurePath(*place.parts[depth:]): place for place in places}


def _names_several(places: Sequence[PurePath]) -> bool:
    named = by_file_name(places, True)
    return _covers(named, places) and named.several


def _readings(places: Sequence[PurePath], need_authors: bool) -> Iterator[Labelling]:
    filed = [place for place in places if place.parts[1:] and _bare(place.parts[0]).strip()]
    by_folder = Labelling(BY_FOLDER, {p: Label(_bare(p.parts[0]), _work(p)) for p in filed})
    folders = set() if _is_pan_corpus(places) else by_folder.authors
    is_all_filed = len(filed) == len(places)
    has_folders = len(folders) >= (1 if need_authors else 2)
    by_name = by_file_name(places, need_authors and not folders)
    if folders and most(map(is_assignment, folders)):
        yield from _under_assignments(places, need_authors, by_folder)
    elif has_folders and is_all_filed:
        yield from _folders_or_files(places, by_folder)
    elif _covers(by_name, places) and (need_authors or by_name.several):
        yield from _with_full_names(by_name)
    elif has_folders and need_authors and len(folders) > 1:
        yield by_folder
    elif need_authors and not filed and all(is_full_name(place.stem) for place in places):
        yield from _each_named(places, "the file names", lambda place: place.stem)
    else:
        named = by_folder.labels if has_folders else by_name.labels
        if 0 < len(odd := set(places) - set(named)) < len(places) / 2:
            raise UnnamedError(f"no author can be told for {listed(odd)}")


def _is_pan_corpus(places: Sequence[PurePath]) -> bool:
    """Its folders are problems, each with texts by up to two authors."""
    names = [place.name.lower() for place in places]
    return "unknown.txt" in names and all(name.startswith(("known", "unknown")) for name in names)


def _under_assignments(
    places: Sequence[PurePath], need_authors: bool, by_folder: Labelling
) -> Iterator[Labelling]:
    found = [
        each
        for each in _within_folders(places, need_authors)
        if _recurs(each)
        or not each.rule.endswith(_WHOLE)
        or (need_authors and not by_folder.several)
    ]
    if not found:
        names = listed(label.author for label in by_folder.labels.values())
        odd = set(places) - set(by_file_name(places, True).labels)
        raise UnnamedError(
            f"its folders ({names}) are named as assignments are, and no author can be told for "
            f"{listed(odd or places)}"
        )
    yield from found


def _folders_or_files(places: Sequence[PurePath], by_folder: Labelling) -> Iterator[Labelling]:
    """`ann/meal_1.txt` and `meal/ann_1.txt` have one form. Folders are authors, unless the names
    within them recur from folder to folder, and more speaks for those as a class.
    """
    within = list(_within_folders(places, True))
    folders = {label.author for label in by_folder.labels.values()}
    crossing = (
        other
        for other in within
        if len(other.authors) > len(folders) and _recurs(other)
        if not other.authors & by_folder.authors
    )
    if most(map(is_full_name, folders)) or not (other := next(crossing, None)):
        yield from (by_folder, *within)
        return
    names = {label.author for label in other.labels.values()}
    # As in journey/Ann_journey.txt.
    is_titled = most(
        by_folder.labels[place].author.casefold() in PurePath(label.work).name.casefold().split("_")
        for place, label in other.labels.items()
        if not other.rule.endswith(_WHOLE)
    )
    if is_titled or (most(map(is_full_name, names)) and len(names) >= 2 * len(folders)):
        doubt = (
            f"Its folders ({listed(folders)}) are taken for assignments, and {listed(names)} for "
            "authors. If that is wrong, give a table with the columns author and file."
        )
        yield from (replace(other, doubt=f"{doubt} {other.doubt}".strip()), *within, by_folder)
    else:
        doubt = (
            f"Its folders ({listed(folders)}) are taken for authors, and {listed(names)} for "
            "titles. If they are assignments, name them as in 'Assignment 1'."
        )
        yield from (replace(by_folder, doubt=doubt), *within)


def _within_folders(places: Sequence[PurePath], trusting: bool) -> Iterator[Labelling]:
    """The ways in which the files of an assignment's folder may name their students."""
    if all(len(place.parts) > 2 for place in places):
        yield from _each_named(places, "folders within the assignments", lambda p: p.parts[1])
    by_name = by_file_name(places, trusting)
    if _covers(by_name, places):
        yield from _with_full_names(by_name)
    yield from _each_named(places, "the file names", lambda place: place.stem)


def _covers(by_name: Labelling, places: Sequence[PurePath]) -> bool:
    """In a class, a few students always upload a file under a name of their own choosing."""
    is_class = by_name.several and (by_name.rule == CLASSROOM or _recurs(by_name))
    return len(by_name.labels) >= len(places) * (_LEAST_NAMED if is_class else 1)


def _with_full_names(by_name: Labelling) -> Iterator[Labelling]:
    return filter(None, (by_name, by_full_name(list(by_name.labels))))


def _each_named(
    places: Sequence[PurePath], source: str, name: Callable[[PurePath], str]
) -> Iterator[Labelling]:
    labels = {place: Label(_bare(name(place)), place.parts[0]) for place in places}
    # Short numbers count a folder's files, and long ones are students'.
    names = {label.author for label in labels.values()}
    if all(may_be_author(each) and not (each.isdigit() and len(each) < 5) for each in names):
        yield Labelling(f"authors from {source}, {_WHOLE}", labels)


def _recurs(labelling: Labelling) -> bool:
    """Are most of its authors in more than one folder?"""
    folders = defaultdict(set)
    for place, label in labelling.labels.items():
        folders[key(label.author)].add(place.parts[:-1][:1])
    return most(len(own) > 1 for own in folders.values())


def _bare(folder: str) -> str:
    return PurePath(folder).stem if is_zip(PurePath(folder)) else folder


def _work(place: PurePath) -> str:
    """The file or subfolder. Zipping the folder `ann` makes `ann.zip/ann`, which is no work."""
    first, second, *rest = place.parts
    return rest[0] if rest and is_zip(PurePath(first)) and second == _bare(first) else second
