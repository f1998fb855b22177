"""Work that a large case can hand to a second core."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TypeVar

from verifier.support.cores import available_cores
from verifier.support.forks import Fork, can_fork
from verifier.support.progress import silent
from verifier.tasks.candidates import Candidates

T = TypeVar("T")

# A fork copies the pages that it touches, which the work on fewer texts does not repay.
_FEWEST_TEXTS = 60


@contextmanager
def on_second_core(
    work: Callable[[Candidates], T], candidates: Candidates, texts: int
) -> Iterator[Callable[[], T]]:
    """Start `work` on so many `texts`, and yield a way to wait for its result.

    If it cannot run apart, or fails there, it is done here when the result is asked for.
    """
    if texts < _FEWEST_TEXTS or available_cores() < 2 or not can_fork():
        yield lambda: work(candidates)
        return
    from threadpoolctl import threadpool_limits

    quiet = copy(candidates)
    quiet.progress = silent
    with threadpool_limits(1):
        fork = Fork(lambda: work(quiet))
        try:
            yield lambda: work(candidates) if (found := fork.result()) is None else found
        finally:
            fork.cancel()
