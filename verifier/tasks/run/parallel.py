"""Sharing a corpus's chunks among the cores. The answers are the same however that is done."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate, groupby, islice
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from concurrent.futures import Executor

# However short, a text takes as long as this many characters more.
_TEXT_COST = 5000
# Less work than this, in characters, is done before another core has got going.
_LEAST_SHARE = 200_000
# A fork spends a quarter of one chunk's time on getting memory, which further chunks use again.
_CHUNKS_A_SHARE = 6

_Outcome = Callable[[], list[Answer] | None]


def answer_all(
    items: Iterable[RoutedProblem | Unreadable], jobs: int, keep_all: bool
) -> Iterator[Answer]:
    """An answer for each item, in their order. At most `jobs` shares are being scored at once."""
    pending: deque[tuple[Chunk, _Outcome]] = deque()
    cores = _Cores(jobs, keep_all)

    def earliest() -> Iterable[Answer]:
        chunk, outcome = pending.popleft()
        if (answers := outcome()) is not None:
            return answers
        # Other chunks may have taken the memory, so they finish first.
        for _, other in pending:
            other()
        return answer_singly(chunk, keep_all)

    try:
        for chunk in even_chunks(items, jobs):
            if len(pending) == jobs:
                yield from earliest()
            pending.append((chunk, cores.start(chunk)))
        while pending:
            yield from earliest()
    finally:
        cores.stop()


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


def _answer_share(share: Chunk, keep_all: bool) -> list[Answer] | None:
    answers = []
    for chunk in chunks(share):
        if (found := answer_chunk(chunk, keep_all)) is None:
            return None
        answers += found
    return answers


class _Cores:
    """Forks where they are safe, and threads elsewhere."""

    def __init__(self, jobs: int, keep_all: bool) -> None:
        self._jobs, self._keep_all = jobs, keep_all
        self._met: set[Route] = set()
        self._forks: set[Fork[list[Answer] | None]] = set()
        self._threads: Executor | None = None

    def start(self, chunk: Chunk) -> _Outcome:
        work = partial(_answer_share, chunk, self._keep_all)
        routes = {item.route for item in chunk if isinstance(item, RoutedProblem)}
        is_new, self._met = not routes <= self._met, self._met | routes
        # A route's first chunk is answered here, so that later forks inherit what it works out.
        if is_new or self._jobs == 1:
            return cache(work)
        if can_fork():
            self._forks.add(fork := Fork(lambda: _without_routes(work())))
            return partial(self._collect, fork, chunk)
        if self._threads is None:
            from concurrent.futures import ThreadPoolExecutor

            self._threads = ThreadPoolExecutor(self._jobs)
        return self._threads.submit(work).result

    def stop(self) -> None:
        for fork in self._forks:
            fork.cancel()
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)

    def _collect(self, fork: Fork[list[Answer] | None], chunk: Chunk) -> list[Answer] | None:
        answers = fork.result()
        self._forks.discard(fork)
        return answers and [
            replace(answer, route=item.route) if isinstance(item, RoutedProblem) else answer
            for answer, item in zip(answers, chunk, strict=True)
        ]


def _without_routes(answers: list[Answer] | None) -> list[Answer] | None:
    """A route holds a whole model, and the parent has it already."""
    return answers and [replace(answer, route=None) for answer in answers]
