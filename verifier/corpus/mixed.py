"""A folder that no one rule explains, such as a class's folder with a late essay beside it.

Its authors are guesses, so only a reader whose user has seen them may rely on this.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from verifier.corpus.collection import Collection, by_layout, collect
from verifier.corpus.file_names import by_file_name
from verifier.corpus.labels import most
from verifier.corpus.messages.senders import senders_of
from verifier.corpus.tables import is_table, table_of_authors
from verifier.corpus.texts import Intake, Text, entries
from verifier.documents.archives import is_folder
from verifier.documents.messages.exports import kind_of

PIECEMEAL = "authors as far as the names tell"


def collect_mixed(path: Path, intake: Intake) -> Collection:
    """As `collect`, where that finds several authors. Texts without one are `unnamed`."""
    whole = collect(path, trial := intake.anew(), need_authors=True)
    unexplained = "" if whole.by_author else whole.doubt
    if not whole.by_author:
        whole = replace(whole, texts=(), unnamed=whole.texts)
    pieces = entries(path) if path.is_dir() and not table_of_authors(path) else []
    read = {part.path for text in (*whole.texts, *whole.unnamed) for part in text.parts or [text]}
    is_missing = any(is_table(each) or kind_of(each) for each in pieces if each not in read)
    if len(whole.by_author) < 2 and (is_missing or whole.unnamed) and is_folder(path):
        again = intake.anew()
        named, rest = _piecemeal(pieces, again) if pieces else ([], list(whole.unnamed))
        guessed = _by_most_names(rest, path, again, trial)
        if named or guessed:
            taken = {text.path for text in guessed}
            rest = [text for text in rest if text.path not in taken]
            whole = Collection((*named, *guessed), PIECEMEAL, unnamed=tuple(rest))
            trial = again if pieces else trial
    intake.notes += trial.remarks()
    intake.faults += [fault for fault in trial.faults if fault != unexplained]
    return whole


def _piecemeal(pieces: Sequence[Path], intake: Intake) -> tuple[list[Text], list[Text]]:
    """The texts of the pieces that name their own authors, and the other texts."""
    named: list[Text] = []
    rest: list[Text] = []
    # A table comes first, since it may say whose the files beside it are.
    for piece in sorted(pieces, key=lambda each: not is_table(each)):
        own = collect(piece, trial := intake.anew(), need_authors=is_folder(piece))
        says_who = is_table(piece) or senders_of(own.texts)
        is_named = len(own.by_author) > 1 or bool(says_who and own.by_author)
        listed = {text.path for text in named}
        named += [replace(text, work=f"{piece}/{text.work}") for text in own.texts if is_named]
        others = own.unnamed if is_named else (*own.texts, *own.unnamed)
        rest += [replace(t, author=None, work=None) for t in others if t.path not in listed]
        intake.notes += trial.remarks()
        intake.faults += [fault for fault in trial.faults if fault != own.doubt]
    return named, rest


def _by_most_names(texts: Sequence[Text], path: Path, intake: Intake, whole: Intake) -> list[Text]:
    """The files whose names give an author, if most do. A rubric among essays spoils no rule."""
    places = [text.path.relative_to(path) for text in texts if text.path]
    fit = by_file_name(places, trusting=True).labels
    if not most(place in fit for place in places):
        return []
    # Anonymous marking shows in the names of all the files, and must still be seen.
    trial = replace(intake.anew(), files=whole.files)
    own = [text for text in texts if text.path and text.path.relative_to(path) in fit]
    found = by_layout(own, path, trial, need_authors=True)
    return list(found.texts) if found.by_author else []
