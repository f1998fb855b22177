"""A result with what its report needs besides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from verifier.case.routing import Route
from verifier.corpus.collection import Collection
from verifier.ratios.validation_scores import ValidationScores

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Workings(Generic[Result]):
    """`read` has the input under headings such as "Candidates".

    `population` names the texts that stood for other authors, and is None if the stored Reference
    did. `record` is behind the result's validation. `command` repeats the case, once `verifier` and
    the model options are added: it has the command's name, its own options, "--" and its arguments.
    """

    result: Result
    route: Route
    read: Mapping[str, Collection]
    population: str | None
    record: ValidationScores | None = None
    command: tuple[str, ...] = ()
