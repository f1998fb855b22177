"""A cache that lives and dies with the object that holds it."""

import weakref
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, Self, TypeVar, TypeVarTuple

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

    def __reduce__(self) -> tuple[Any, ...]:
        # What can be worked out again is not worth sending to another process.
        return Memo, (self._capacity,)


class Memoised:
    """A base class for objects that keep a Memo of themselves."""

    _capacity = 256

    @cached_property
    def _memo(self) -> Memo:
        return Memo(self._capacity)

    def get(self, work: Callable[[Self, *Arguments], T], *arguments: *Arguments) -> T:
        """Return `work(self, *arguments)`, worked out once. Callers must not alter the result."""
        return self._memo.get(self, work, *arguments)

    def forget(self) -> None:
        """Free what `get` has worked out."""
        vars(self).pop("_memo", None)
