"""Running independent tasks here, on local cores or on a Dask cluster, with the same results."""

import os
import signal
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, wait
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection, Pipe
from threading import Thread
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from verifier.support.errors import VerifierError, require_extra
from verifier.support.progress import Progress, silent
from verifier.training.parallel.reporting import reporting

Result = TypeVar("Result")

Tasks = Mapping[str, tuple[Any, ...]]

_SECONDS_BETWEEN_REPORTS = 0.1
# The shared data of a local worker process, and its way to report.
_kept: list[Any] = []


@dataclass(frozen=True)
class Workers:
    jobs: int = 1
    scheduler: str | None = None

    def map(
        self, task: Callable[..., Result], shared: Any, arguments: Tasks, hear: Progress = silent
    ) -> Generator[tuple[str, Result], None, None]:
        """Each name with `task(shared, *arguments[name])`, as they finish.

        `shared` goes to each worker once, and stays there with whatever it caches. `hear` gets what
        the tasks tell their `listener`. Closing the generator ends the workers.
        """
        if self.scheduler and arguments:
            yield from self._on_cluster(task, shared, arguments, hear)
        elif min(self.jobs, len(arguments)) > 1:
            yield from self._on_cores(task, shared, arguments, hear)
        else:
            for name, values in arguments.items():
                yield name, _run(task, shared, hear, name, *values)

    def _on_cores(
        self, task: Callable[..., Result], shared: Any, arguments: Tasks, hear: Progress
    ) -> Iterator[tuple[str, Result]]:
        # Unlike the standard pool, this one does not run the caller's main module again.
        from joblib.externals.loky import ProcessPoolExecutor

        # It takes a growing cache for a leak and starts a new worker, which loses no result.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")
        # Each report is one short write, so those of several workers do not mix.
        reports, sender = Pipe(duplex=False)
        pool = ProcessPoolExecutor(
            min(self.jobs, len(arguments)),
            initializer=_start,
            initargs=(shared, sender, os.getpid()),
        )
        try:
            names = {
                pool.submit(_run_with_kept, task, name, *values): name
                for name, values in arguments.items()
            }
            while names:
                finished = wait(names, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done
                while reports.poll():
                    hear(*reports.recv())
                for future in finished:
                    yield names.pop(future), future.result()
        except BrokenExecutor as error:
            raise VerifierError(
                "A worker process died, perhaps for lack of memory. Try again with a lower -j."
            ) from error
        finally:
            pool.shutdown(kill_workers=True)

    def _on_cluster(
        self, task: Callable[..., Result], shared: Any, arguments: Tasks, hear: Progress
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
            client.subscribe_topic(client.id, lambda event: hear(*event[1]))
            send = partial(_log_event, client.id)
            names = {
                client.submit(_run, task, data, send, name, *values, pure=False): name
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


def _log_event(topic: str, *report: Any) -> None:
    import distributed

    distributed.get_worker().log_event(topic, report)


def _run(
    task: Callable[..., Result], shared: Any, hear: Progress, name: str, *arguments: Any
) -> Result:
    # With one thread, sums are taken in the same order wherever the task runs.
    with threadpool_limits(1), reporting(name, hear):
        return task(shared, *arguments)


def _start(shared: Any, sender: Connection, parent: int) -> None:
    _kept[:] = shared, lambda *report: sender.send(report)
    # Ctrl-C reaches the whole process group. The parent answers it, and ends the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A parent that is killed cannot end its workers, so they watch for its death."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _run_with_kept(task: Callable[..., Result], *arguments: Any) -> Result:
    return _run(task, _kept[0], _kept[1], *arguments)
