"""A case that is open in the app. The server holds all of it, so a reload loses nothing."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from verifier import Corrections, Preview, VerifierError
from verifier.documents.prose import counted
from verifier.web.choices import OF_READING, settings_for
from verifier.web.inputs import Input
from verifier.web.jobs import Job
from verifier.web.questions import Holds, Question, Side
from verifier.web.uploads import Store
from verifier.web.worker import CACHE, PreviewCall, TaskCall

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the examples inside the package; a checkout has them beside it.
EXAMPLES = (_PACKAGE if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent) / "examples"
_COURSE = ("earlier", "new")


class Answered(NamedTuple):
    """The `job`'s folder has the downloads. `edits` counts those that the case had had."""

    job: Job
    headline: str
    edits: int


class OpenCase:
    """All that it stores is within `folder`."""

    def __init__(self, question: Question, folder: Path, languages: Iterable[str]) -> None:
        self.question, self.id, self.store = question, folder.name, Store(folder)
        self.inputs = {side.key: Input(side) for side in question.sides}
        self.settings = settings_for(question.options, languages)
        self.values: dict[str, str] = {}
        self.is_example = False
        self.reading: Job | None = None
        self.scoring: Job | None = None
        self.answer: Answered | None = None
        self.edits = 0
        self._jobs: list[Job] = []
        folder.mkdir(mode=0o700)

    @property
    def is_empty(self) -> bool:
        return not self.answer and not any(i.items or i.draft for i in self.inputs.values())

    @property
    def running(self) -> Job | None:
        return next((job for job in (self.scoring, self.reading) if job and job.is_running), None)

    @property
    def names(self) -> list[str]:
        """Every author so far, from which to choose when one is corrected."""
        named = (each for each in self.inputs.values() if each.side.names_authors)
        return sorted({name for each in named for name in each.authors.values()})

    @property
    def strangers(self) -> list[str]:
        """The students who have a submission and no earlier work."""
        earlier, new = (self.inputs[k].authors if k in self.inputs else {} for k in _COURSE)
        return sorted(name for key, name in new.items() if key not in earlier)

    def load_example(self) -> None:
        for side in self.question.sides:
            if side.example:
                self.store.copy(side.key, EXAMPLES / side.example)
                self.files_changed(side.key)
        self.is_example = True

    def edited(self) -> None:
        """Work on the case as it was is of no more use."""
        self.edits += 1
        if self.scoring:
            self.scoring.cancel()
        self.scoring = None

    def files_changed(self, key: str) -> None:
        own = self.inputs[key]
        own.items, self.is_example = self.store.items(key), False
        if not own.items:
            own.entries, own.picks = {}, set()
        self._read_again(_COURSE if key in _COURSE else [key])

    def remove(self, key: str, items: Iterable[str]) -> None:
        for item in items:
            self.store.remove(key, item)
        self.files_changed(key)
        # It holds their text.
        shutil.rmtree(self.store.folder / CACHE, ignore_errors=True)

    def set_option(self, key: str, value: str) -> None:
        self.values[key] = value
        self._read_again(self.inputs if key in OF_READING else [])

    def read(self) -> None:
        """Starts on whatever is not yet read, unless that was stopped or has failed."""
        waiting = [each for each in self.inputs.values() if each.is_waiting]
        if not waiting or self.reading:
            return
        prefixes = {each.side.key: self._prefix(each) for each in waiting}

        def take(job: Job, previews: Mapping[str, Preview]) -> None:
            job.discard()
            self.reading = None
            for key, preview in previews.items():
                self.inputs[key].take(preview, prefixes[key])

        paths = {each.side: list(self._paths(each)) for each in waiting}
        work = PreviewCall(self._layout(waiting), paths, self._options(OF_READING))
        self.reading = self._started(Job(work, self.store.folder, take))

    def score(self) -> None:
        def keep(job: Job, headline: str) -> None:
            if self.answer:
                self.answer.job.discard()
            self.answer, self.scoring = Answered(job, headline, self.edits), None

        given = [each for each in self.inputs.values() if each.used]
        paths: dict[Side, list[str]] = {
            each.side: [*filter(None, (each.picked(*pair) for pair in self._paths(each).items()))]
            for each in given
        }
        options = self._options(self.settings)
        work = TaskCall(self._layout(given), paths, options, self.question, self._corrections())
        self.scoring = self._started(Job(work, self.store.folder, keep))

    def obstacles(self) -> Iterator[tuple[str, str]]:
        """What must be done before the case can be run, each with the place to do it."""
        for key, each in self.inputs.items():
            if obstacle := _obstacle(each):
                yield key, f"{each.side.title}: {obstacle}"
        if all(key in self.inputs and self.inputs[key].used for key in ("known", "candidates")):
            yield "known", "Give writing by the supposed author or by several, but not both."
        for key in self.settings:
            try:
                self._options([key])
            except VerifierError as error:
                yield "options", str(error)

    async def clear(self) -> None:
        for job in self._jobs:
            job.cancel()
        for job in self._jobs:
            await job.wait()
        shutil.rmtree(self.store.folder, ignore_errors=True)

    def _started(self, job: Job) -> Job:
        self._jobs = [*(each for each in self._jobs if each.is_running), job]
        return job

    def _read_again(self, keys: Iterable[str]) -> None:
        self.edited()
        for key in keys:
            self.inputs[key].forget_reading()
            if self.reading:
                self.reading.cancel()
            self.reading = None

    def _options(self, keys: Iterable[str]) -> dict[str, Any]:
        return {k: self.settings[k].argument(self.values[k]) for k in keys if self.values.get(k)}

    def _corrections(self) -> Corrections:
        entries = {
            self._prefix(each) + entry.name: entry
            for each in self.inputs.values()
            for entry in each.entries.values()
        }
        return Corrections(
            {name: entry.typed for name, entry in entries.items() if entry.typed},
            {name for name, entry in entries.items() if not entry.is_ticked},
        )

    def _prefix(self, own: Input) -> str:
        """Files keep their user's names, unless they need one folder or would meet a namesake."""
        others = (item for each in self.inputs.values() if each is not own for item in each.items)
        taken = {name.casefold() for name in (*others, *self.inputs.keys() - {own.side.key})}
        is_clash = any(item.casefold() in taken for item in own.items)
        return f"{own.side.key}{os.sep}" * (is_clash or _is_gathered(own))

    def _paths(self, own: Input) -> dict[str, str | None]:
        """Each path that the side is given as, and the item that it stands for if only one."""
        if _is_gathered(own):
            return {own.side.key: None}
        prefix = self._prefix(own)
        return {prefix + item: item for item in own.items}

    def _layout(self, inputs: Iterable[Input]) -> dict[str, Path]:
        return {
            path: self.store.folder / each.side.key / (item or "")
            for each in inputs
            for path, item in self._paths(each).items()
        }


def _is_gathered(own: Input) -> bool:
    return len(own.items) > 1 and not own.side.is_list


def _obstacle(own: Input) -> str | None:
    used = own.used
    if own.draft.strip():
        return "press “Add this text” under what you pasted, or empty the box."
    if own.is_waiting:
        return "its files are not read yet."
    if own.writers and not own.picks:
        return "choose whose writing you mean."
    if nameless := own.nameless:
        return (
            f"name the author of {counted(len(nameless), 'text')}, or untick what you do not need."
        )
    if not used and not own.side.is_optional:
        return "tick a text to use." if own.entries else "add a text."
    is_one_sender = all(entry.read.sender for entry in used)
    if own.side.holds == Holds.ONE_DOCUMENT and len(used) > 1 and not is_one_sender:
        return f"keep one ticked, of the {counted(len(used), 'text')}."
    return None
