"""Work on another core, in a copy of this process.

Scoring is many short numpy calls, between which threads queue for the interpreter's lock. A fork
has a lock of its own, and starts with every model that is loaded here.

The standard library's process pool took 8% more CPU time over three of PAN's corpora. It also
cannot stop a busy worker on Ctrl-C, and one worker that dies loses the work of all the others.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

T = TypeVar("T")


def can_fork() -> bool:
    """Another thread may hold a lock that no one would release, and macOS's libraries may crash."""
    return sys.platform == "linux" and threading.active_count() == 1


class Fork(Generic[T]):
    """Starts `work` at once. It has the `result` and `cancel` of a Future."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._result: T | None = None
        reading, writing = os.pipe()
        self._pipe = os.fdopen(reading, "rb")
        with os.fdopen(writing, "wb") as pipe:
            try:
                self._id: int | None = os.fork()
            except OSError:
                self._id = None
            if self._id == 0:
                try:
                    self._pipe.close()
                    pipe.write(pickle.dumps(work()))
                    pipe.flush()
                finally:
                    # The files and the clearing up that it has inherited are the parent's.
                    os._exit(0)

    def result(self) -> T | None:
        """None if it failed in any way. The caller can do the work itself, and meet the error."""
        if not self._pipe.closed:
            with suppress(EOFError, pickle.UnpicklingError):
                self._result = pickle.load(self._pipe)
            self.cancel()
        return self._result

    def cancel(self) -> None:
        self._pipe.close()
        if self._id:
            with suppress(ProcessLookupError, ChildProcessError):
                os.kill(self._id, signal.SIGKILL)
                os.waitpid(self._id, 0)
            self._id = None
