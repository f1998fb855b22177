"""A cache that lives and dies with the object that holds it."""

from collections.abc import Callable
from threading import Condition
from typing import Any, TypeVar, TypeVarTuple, cast

from cachetools import LRUCache, cached

S = TypeVar("S")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    """What was worked out from one subject, up to the `capacity` most recently used results.

    The request is its own key: a function with its arguments, or a frozen dataclass that can be
    called. So a key cannot leave out anything that the result depends on.
    """

    def __init__(self, capacity: int = 256) -> None:
        self._results: LRUCache[Any, Any] = LRUCache(capacity)
        # Threads that want the same thing wait for the first, and do not repeat its work.
        self._recall = cached(self._results, _request, condition=Condition())(_work_out)

    def get(self, subject: S, work: Callable[[S, *Arguments], T], *arguments: *Arguments) -> T:
        return cast(T, self._recall(subject, (work, *arguments)))

    def clear(self) -> None:
        self._results.clear()

    def __reduce__(self) -> tuple[Any, ...]:
        # What can be worked out again is not worth sending to another process.
        return Memo, (self._results.maxsize,)


def _request(subject: object, request: tuple[Any, ...]) -> tuple[Any, ...]:
    return request


def _work_out(subject: object, request: tuple[Any, ...]) -> Any:
    return request[0](subject, *request[1:])
