"""The known and the questioned texts of a case, from paths or from memory."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verifier.corpus.collection import Collection, collect
from verifier.corpus.messages.picking import split_names
from verifier.corpus.messages.senders import senders_of
from verifier.corpus.messages.works import SEPARATOR, by_file, by_writer, in_works, joined
from verifier.corpus.roster import matched
from verifier.corpus.tables import SUFFIXES as TABLE_SUFFIXES
from verifier.corpus.tables import is_table, read_table
from verifier.corpus.texts import Intake, Text
from verifier.documents import prose_of
from verifier.documents.archives import identity
from verifier.documents.messages.sender import some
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
        """Texts in the order given. Those from memory are called `name`, with a number.

        One author's messages come as works. Otherwise each sender in a file has one text.
        """
        texts: dict[object, Text] = {}
        for number, item in enumerate(listed(given), 1):
            found = self._read(item, name.replace("#", str(number)))
            if not by_one_author:
                found = by_writer(found, str(item)) if _is_pick(item) else by_file(found)
            elif not _is_pick(item):
                self._check_one_author(item, found)
            texts |= {(t.name, t.sending, t.text): replace(t, author=None) for t in found}
        if not texts and not self._intake.faults:
            self.refuse(f"There is no {name.removeprefix('the ').removesuffix(' #')} with words.")
        read = list(texts.values())
        if by_one_author and len(senders := senders_of(read)) > 1 and not self._intake.faults:
            self._intake.notes.append(f"Messages from {some(senders)} are taken as one writer's.")
        return Collection(tuple(in_works(read) if by_one_author else read), "no authors named")

    def authors(self, given: Authors, name: str) -> Collection:
        """A collection on disk, or each author's texts under their name."""
        return self._corrected(self._authors(given, name))

    def collection(self, path: Path, keep_unnamed: bool = True) -> Collection:
        """A collection on disk, which need not say who wrote what.

        If it names only some texts' authors, the others are passed over unless `keep_unnamed`.
        """
        self._intake.keep_unnamed = keep_unnamed
        return self._corrected(self._collection(path, need_authors=False))

    def _corrected(self, read: Collection) -> Collection:
        """Where a user who has seen what was read can put it right."""
        return read

    def _authors(self, given: Authors, name: str) -> Collection:
        intake = self._intake
        if isinstance(given, Mapping):
            texts = [
                replace(text, author=str(author), work=text.work or text.name)
                for author, own in given.items()
                for number, item in enumerate(listed(own), 1)
                for text in self._own(item, f"{name}, {author}, text {number}")
            ]
            read = {text.author for text in texts}
            intake.notes += [f"{each} has no text." for each in given if str(each) not in read]
            if not texts and not intake.faults:
                self.refuse(f"There is no text with words among the {name}.")
            return Collection(tuple(in_works(dict.fromkeys(texts))), "authors as given")
        return self._collection(Path(given))

    def _collection(self, path: Path, need_authors: bool = True) -> Collection:
        intake = self._intake
        self._paths.append(split_names(path)[0])
        try:
            found = collect(path, own := intake.anew(), need_authors)
            found = replace(found, notes=own.finish())
        except VerifierError as error:
            self.refuse(str(error))
            return Collection((), "")
        intake.notes += found.notes
        return found

    def course(self, earlier: Authors, new: Authors) -> Documents:
        """A class's earlier work, and submissions that claim its students as their authors."""
        before, after = self._roster(earlier, new)
        return self.case(before, replace(after, texts=tuple(by_file(after.texts))))

    def _roster(self, earlier: Authors, new: Authors) -> tuple[Collection, Collection]:
        sides = self._authors(earlier, "earlier work"), self._authors(new, "submissions")
        return matched(*sides, self._intake.notes)

    def case(self, known: Collection, questioned: Collection) -> Documents:
        # A wildcard or a folder often takes in the questioned text, which is no known one.
        places = {_place(part) for text in questioned.texts for part in parts_of(text) if part.path}
        own: set[str] = set()
        others = []
        for text in known.texts:
            parts = parts_of(text)
            left = [part for part in parts if not part.path or _place(part) not in places]
            if len(left) == len(parts):
                others.append(text)
                continue
            kept = set(map(id, left))
            own.update(
                [part.name for part in parts if id(part) not in kept] if left else [text.name]
            )
            if left:
                others.append(replace(joined(left, text.name), author=text.author, work=text.work))
        self._intake.notes += [
            f"Left out of the known texts: {name} is the questioned one." for name in sorted(own)
        ]
        if own and not others:
            self.refuse("There is no known text to compare the questioned one with.")
        return Documents(
            replace(known, texts=tuple(others)), questioned, tuple(self._paths), self.finish()
        )

    def one(self, given: str | Path, name: str) -> Collection:
        """One document. One sender's messages are one, in the order in which they were sent."""
        found = self.texts(given, name)
        if found.texts[1:] and all(text.sending for text in found.texts):
            self._check_one_author(given, found.texts)
            return replace(found, texts=tuple(by_writer(found.texts, str(given))))
        if len(found.texts) > 1:
            self.refuse(f"{given} holds {len(found.texts)} texts. Name one as questioned.")
        return found

    def finish(self) -> tuple[str, ...]:
        """What was passed over. If there were faults, an error names them all."""
        return self._intake.finish()

    def refuse(self, fault: str) -> None:
        self._intake.faults.append(fault)

    def _own(self, given: str | Path, name: str) -> list[Text]:
        """What is given as one author's."""
        found = self._read(given, name)
        if not _is_pick(given):
            self._check_one_author(given, [text for text in found if text.sending])
        return found

    def _check_one_author(self, given: str | Path, texts: Sequence[Text]) -> None:
        authors = sorted({text.author for text in texts if text.author is not None})
        if len(found := authors if authors[1:] else senders_of(texts)) > 1:
            first = found[0] if isinstance(found[0], str) else found[0].address
            self.refuse(
                f"{given} holds texts by several authors, and a side has only one: {some(found)}. "
                f"Name one, as in {shlex.quote(f'{given}{SEPARATOR}{first}')}."
            )

    def _read(self, given: str | Path, name: str) -> list[Text]:
        intake = self._intake
        if _is_pick(given):
            texts = self._collection(Path(given)).texts
            return [part for text in texts for part in parts_of(text)]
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


def _is_pick(given: str | Path) -> bool:
    return not isinstance(given, str) and bool(split_names(Path(given))[1])


def parts_of(text: Text) -> Sequence[Text]:
    return text.parts or [text]


def _is_file_name(text: str) -> bool:
    if len(text) > _LONGEST_PATH or not text.strip(" .") or not text.isprintable():
        return False
    file = text.partition(SEPARATOR)[0]
    suffixes = *filter(None, SUFFIXES), *TABLE_SUFFIXES, ".mbox", ".zip"
    return file.lower().endswith(suffixes) or os.path.exists(file)  # noqa: PTH110


def _place(text: Text) -> tuple[object, ...]:
    """The file, whatever it was called, and the row or the sender if it has many texts."""
    within = text.sending.sender.address if text.sending else text.name.removeprefix(str(text.path))
    return text.path and identity(text.path), within
