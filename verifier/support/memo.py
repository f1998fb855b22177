"""A cache that lives and dies with the object that holds it."""

from collections.abc import Callable, Hashable
from threading import RLock
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Memo:
    """Remembers results by key, forgetting the least recently used beyond `capacity`."""

    def __init__(self, capacity: int = 256) -> None:
        self._capacity = capacity
        self._lock = RLock()
        self._results: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T:
        # Threads that share a Reference wait for each other, not repeat each other's work.
        with self._lock:
            result = self._results.pop(key) if key in self._results else compute()
            self._results[key] = result
            if len(self._results) > self._capacity:
                del self._results[next(iter(self._results))]
        return cast(T, result)

    def clear(self) -> None:
        self._results.clear()

    def __reduce__(self) -> tuple[Any, ...]:
        # What can be worked out again is not worth sending to another process.
        return Memo, (self._capacity,)
