"""Collections of texts: a folder an author, a flat folder of Author_Title files, or a table."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.corpus.messages.picking import picked, split_names
from verifier.corpus.messages.senders import BY_SENDER, by_sender, note_mixed, without_conversations
from verifier.corpus.messages.works import in_works
from verifier.corpus.tables import is_table, read_table
from verifier.corpus.texts import Intake, Text
from verifier.documents.prose import counted
from verifier.support.encodings import AUTO

_AUTHOR_TITLE = re.compile(r"([^_]+)_(.+)")
# What else the part of a name before an underscore is apt to be.
_NO_AUTHOR = re.compile(
    r"(?:text|txt|doc|document|file|sample|essay|letter|chapter|ch|part|page|post|article|review"
    r"|paper|story|speech|mail|email|message|note|week|draft|final|copy|scan|book|assignment"
    r"|known|unknown|questioned|disputed|reference|ref|other|train|test|the|an?)s?[\d -]*"
    r"|(?:1[5-9]|20)\d\d(?:-?\d\d){0,2}",
    re.IGNORECASE,
)
_FORMS = (
    "Give a folder for each author, files named Author_Title.txt, or a table with an author and a "
    "text column."
)


@dataclass(frozen=True)
class Collection:
    """Either every text has an author and a work, or none has.

    `layout` says how authors were told. `notes` name what was not read, and the user must see them.
    """

    texts: tuple[Text, ...]
    layout: str
    notes: tuple[str, ...] = ()

    @property
    def by_author(self) -> dict[str, list[Text]]:
        """Empty if the collection names no authors."""
        authors: dict[str, list[Text]] = {}
        for text in self.texts:
            if text.author is not None:
                authors.setdefault(text.author, []).append(text)
        return dict(sorted(authors.items()))

    @property
    def summary(self) -> str:
        """What was read and what was dropped from it, in a line."""
        authors = f" by {counted(len(self.by_author), 'author')}" if self.by_author else ""
        kinds = dict.fromkeys(kind for text in self.texts for kind, _ in text.prose.dropped)
        touched = counted(sum(bool(text.prose.dropped) for text in self.texts), "text")
        dropped = f"; dropped from {touched}: {', '.join(kinds)}" if kinds else ""
        return f"{counted(len(self.texts), 'text')}{authors} ({self.layout}){dropped}"


def read_collection(
    path: Path, encoding: str = AUTO, *, keep_all: bool = False, need_authors: bool = False
) -> Collection:
    """With `need_authors`, a collection that does not say who wrote what is refused."""
    intake = Intake(encoding, keep_all)
    path, names = split_names(path)
    need_authors = need_authors or bool(names)
    if is_table(path):
        texts, layout = read_table(path, intake, need_authors), "a table"
    elif sent := by_sender(read := intake.read(path), path, names, intake):
        texts, layout = sent, BY_SENDER
    else:
        texts, layout = _attribute(without_conversations(read, intake), path, intake, need_authors)
    texts = _one_spelling(texts, intake)
    texts = picked(texts, path, names, intake) if names else texts
    note_mixed(texts, intake)
    texts = in_works(texts)
    if not texts and not intake.faults:
        intake.faults.append(f"{path} holds no text.")
    return Collection(tuple(texts), layout, intake.finish())


def _attribute(
    texts: list[Text], root: Path, intake: Intake, need_authors: bool
) -> tuple[list[Text], str]:
    places = [Path(text.name).relative_to(root if root.is_dir() else root.parent) for text in texts]
    # An archive unpacks into a folder of its own.
    while places and all(len(p.parts) > 2 and p.parts[0] == places[0].parts[0] for p in places):
        places = [Path(*place.parts[1:]) for place in places]
    folders = {place.parts[0] for place in places if len(place.parts) > 1}
    loose = [text for text, place in zip(texts, places, strict=True) if len(place.parts) == 1]
    # The folders of a PAN corpus are problems, each with texts by up to two authors.
    if any(place.name.lower() == "unknown.txt" for place in places) and all(
        place.name.lower().startswith(("known", "unknown")) for place in places
    ):
        folders = set()
    by_folder = len(folders) >= (1 if need_authors else 2)
    unfit = [text for text in texts if not _named(text, need_authors and not folders)]

    if texts and not unfit and not (by_folder and not loose):
        named = [_named(text, True) or text for text in texts]
        if need_authors or len({text.author for text in named}) > 1:
            return named, "authors from the file names"
    if by_folder and (not loose or (need_authors and len(folders) > 1)):
        intake.notes += [f"Not read: {text.name} is in no author's folder." for text in loose]
        return [
            replace(text, author=place.parts[0], work=place.parts[1])
            for text, place in zip(texts, places, strict=True)
            if len(place.parts) > 1
        ], "a folder an author"

    odd = loose if by_folder else unfit
    nearly = 0 < len(odd) < len(texts) / 2
    which = f" No author can be told for {', '.join(text.name for text in odd)}." if nearly else ""
    if need_authors and texts:
        intake.faults.append(f"{root} does not say who wrote what.{which} {_FORMS}")
    elif nearly:
        intake.notes.append(f"{root} is read without authors.{which}")
    return texts, "no authors named"


def _named(text: Text, trusting: bool) -> Text | None:
    """The text with the author and work that its file's name gives, as stylo reads them."""
    found = _AUTHOR_TITLE.fullmatch(Path(text.name).stem)
    if not found or not found[1].strip() or (_NO_AUTHOR.fullmatch(found[1]) and len(found[1]) > 1):
        return None
    # A number may be a student's, but only where the user says that there are authors.
    if found[1].isdigit() and not trusting:
        return None
    return replace(text, author=found[1], work=found[2])


def _one_spelling(texts: Sequence[Text], intake: Intake) -> list[Text]:
    """Names that differ only in case, spacing or the encoding of accents are one author's."""
    spellings: dict[str, str] = {}
    result = []
    for text in texts:
        if text.author is not None:
            name = " ".join(unicodedata.normalize("NFC", text.author).split())
            first = spellings.setdefault(name.casefold(), name)
            if first != name:
                intake.notes.append(f"'{name}' and '{first}' are taken to be one author.")
            text = replace(text, author=first)
        result.append(text)
    return result
