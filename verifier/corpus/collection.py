"""Collections of texts by author: a folder or zip in any layout, or a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from verifier.corpus.file_names import AUTHOR_TITLE
from verifier.corpus.labels import Labelling, UnnamedError, listed
from verifier.corpus.layouts import BY_FOLDER, labellings
from verifier.corpus.messages.picking import picked, split_names
from verifier.corpus.messages.senders import BY_SENDER, by_sender, note_mixed, without_conversations
from verifier.corpus.messages.works import in_works
from verifier.corpus.platforms import by_platform
from verifier.corpus.tables import is_table, read_table, table_of_authors
from verifier.corpus.texts import Intake, Text, labelled, one_name_each
from verifier.documents.archives import is_folder, is_zip
from verifier.documents.prose import counted
from verifier.support.encodings import AUTO

_TABLE = "a table with the columns author and file"
_FORMS = (
    "Give a folder for each author, files named Author_Title.txt, a course platform's download, "
    f"a table with an author and a text column, or {_TABLE}."
)
_NO_AUTHORS = "no authors named"
WHY_UNNAMED = ("is in no author's folder", "names no student")


@dataclass(frozen=True)
class Collection:
    """Either every text has an author and a work, or none has, unless unnamed ones were kept.

    `layout` says how authors were told. `notes` name what was not read, and the user must see them.
    Where the files' names can be read in several ways, the others are its `rivals`, and `doubt` is
    the note that says so. If authors were `inferred` from files' names, the summary lists them.
    `unnamed` are the texts that were passed over because the layout gives them no author.
    """

    texts: tuple[Text, ...]
    layout: str
    notes: tuple[str, ...] = ()
    rivals: tuple["Collection", ...] = field(default=(), compare=False, repr=False)
    doubt: str = ""
    is_inferred: bool = False
    unnamed: tuple[Text, ...] = field(default=(), compare=False, repr=False)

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
        names = f": {listed(self.by_author)}" if self.is_inferred else ""
        return f"{counted(len(self.texts), 'text')}{authors} ({self.layout}{names}){dropped}"


def read_collection(
    path: Path, encoding: str = AUTO, *, keep_all: bool = False, need_authors: bool = False
) -> Collection:
    """With `need_authors`, a collection that does not say who wrote what is refused."""
    intake = Intake(encoding, keep_all)
    return replace(collect(path, intake, need_authors), notes=intake.finish())


def collect(path: Path, intake: Intake, need_authors: bool) -> Collection:
    """As much as can be read. What went wrong is left with `intake`."""
    path, names = split_names(path)
    need_authors = need_authors or bool(names)
    if table := path if is_table(path) else table_of_authors(path):
        found = Collection(tuple(read_table(table, intake, need_authors, path)), "a table")
    elif sent := by_sender(read := intake.read(path), path, names, intake):
        found = Collection(tuple(sent), BY_SENDER)
    else:
        found = by_layout(without_conversations(read, intake), path, intake, need_authors)
    texts = one_name_each(found.texts, intake.notes)
    texts = picked(texts, path, names, intake) if names else texts
    note_mixed(texts, intake)
    texts = in_works(texts)
    if not texts and not intake.faults:
        intake.faults.append(f"{path} holds no text.")
    rivals = tuple(replace(each, texts=tuple(in_works(each.texts))) for each in found.rivals)
    return replace(found, texts=tuple(texts), rivals=() if names else rivals)


def by_layout(texts: list[Text], path: Path, intake: Intake, need_authors: bool) -> Collection:
    """With the authors that the names of the files and folders give. Else `doubt` says why not."""
    root = path if is_folder(path) else path.parent
    places = list(dict.fromkeys(text.path.relative_to(root) for text in texts if text.path))
    readings, fault = [], f"{path} does not say who wrote what. {_FORMS}"
    try:
        if download := by_platform(intake.places(path) or places):
            readings = [download]
        elif places:
            readings = labellings(places, need_authors, is_zip(root))
    except UnnamedError as why:
        fault = f"{path} does not say who wrote what: {why}. Or give {_TABLE}."
        intake.notes += [] if need_authors else [f"{path} is read without authors: {why}."]
    texts = [replace(text, author=None, work=None, author_id=None) for text in texts]
    if not readings:
        intake.faults += [fault] if need_authors and texts else []
        return Collection(tuple(texts), _NO_AUTHORS, doubt=fault if need_authors else "")

    found, *rivals = (_as_read(texts, root, each, intake.keep_unnamed) for each in readings)
    doubt = readings[0].doubt and f"{path}: {readings[0].doubt}"
    intake.notes += filter(None, (*found.notes, doubt))
    # No task lists a population, so a rule that its user may not expect is told here.
    if not need_authors and found.layout not in (BY_FOLDER, AUTHOR_TITLE) and not doubt:
        intake.notes.append(f"{path} is read as {found.summary}.")
    return replace(found, rivals=tuple(rivals), doubt=doubt)


def _as_read(
    texts: Sequence[Text], root: Path, reading: Labelling, keep_unnamed: bool
) -> Collection:
    notes: list[str] = []
    named = labelled(texts, root, reading.labels, notes)
    why = WHY_UNNAMED[reading.rule != BY_FOLDER]
    unnamed = tuple(text for text in named if text.author is None and not keep_unnamed)
    notes += [f"Not read: {text.name} {why}." for text in unnamed]
    kept = tuple(text for text in named if text.author is not None or keep_unnamed)
    is_inferred = reading.rule != BY_FOLDER
    return Collection(kept, reading.rule, tuple(notes), is_inferred=is_inferred, unnamed=unnamed)
