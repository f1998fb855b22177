"""Stopping on Ctrl-C or SIGTERM, with drafts removed and workers ended."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_GRACE_SECONDS = 0.5


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Both signals unwind the stack, as Ctrl-C does by itself. The exit code is the shell's."""
    received: list[int] = []

    def stop(number: int, frame: FrameType | None) -> None:
        # A second signal must not interrupt the clearing up after the first.
        if not received:
            received.append(number)
            # A pool that is torn down in mid-step may stumble, which no longer matters.
            threading.excepthook = lambda failure: None
            raise KeyboardInterrupt

    numbers = (signal.SIGINT, signal.SIGTERM)
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {n: signal.signal(n, stop) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    try:
        yield
    finally:
        if received:
            # Python waits at exit for its threads, which may be deep in a long text.
            deadline = threading.Timer(_GRACE_SECONDS, os._exit, [128 + received[0]])
            deadline.daemon = True
            deadline.start()
            sys.exit(128 + received[0])
        for number, handler in before.items():
            signal.signal(number, handler)
