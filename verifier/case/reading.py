"""The texts of a case, from paths or from memory, with every fault named at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from verifier.case.exhibits import read_side
from verifier.corpus.collection import Collection, read_collection, read_texts
from verifier.corpus.roster import matched
from verifier.corpus.texts import Intake, Text
from verifier.support.errors import VerifierError

Texts = str | Path | Sequence[str | Path]
Authors = str | PathLike[str] | Mapping[str, Texts]


@dataclass
class Reader:
    """Reads a case's input under headings. `paths` has all that it was pointed at."""

    encoding: str
    keep_all: bool
    paths: list[Path] = field(default_factory=list)
    _read: dict[str, Collection] = field(default_factory=dict)
    _faults: list[str] = field(default_factory=list)

    def authors(self, heading: str, given: Authors) -> None:
        """A collection on disk, or each author's texts under their name."""
        if not isinstance(given, Mapping):
            self.paths.append(path := Path(given))
            try:
                self._read[heading] = read_collection(
                    path, self.encoding, keep_all=self.keep_all, need_authors=True
                )
            except VerifierError as error:
                self._faults.append(str(error))
            return
        intake = Intake(self.encoding, self.keep_all)
        texts = [
            replace(text, author=str(author), work=text.work or text.name)
            for author, own in given.items()
            for text in self._side(own, f"{heading.lower()}, {author}, text", intake)
        ]
        read = {text.author for text in texts}
        intake.notes += [f"{author} has no text." for author in given if str(author) not in read]
        self._keep(heading, texts, "authors as given", intake)

    def one_author(self, heading: str, given: Texts) -> None:
        intake = Intake(self.encoding, self.keep_all)
        self._keep(heading, self._side(given, "known text", intake), "one author", intake)

    def texts(self, heading: str, given: Texts) -> None:
        """Texts whose authors are in question, in the order given."""
        intake, texts = Intake(self.encoding, self.keep_all), list[Text]()
        for number, item in enumerate(listed(given), 1):
            if not isinstance(item, Path):
                texts += read_side(item, f"questioned text {number}", intake)
                continue
            self.paths.append(item)
            try:
                found = read_texts([item], self.encoding, keep_all=self.keep_all)
                texts += found.texts
                intake.notes += found.notes
            except VerifierError as error:
                intake.faults.append(str(error))
        self._keep(heading, texts, "no authors named", intake)

    def pair(self, earlier: str, new: str) -> None:
        """Two collections that were read should have the same authors."""
        if earlier in self._read and new in self._read:
            self._read[earlier], self._read[new] = matched(self._read[earlier], self._read[new])

    def finish(self) -> dict[str, Collection]:
        if self._faults:
            raise VerifierError("\n".join(dict.fromkeys(self._faults)))
        return self._read

    def _side(self, given: Texts, name: str, intake: Intake) -> list[Text]:
        items = listed(given)
        self.paths += [item for item in items if isinstance(item, Path)]
        return [
            t for n, item in enumerate(items, 1) for t in read_side(item, f"{name} {n}", intake)
        ]

    def _keep(self, heading: str, texts: Iterable[Text], layout: str, intake: Intake) -> None:
        distinct = tuple({(text.author, text.name): text for text in texts}.values())
        if not distinct and not intake.faults:
            intake.faults.append(f"{heading}: there is no text with words in it.")
        if intake.faults:
            self._faults += [*intake.faults, *intake.notes]
        else:
            self._read[heading] = Collection(distinct, layout, intake.finish())


def listed(given: Texts) -> Sequence[str | Path]:
    return [given] if isinstance(given, str | Path) else given


def arguments(given: Texts) -> list[str]:
    """How a command line would name the input. What came from memory has no such name."""
    return [str(item) if isinstance(item, Path) else "TEXT" for item in listed(given)]
