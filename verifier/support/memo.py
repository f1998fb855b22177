"""A cache that lives and dies with the object that holds it."""

import weakref
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, TypeVarTuple

S = TypeVar("S")
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    """What was worked out from one subject, up to the `capacity` most recently used results.

    The request is its own key: a function with its arguments, or a frozen dataclass that can be
    called. So a key cannot leave out anything that the result depends on.
    """

    def __init__(self, capacity: int = 256) -> None:
        self._capacity = capacity
        self._recall: Callable[..., Any] | None = None

    def get(self, subject: S, work: Callable[[S, *Arguments], T], *arguments: *Arguments) -> T:
        if (recall := self._recall) is None:
            # Held weakly, or the subject would outlive its last user until a garbage collection.
            owner = weakref.ref(subject)
            recall = lru_cache(self._capacity)(lambda work, *rest: work(owner(), *rest))
            self._recall = recall
        result: T = recall(work, *arguments)
        return result

    def clear(self) -> None:
        self._recall = None

    def __reduce__(self) -> tuple[Any, ...]:
        # What can be worked out again is not worth sending to another process.
        return Memo, (self._capacity,)
