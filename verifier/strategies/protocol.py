"""The one protocol that every strategy follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Protocol, runtime_checkable

import numpy as np

from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats, Ints
from verifier.text.lexicon import Lexicon

# A union of multi-configurations: in each, the values that every gene may take.
SearchSpace = Sequence[Mapping[str, Sequence[Any]]]


@dataclass(frozen=True)
class Strategy(ABC):
    """A frozen dataclass whose fields are its genes, each with a default and a plain value.

    A subclass overrides what differs for it, with a constant or a property.
    """

    name: ClassVar[str]
    space: ClassVar[SearchSpace]
    # Does it work on distinct sides and texts, and only gather for each case? If not, it is given
    # a few hundred cases at a time.
    gathers: ClassVar[bool] = False

    @property
    def tables(self) -> tuple[str, ...]:
        """The views that the Reference must hold for it. Empty if it needs no cohort."""
        return ()

    @property
    def resources(self) -> tuple[str, ...]:
        """The names of its fitted parts, which it reaches through `Batch.resource`."""
        return ()

    @property
    def reads_texts(self) -> bool:
        """Does it need the cohort's texts? Only a Reference that is built at run time has them."""
        return False

    @property
    def monotone(self) -> bool:
        """Does every feature rise as the two sides grow more alike?"""
        return True

    @property
    def cost(self) -> float:
        """Rough milliseconds to answer a problem of four 1,000-word texts, counting aside."""
        return 1.0

    @abstractmethod
    def features(self, batch: Batch) -> Floats:
        """A row of finite numbers for each case, which depends on no other case."""


@dataclass(frozen=True)
class CohortStrategy(Strategy):
    """A strategy that measures one view against the cohort."""

    view: str

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.view,)


@dataclass(frozen=True, eq=False)
class Explanation:
    """A strategy's one feature, taken apart: `shares.sum() + rest` is its value."""

    view: str
    keys: Ints
    shares: Floats
    rest: float
    # What its keys were made with, if not the Reference's.
    lexicon: Lexicon | None = None


def sum_by_key(parts: Sequence[tuple[Ints, Floats]]) -> tuple[Ints, Floats]:
    """The distinct keys of several lists of shares, in rising order, and the total of each."""
    keys, shares = (np.concatenate(column) for column in zip(*parts, strict=True))
    distinct, places = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(places, shares).astype(float)


@runtime_checkable
class Explainable(Protocol):
    def explain(self, batch: Batch, case: int) -> Explanation:
        """Each observation's share of the score of one case."""


@runtime_checkable
class ExplainableByView(Protocol):
    def explain_views(self, batch: Batch, case: int) -> list[Explanation]:
        """The same for a score that spans several views."""


def explanations(strategy: Strategy, batch: Batch, case: int) -> list[Explanation]:
    """One for each view behind the score, with its lexicon. None if the strategy cannot say."""
    if isinstance(strategy, Explainable):
        found = strategy.explain(batch, case)
        return [found if found.lexicon else replace(found, lexicon=batch.reference.lexicon)]
    return strategy.explain_views(batch, case) if isinstance(strategy, ExplainableByView) else []
