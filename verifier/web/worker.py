"""The calls to the public API. They run in a process of their own, which can be stopped at once.

It works in a folder that holds the case's files under their user's names, so that every result is
the one which the command line would give there, and no message shows where that folder is.
"""

import json
import os
import pickle
import shutil
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verifier import Corrections, Preview, Review, VerifierError
from verifier.api.review import Role
from verifier.support.progress import Progress
from verifier.web.questions import Holds, Question, Side

OUTCOME, CACHE = "outcome.pickle", "cache"
# In the case's folder, as seen from the texts of one of its jobs.
_CACHE = Path(os.pardir, os.pardir, CACHE)
REPORT, DATA = "report.html", "result.json"
TABLES = {"csv": "table.csv", "matrix": "matrix.csv", "frequencies": "frequencies.csv"}
_ROLES: dict[Holds, Role] = {
    Holds.AUTHORS: "candidates",
    Holds.POPULATION: "reference",
    Holds.TEXTS_WITH_ANY_NAMES: "texts",
}


@dataclass(frozen=True)
class Work(ABC):
    """`layout` has the stored file or folder that each name stands for. `paths` are the sides'."""

    layout: Mapping[str, Path]
    paths: Mapping[Side, Sequence[str]]
    options: Mapping[str, Any]

    @abstractmethod
    def do(self, progress: Progress) -> object:
        """What it returns is pickled for the server."""


@dataclass(frozen=True)
class PreviewCall(Work):
    def do(self, progress: Progress) -> dict[str, Preview]:
        review, previews = Review(reading=progress, cache=_CACHE, **self.options), {}
        paths = {side.key: own[0] for side, own in self.paths.items()}
        if {"earlier", "new"} <= paths.keys():
            both = review.preview_course(paths["earlier"], paths["new"])
            previews["earlier"], previews["new"] = both
        for side, own in self.paths.items():
            if side.key not in previews:
                previews[side.key] = (
                    review.preview_collection(own[0], _ROLES[side.holds])
                    if side.names_authors
                    else review.preview_texts(own)
                )
        return previews


@dataclass(frozen=True)
class TaskCall(Work):
    question: Question
    corrections: Corrections

    def do(self, progress: Progress) -> str:
        """Writes the downloads beside the working folder, and returns the answer's headline."""
        question, beside, given = self.question, Path(os.pardir), []
        options = dict(self.options)
        named = {key: options.pop(key) for key in question.options if key in options}
        named |= {table: beside / TABLES[table] for table in question.tables}
        for side, own in self.paths.items():
            paths = [*map(Path, own)] if side.is_list else Path(own[0])
            if side.is_optional:
                (options if side.key == "reference" else named)[side.key] = paths
            else:
                given.append(paths)
        review = Review(self.corrections, reading=progress, cache=_CACHE, **options)
        result = getattr(review, question.task)(*given, **named, progress=progress)
        progress("Writing the report", 0, 1)
        for name, content in ((REPORT, result.html()), (DATA, f"{result.json()}\n")):
            (beside / name).write_bytes(content.encode())
        return str(result.summary.headline)


def _lay_out(layout: Mapping[str, Path], folder: Path) -> None:
    for name, stored in layout.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if stored.is_dir():
            shutil.copytree(stored, folder / name, copy_function=_link)
        else:
            _link(stored, folder / name)


def _link(source: str | Path, target: str | Path) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)


def _end_with_the_server() -> None:
    # Not through sys.stdin, whose lock would be held when the interpreter ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _tell(stage: str, done: int, total: int) -> None:
    sys.stdout.write(f"{json.dumps([stage, done, total])}\n")
    sys.stdout.flush()


def main() -> None:
    work, folder = pickle.load(sys.stdin.buffer), Path.cwd()
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        (texts := folder / "texts").mkdir()
        _lay_out(work.layout, texts)
        os.chdir(texts)
        outcome = work.do(_tell)
    except VerifierError as error:
        outcome = VerifierError(str(error))
    except MemoryError:
        outcome = VerifierError("There is not enough memory for these texts. Give fewer of them.")
    except OSError as error:
        outcome = VerifierError(f"The texts could not be worked on: {error.strerror}.")
    os.chdir(folder)
    shutil.rmtree(texts, ignore_errors=True)
    (folder / OUTCOME).write_bytes(pickle.dumps(outcome))
