"""How a task tells of its progress, wherever it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from verifier.support.progress import Progress, silent

_listener: ContextVar[Progress] = ContextVar("listener", default=silent)


def listener() -> Progress:
    """Whoever follows the task that is running. They hear its name before each stage."""
    return _listener.get()


@contextmanager
def reporting(name: str, progress: Progress) -> Iterator[None]:
    token = _listener.set(lambda stage, done, total: progress(f"{name} {stage}", done, total))
    try:
        yield
    finally:
        _listener.reset(token)
