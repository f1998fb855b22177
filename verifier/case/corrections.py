"""Reading a case for a user who has seen what was understood of it, and has put that right."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from verifier.case.reading import Authors, Reader, parts_of
from verifier.corpus.collection import WHY_UNNAMED, Collection, collect
from verifier.corpus.labels import key, spelling
from verifier.corpus.messages.picking import split_names
from verifier.corpus.messages.senders import senders_of
from verifier.corpus.messages.works import SEPARATOR, in_works
from verifier.corpus.mixed import PIECEMEAL, collect_mixed
from verifier.corpus.roster import matched
from verifier.corpus.texts import Intake, Text, one_name_each
from verifier.documents.messages.sender import some
from verifier.documents.restoring import restored
from verifier.support.errors import VerifierError
from verifier.support.previews import Corrections, Preview, PreviewedText

_UNREAD = "Not read: "
_GIVEN = "authors as given"


class CorrectingReader(Reader):
    """A file that cannot be read stops nothing, since the user has been shown it. That, and each
    correction, is noted for the result.

    The files may be anyone's, so no table among them may name a file outside its own folder.
    """

    def __init__(self, intake: Intake, corrections: Corrections) -> None:
        super().__init__(intake.encoding, intake.keep_all)
        self._intake = replace(intake.anew(), is_confined=True)
        self._corrections = corrections

    def preview_texts(self, paths: Sequence[Path]) -> Preview:
        texts = [text for path in paths for text in self._read(path, "")]
        return _preview(Collection(tuple(texts), ""), self.finish())

    def preview_collection(self, path: Path, need_authors: bool, keep_unnamed: bool) -> Preview:
        self._intake.keep_unnamed = keep_unnamed
        return _preview(self._collection(path, need_authors), self.finish())

    def preview_course(self, earlier: Path, new: Path) -> tuple[Preview, Preview]:
        before = self._collection(earlier)
        own = set(self._intake.notes)
        before, after = matched(before, self._collection(new), self._intake.notes)
        notes = self.finish()
        return (
            _preview(before, [note for note in notes if note in own]),
            _preview(after, [note for note in notes if note not in own]),
        )

    def _read(self, given: str | Path, name: str) -> list[Text]:
        if not isinstance(given, str):
            _check_pick(given)
        faults = len(self._intake.faults)
        texts = super()._read(given, name)
        self._pass_over(faults)
        return self._without_left_out(texts)

    def _collection(self, path: Path, need_authors: bool = True) -> Collection:
        _check_pick(path)
        intake, (place, names) = self._intake, split_names(path)
        self._paths.append(place)
        own, faults = intake.anew(), len(intake.faults)
        is_mixed = need_authors and not names
        found = collect_mixed(path, own) if is_mixed else collect(path, own, need_authors)
        intake.notes += own.remarks()
        intake.faults += own.faults
        self._pass_over(faults)
        return replace(found, notes=own.remarks())

    def _roster(self, earlier: Authors, new: Authors) -> tuple[Collection, Collection]:
        before, after = map(self._corrected, super()._roster(earlier, new))
        # A name that was typed may be spelt otherwise on the other side.
        return matched(replace(before, rivals=()), replace(after, rivals=()), self._intake.notes)

    def _corrected(self, read: Collection) -> Collection:
        given = [part for text in (*read.texts, *read.unnamed) for part in parts_of(text)]
        texts, notes = self._with_authors(self._without_left_out(given)), self._intake.notes
        if texts == given and read.texts and read.layout != PIECEMEAL:
            return read
        notes[:] = _not_about(read.unnamed, notes)
        if read.layout == PIECEMEAL:
            notes.append("No one rule tells who wrote what, so authors are as the user saw them.")
        if self._intake.keep_unnamed:
            texts = one_name_each(texts, notes)
        elif read.unnamed or any(text.author for text in texts):
            if nameless := [text.name for text in texts if text.author is None]:
                notes.append(f"{_UNREAD}no author is named for {some(nameless)}.")
            texts = one_name_each([text for text in texts if text.author is not None], notes)
        if not texts:
            self.refuse("No text with an author is left in one of the collections.")
        is_given = not read.by_author and any(text.author for text in texts)
        layout = _GIVEN if is_given else read.layout
        return replace(read, texts=tuple(in_works(texts)), layout=layout, unnamed=())

    def _without_left_out(self, texts: list[Text]) -> list[Text]:
        left_out = self._corrections.left_out
        if names := dict.fromkeys(name for name in map(_name, texts) if name in left_out):
            self._intake.notes.append(f"Left out by the user: {some(names)}.")
        return [text for text in texts if _name(text) not in left_out]

    def _with_authors(self, texts: Iterable[Text]) -> list[Text]:
        changes: dict[str, dict[str, None]] = defaultdict(dict)
        result = []
        for text in texts:
            author = spelling(self._corrections.authors.get(_name(text), ""))
            if author and key(author) != key(text.author or ""):
                changes[author + f", not {text.author}," * bool(text.author)][_name(text)] = None
                # Its new author may have another work of the same title.
                work = f"{text.author}/{text.work}" if text.author else text.name
                text = replace(text, author=author, work=work, author_id=None)
            result.append(text)
        self._intake.notes += [
            f"The user named {author} as the author of {some(names)}."
            for author, names in changes.items()
        ]
        return result

    def _pass_over(self, first: int) -> None:
        self._intake.notes += [f"{_UNREAD}{fault}" for fault in self._intake.faults[first:]]
        del self._intake.faults[first:]


def _check_pick(path: Path) -> None:
    """A sender can call themselves `x/../../secret`, and Windows would find that file."""
    if ".." in str(split_names(path)[0]).partition(SEPARATOR)[2]:
        raise VerifierError(f"The name in {path} leads out of its collection.")


def _not_about(unnamed: Iterable[Text], notes: Iterable[str]) -> list[str]:
    """Less those that pass over texts which the user may yet give an author."""
    settled = {f"{_UNREAD}{text.name} {why}." for text in unnamed for why in WHY_UNNAMED}
    return [note for note in notes if note not in settled]


def _name(text: Text) -> str:
    """The senders of a mailbox or a chat can be corrected one by one."""
    if text.sending and not text.sending.is_file and text.sending.sender.address:
        return f"{text.name}{SEPARATOR}{text.sending.sender.address}"
    return text.name


def _preview(read: Collection, notes: Sequence[str]) -> Preview:
    groups: dict[str, list[Text]] = defaultdict(list)
    for text in (*read.unnamed, *read.texts):
        for part in parts_of(text):
            groups[_name(part)].append(part)
    notes = _not_about(read.unnamed, notes)
    unread = [note.removeprefix(_UNREAD) for note in notes if note.startswith(_UNREAD)]
    others = [note for note in notes if not note.startswith(_UNREAD)]
    others += [read.doubt] if read.unnamed and not read.texts and read.doubt else []
    texts = (_previewed(name, own, bool(read.layout)) for name, own in groups.items())
    return Preview(tuple(texts), read.layout, tuple(unread), tuple(others))


def _previewed(name: str, texts: Sequence[Text], is_collection: bool) -> PreviewedText:
    first, dropped = texts[0], Counter[str]()
    passages: list[tuple[str, str | None]] = []
    for text in texts:
        dropped.update(dict(text.prose.dropped))
        passages += [("\n", None)] * bool(passages)
        passages += [(words, aside and aside.value) for words, aside in restored(text.prose)]
    sender = next(iter(senders_of(texts)), None)
    author = first.author or (sender.address if sender and not is_collection else None)
    return PreviewedText(
        name=name,
        author=author,
        sender=str(sender) if sender and sender.address == author else None,
        format=first.prose.format,
        words=sum(text.words for text in texts),
        dropped=dict(dropped),
        passages=tuple(passages),
    )
