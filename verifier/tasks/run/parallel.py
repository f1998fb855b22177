"""Sharing a corpus's chunks among the cores. The answers are the same however that is done."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from verifier.case.routing import Route
from verifier.corpus import Unreadable
from verifier.support.forks import Fork, can_fork
from verifier.tasks.run.chunks import (
    Answer,
    Chunk,
    RoutedProblem,
    answer_chunk,
    answer_singly,
    chunks,
)

# However short, a text takes as long as this many characters more.
_TEXT_COST = 5000
# Less work than this, in characters, is done before another core has got going.
_LEAST_SHARE = 200_000
# A fork spends a quarter of one chunk's time on getting memory, which further chunks use again.
_CHUNKS_A_SHARE = 6


class _Pending(NamedTuple):
    share: Chunk
    result: Callable[[], list[Answer] | None]
    cancel: Callable[[], None] = lambda: None


def answer_all(items: Iterable[RoutedProblem | Unreadable], jobs: int) -> Iterator[Answer]:
    """Answer the items in their order. At most `jobs` shares are being scored at once."""
    pending: deque[_Pending] = deque()
    met: set[Route] = set()

    def earliest() -> Iterator[Answer]:
        if (answers := pending[0].result()) is None:
            # Other shares may have taken the memory, so they finish first.
            for other in pending:
                other.result()
            yield from answer_singly(pending.popleft().share)
            return
        for answer, item in zip(answers, pending.popleft().share, strict=True):
            if isinstance(item, RoutedProblem) and not answer.fault:
                answer = replace(answer, route=item.route)
            yield answer

    try:
        for share in even_chunks(items, jobs):
            if len(pending) == jobs:
                yield from earliest()
            # A route's first share is answered here, so later forks inherit what it works out.
            new = {item.route for item in share if isinstance(item, RoutedProblem)} - met
            met |= new
            pending.append(_start(share, here=bool(new) or jobs == 1))
        while pending:
            yield from earliest()
    finally:
        for task in pending:
            task.cancel()


def even_chunks(items: Iterable[RoutedProblem | Unreadable], jobs: int) -> Iterator[Chunk]:
    """Chunks are joined and cut anew into equal shares, so that a small corpus uses every core."""
    whole, at_once = chunks(items), jobs * _CHUNKS_A_SHARE if jobs > 1 else 1
    while turn := [item for chunk in islice(whole, at_once) for item in chunk]:
        done = list(accumulate(map(_cost, turn), initial=0))
        shares = min(jobs, max(done[-1] // _LEAST_SHARE, 1))
        numbered = ((at * shares // done[-1], item) for at, item in zip(done, turn, strict=False))
        for _, share in groupby(numbered, lambda pair: pair[0]):
            yield [item for _, item in share]


def _cost(item: RoutedProblem | Unreadable) -> int:
    texts = (
        (*item.problem.known, item.problem.unknown) if isinstance(item, RoutedProblem) else ("",)
    )
    return sum(len(text) + _TEXT_COST for text in texts)


def _answer_share(share: Chunk) -> list[Answer] | None:
    """Return None if memory ran out. A route holds a whole model, so none is sent back."""
    answers = []
    for chunk in chunks(share):
        if (found := answer_chunk(chunk)) is None:
            return None
        answers += [replace(answer, route=None) for answer in found]
    return answers


def _start(share: Chunk, here: bool) -> _Pending:
    """Unless the work is to be done `here`, start it in a fork if that is safe, or in a thread."""
    work = partial(_answer_share, share)
    if here:
        return _Pending(share, cache(work))
    if can_fork():
        fork = Fork(work)
        return _Pending(share, fork.result, fork.cancel)
    from concurrent.futures import ThreadPoolExecutor

    future = (thread := ThreadPoolExecutor(1)).submit(work)
    thread.shutdown(wait=False)
    return _Pending(share, future.result)
