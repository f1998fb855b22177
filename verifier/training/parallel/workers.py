"""Running independent tasks here, on local cores or on a Dask cluster, with the same results."""

import os
import signal
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor, as_completed
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from verifier.support.errors import VerifierError, require_extra

Result = TypeVar("Result")

# What a local worker process was given when it started.
_shared: list[Any] = []


@dataclass(frozen=True)
class Workers:
    jobs: int = 1
    scheduler: str | None = None

    def map(
        self, task: Callable[..., Result], shared: Any, arguments: Mapping[str, tuple[Any, ...]]
    ) -> Generator[tuple[str, Result], None, None]:
        """Each name with `task(shared, *arguments[name])`, as they finish.

        `shared` goes to each worker once, and stays there with whatever it caches. Closing the
        generator ends the workers.
        """
        if self.scheduler and arguments:
            yield from self._on_cluster(task, shared, arguments)
        elif min(self.jobs, len(arguments)) > 1:
            yield from self._on_cores(task, shared, arguments)
        else:
            for name, values in arguments.items():
                yield name, _run(task, shared, *values)

    def _on_cores(
        self, task: Callable[..., Result], shared: Any, arguments: Mapping[str, tuple[Any, ...]]
    ) -> Iterator[tuple[str, Result]]:
        # Unlike the standard pool, this one does not run the caller's main module again.
        from joblib.externals.loky import ProcessPoolExecutor

        # It takes a growing cache for a leak and starts a new worker, which loses no result.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")
        pool = ProcessPoolExecutor(
            min(self.jobs, len(arguments)), initializer=_start, initargs=(shared, os.getpid())
        )
        try:
            names = {
                pool.submit(_run_with_kept, task, *values): name
                for name, values in arguments.items()
            }
            for future in as_completed(names):
                yield names[future], future.result()
        except BrokenExecutor as error:
            raise VerifierError(
                "A worker process died, perhaps for lack of memory. Try again with a lower -j."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)

    def _on_cluster(
        self, task: Callable[..., Result], shared: Any, arguments: Mapping[str, tuple[Any, ...]]
    ) -> Iterator[tuple[str, Result]]:
        require_extra("cluster", "Training on a cluster")
        import distributed

        try:
            client: Any = distributed.Client(self.scheduler, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise VerifierError(
                f"No Dask scheduler answers at {self.scheduler}: {error}"
            ) from error
        with client:
            # The result of a task, unlike scattered data, is made again if its worker dies.
            data = client.submit(_Sealed(shared).open, pure=False)
            names = {
                client.submit(_run, task, data, *values, pure=False): name
                for name, values in arguments.items()
            }
            for future in distributed.as_completed(names, loop=client.loop):
                yield names[future], future.result()


@dataclass(frozen=True, eq=False)
class _Sealed:
    """Keeps Dask from searching the shared data for tasks."""

    content: Any

    def open(self) -> Any:
        return self.content


def _run(task: Callable[..., Result], shared: Any, *arguments: Any) -> Result:
    # With one thread, sums are taken in the same order wherever the task runs.
    with threadpool_limits(1):
        return task(shared, *arguments)


def _start(shared: Any, parent: int) -> None:
    _shared.append(shared)
    # Ctrl-C reaches the whole process group. The parent answers it, and ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, so they watch for its death."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _run_with_kept(task: Callable[..., Result], *arguments: Any) -> Result:
    return _run(task, _shared[-1], *arguments)
