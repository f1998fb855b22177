"""One side of an open case: what was dropped on it, what was read, and what its user changed."""

import hashlib
import os
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property

from verifier import Preview, PreviewedText
from verifier.corpus.labels import key, spelling
from verifier.corpus.messages.works import SEPARATOR
from verifier.web.questions import Holds, Side


def handle(name: str) -> str:
    """What stands for a name in an address, so that no browser's history holds a student's."""
    return hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:16]


@dataclass
class ListedText:
    """A text in the list. `name` is as the user dropped it, without any folder of ours."""

    name: str
    read: PreviewedText
    is_ticked: bool = True
    typed: str = ""

    @cached_property
    def id(self) -> str:
        return handle(self.name)

    @property
    def author(self) -> str:
        return spelling(self.typed) or self.read.author or ""

    @property
    def place(self) -> tuple[str, str]:
        """Its folder, and its file without any sender."""
        folder, _, file = self.name.partition(SEPARATOR)[0].rpartition(os.sep)
        return folder, file

    def is_in(self, item: str) -> bool:
        rest = self.name.removeprefix(item)
        return rest != self.name and (not rest or rest.startswith(("/", "\\", ", ", SEPARATOR)))


@dataclass
class Input:
    """`items` are the files and folders that were dropped. `preview` is None until they are read.

    `picks` are the senders or authors that are meant, of several. `draft` is pasted text that is
    not yet added. `version` rises whenever the list must be drawn anew.
    """

    side: Side
    items: list[str] = field(default_factory=list)
    preview: Preview | None = None
    entries: dict[str, ListedText] = field(default_factory=dict)
    picks: set[str] = field(default_factory=set)
    draft: str = ""
    version: int = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self.items) and self.preview is None

    def forget_reading(self) -> None:
        self.preview, self.version = None, self.version + 1

    def take(self, preview: Preview, prefix: str) -> None:
        """Corrections outlive a new reading."""
        entries = [ListedText(text.name.removeprefix(prefix), text) for text in preview.texts]
        for entry in entries:
            if before := self.entries.get(entry.id):
                entry.is_ticked, entry.typed = before.is_ticked, before.typed
        # Texts that still need a name come first, and then each author's together.
        entries.sort(key=lambda entry: key(entry.author))
        unread, notes = (
            tuple(line.removeprefix(prefix) for line in lines)
            for lines in (preview.unread, preview.notes)
        )
        self.preview = replace(preview, unread=unread, notes=notes)
        self.entries = {entry.id: entry for entry in entries}
        self.picks.intersection_update(self.writers)
        self.version += 1

    @property
    def writers(self) -> dict[str, tuple[str, int]]:
        """How to show each writer, and their words, if there are several and one must be picked."""
        if self.side.holds not in (Holds.ONE_WRITER, Holds.ONE_DOCUMENT):
            return {}
        words, shown = Counter[str](), {}
        for read in (entry.read for entry in self.entries.values()):
            if read.author:
                words[read.author] += read.words
                shown[read.author] = read.sender or read.author
        return {each: (shown[each], n) for each, n in words.most_common() if len(words) > 1}

    @property
    def listed(self) -> list[ListedText]:
        """The entries, less other writers' once one is picked."""
        entries = list(self.entries.values())
        if not self.picks:
            return entries
        # Picking from a folder passes over its other documents. Those given by themselves stay.
        alone = set(self.items) if self.side.is_list else set()
        return [
            entry
            for entry in entries
            if entry.read.author in self.picks or (not entry.read.author and entry.name in alone)
        ]

    @property
    def needs_names(self) -> bool:
        if self.side.holds == Holds.POPULATION:
            return any(entry.author for entry in self.used)
        return self.side.holds == Holds.AUTHORS

    @property
    def nameless(self) -> list[ListedText]:
        return [entry for entry in self.used if not entry.author] if self.needs_names else []

    @property
    def used(self) -> list[ListedText]:
        return [entry for entry in self.listed if entry.is_ticked]

    @property
    def authors(self) -> dict[str, str]:
        """Those of the texts that are used, under a key that ignores case and spacing."""
        return {key(entry.author): entry.author for entry in self.used if entry.author}

    def picked(self, path: str, item: str | None = None) -> str | None:
        """How the task is to be given an `item`, or the whole side. None if it has no part."""
        entries = [e for e in self.entries.values() if item is None or e.is_in(item)]
        if not self.picks:
            return path if not entries or any(entry.is_ticked for entry in entries) else None
        writers = {entry.read.author for entry in entries}
        if picks := sorted(self.picks & writers):
            return SEPARATOR.join([path, *picks]) if len(writers) > 1 else path
        return path if all(entry.name == item and not entry.author for entry in entries) else None
