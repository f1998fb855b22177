"""The known and the questioned texts of a case, from paths or from memory."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.corpus.collection import Collection, read_collection
from verifier.corpus.roster import matched
from verifier.corpus.tables import SUFFIXES as TABLE_SUFFIXES
from verifier.corpus.tables import is_table, read_table
from verifier.corpus.texts import Intake, Text
from verifier.documents import prose_of
from verifier.documents.reader import SUFFIXES
from verifier.support.errors import VerifierError

Texts = str | Path | Sequence[str | Path]
Authors = str | os.PathLike[str] | Mapping[str, Texts]

_LONGEST_PATH = 260


@dataclass(frozen=True)
class Documents:
    """A questioned text has an author only if someone claims to have written it.

    `paths` has all that was pointed at, and `notes` name what was not read.
    """

    known: Collection
    questioned: Collection
    paths: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()


class Reader:
    """Reads both sides of a case, and names all their faults at once when they are put together."""

    def __init__(self, encoding: str, keep_all: bool) -> None:
        self._intake, self._paths = Intake(encoding, keep_all), list[Path]()

    def texts(self, given: Texts, name: str, by_one_author: bool = False) -> Collection:
        """Texts in the order given. Those from memory are called `name`, with a number."""
        texts: dict[str, Text] = {}
        for number, item in enumerate(listed(given), 1):
            found = self._read(item, name.replace("#", str(number)))
            if by_one_author and len({text.author for text in found}) > 1:
                self.refuse(f"{item} holds texts by several authors, and a side has only one.")
            texts |= {text.name: replace(text, author=None) for text in found}
        if not texts and not self._intake.faults:
            self.refuse(f"There is no {name.removeprefix('the ').removesuffix(' #')} with words.")
        return Collection(tuple(texts.values()), "no authors named")

    def authors(self, given: Authors, name: str) -> Collection:
        """A collection on disk, or each author's texts under their name."""
        intake = self._intake
        if isinstance(given, Mapping):
            texts = [
                replace(text, author=str(author), work=text.work or text.name)
                for author, own in given.items()
                for number, item in enumerate(listed(own), 1)
                for text in self._read(item, f"{name}, {author}, text {number}")
            ]
            read = {text.author for text in texts}
            intake.notes += [f"{each} has no text." for each in given if str(each) not in read]
            if not texts and not intake.faults:
                self.refuse(f"There is no text with words among the {name}.")
            return Collection(tuple(dict.fromkeys(texts)), "authors as given")
        self._paths.append(path := Path(given))
        try:
            found = read_collection(
                path, intake.encoding, keep_all=intake.keep_all, need_authors=True
            )
        except VerifierError as error:
            self.refuse(str(error))
            return Collection((), "")
        intake.notes += found.notes
        return found

    def course(self, earlier: Authors, new: Authors) -> Documents:
        """A class's earlier work, and submissions that claim its students as their authors."""
        sides = self.authors(earlier, "earlier work"), self.authors(new, "submissions")
        by_path = not isinstance(earlier, Mapping) and not isinstance(new, Mapping)
        return self.case(*matched(*sides, by_path))

    def case(self, known: Collection, questioned: Collection) -> Documents:
        # A wildcard or a folder often takes in the questioned text, which is no known one.
        places = {_place(text) for text in questioned.texts if text.path}
        own = {text.name for text in known.texts if text.path and _place(text) in places}
        self._intake.notes += [
            f"Left out of the known texts: {name} is the questioned one." for name in sorted(own)
        ]
        others = tuple(text for text in known.texts if text.name not in own)
        if own and not others:
            self.refuse("There is no known text to compare the questioned one with.")
        return Documents(
            replace(known, texts=others), questioned, tuple(self._paths), self.finish()
        )

    def one(self, given: str | Path, name: str) -> Collection:
        found = self.texts(given, name)
        if len(found.texts) > 1:
            self.refuse(f"{given} holds {len(found.texts)} texts. Name one as questioned.")
        return found

    def finish(self) -> tuple[str, ...]:
        """What was passed over. If there were faults, an error names them all."""
        return self._intake.finish()

    def refuse(self, fault: str) -> None:
        self._intake.faults.append(fault)

    def _read(self, given: str | Path, name: str) -> list[Text]:
        intake = self._intake
        if not isinstance(given, str):
            self._paths.append(path := Path(given))
            return read_table(path, intake, False) if is_table(path) else intake.read(path)
        try:
            if _is_file_name(given):
                raise VerifierError(
                    f"{name} is the string {given!r}, which looks like the name of a file. "
                    f"A str is scored as a text: to read the file, give Path({given!r})."
                )
            return intake.worded(Text(name, prose_of(given, name, intake.keep_all)))
        except VerifierError as error:
            self.refuse(f"{str(error)[:1].upper()}{str(error)[1:]}")
            return []


def listed(given: Texts) -> Sequence[str | Path]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _is_file_name(text: str) -> bool:
    if len(text) > _LONGEST_PATH or not text.strip(" .") or not text.isprintable():
        return False
    return text.lower().endswith((*filter(None, SUFFIXES), *TABLE_SUFFIXES)) or os.path.exists(text)  # noqa: PTH110


def _place(text: Text) -> tuple[object, ...]:
    """The file, whatever it was called, and the row if it is a table."""
    status = text.path and text.path.stat()
    return status and (status.st_dev, status.st_ino), text.name.removeprefix(str(text.path))
