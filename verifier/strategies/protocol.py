"""The one protocol that every strategy follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from verifier.reference.reference import VOCABULARY_SIZE
from verifier.strategies.batch import Batch
from verifier.support.arrays import Floats, Ints
from verifier.text.lexicon import Lexicon

# A union of multi-configurations: in each, the values that every gene may take.
SearchSpace = Sequence[Mapping[str, Sequence[Any]]]


@dataclass(frozen=True, eq=False)
class Explanation:
    """One view's part of a feature: `shares.sum() + rest`, with a share for each key."""

    view: str
    keys: Ints
    shares: Floats
    rest: float
    # The lexicon that made the keys, if it is not the Reference's.
    lexicon: Lexicon | None = None


@dataclass(frozen=True)
class Strategy(ABC):
    """A frozen dataclass whose fields are its genes, each with a default and a plain value.

    A subclass overrides what differs for it, with a constant or a property.
    """

    name: ClassVar[str]
    space: ClassVar[SearchSpace]
    # True if its work grows with the distinct texts, and not with the cases. Any other strategy
    # is given a few hundred cases at a time, to bound its memory.
    gathers: ClassVar[bool] = False
    # How many of the commonest observations in its tables it reads. A bundle keeps no more.
    columns: ClassVar[int] = VOCABULARY_SIZE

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
        """Return a row of finite numbers for each case. No row may depend on another case."""

    def explain(self, batch: Batch, case: int) -> list[Explanation]:
        """Share one case's feature out among the observations of each view, if that can be done."""
        return []


@dataclass(frozen=True)
class CohortStrategy(Strategy):
    """A strategy that measures one view against the cohort."""

    view: str

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.view,)
