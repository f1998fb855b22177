"""Where long work happens: on which workers, with which checkpoints, and who hears of it."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from verifier.support.files import atomic_path, ensure_writable
from verifier.support.progress import Progress, silent
from verifier.text.hashing import digest
from verifier.training.parallel.workers import Workers

Result = TypeVar("Result")


@dataclass(frozen=True)
class Runner:
    workers: Workers = field(default_factory=Workers)
    folder: Path | None = None
    progress: Progress = silent

    def run(
        self,
        stage: str,
        task: Callable[..., Result],
        shared: Any,
        arguments: Mapping[str, tuple[Any, ...]],
        identity: object,
    ) -> dict[str, Result]:
        """Each task's result, from its checkpoint if it has one.

        A checkpoint is used again only for the same task name, `identity` and code.
        """
        paths = {}
        if self.folder:
            ensure_writable(folder := self.folder / "checkpoints")
            paths = {
                n: folder / f"{digest(_code(), identity, stage, n):016x}.pickle" for n in arguments
            }
        results = {
            name: pickle.loads(path.read_bytes()) for name, path in paths.items() if path.exists()
        }
        pending = {name: values for name, values in arguments.items() if name not in results}
        self.progress(stage, len(results), len(arguments))
        for name, result in self.workers.map(task, shared, pending):
            if paths:
                with atomic_path(paths[name]) as draft:
                    draft.write_bytes(pickle.dumps(result))
            results[name] = result
            self.progress(stage, len(results), len(arguments))
        return {name: results[name] for name in arguments}

    def spread(
        self, stage: str, task: Callable[..., Result], arguments: Mapping[str, tuple[Any, ...]]
    ) -> dict[str, Result]:
        """The results of `task(runner, *arguments[name])`, for tasks that use a runner too.

        With enough of them, each gets a core to itself, and no text is counted on two cores.
        """
        inner, outer = replace(self, workers=Workers(), progress=silent), self.workers
        if self.workers.scheduler or len(arguments) < max(self.workers.jobs, 2):
            inner, outer = self, Workers()
        results = {}
        self.progress(stage, 0, len(arguments))
        for name, result in outer.map(task, inner, arguments):
            results[name] = result
            self.progress(stage, len(results), len(arguments))
        return results


@cache
def _code() -> int:
    """A hash of the code that checkpoints depend on."""
    package = Path(__file__).parents[2]
    layers = ("text", "reference", "strategies", "model", "evaluation", "answering", "training")
    return digest(
        *(p.read_bytes() for layer in layers for p in sorted((package / layer).rglob("*.py")))
    )
