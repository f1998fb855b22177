"""Running long work on some workers, with checkpoints and reports of progress."""

import pickle
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from verifier.support.files import atomic_path, ensure_writable
from verifier.support.progress import Progress, silent
from verifier.text.hashing import digest
from verifier.training.parallel.reporting import listener
from verifier.training.parallel.workers import Workers

Result = TypeVar("Result")

_ONLY_SHOW = ("cli", "report")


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
        # A runner within a task counts no steps of its own, and passes its tasks' reports on.
        hear = listener() if self.progress is silent else self.progress
        with closing(self.workers.map(task, shared, pending, hear)) as finished:
            for name, result in finished:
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
        return Runner(outer, None, self.progress).run(stage, task, inner, arguments, None)


@cache
def _code() -> int:
    """A hash of the package, but for the parts that only show results."""
    package = Path(__file__).parents[2]
    paths = (path.relative_to(package) for path in sorted(package.rglob("*.py")))
    return digest(*((package / p).read_bytes() for p in paths if p.parts[0] not in _ONLY_SHOW))
