"""A task's result, with what its report says besides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from verifier.case.prepare import Prepared
from verifier.corpus.texts import Text
from verifier.model.model import ADAPTED
from verifier.ratios.validation_scores import ValidationScores

Result = TypeVar("Result")


class ModelUsed(NamedTuple):
    """What a report says of the model. Unlike a route, it keeps no Reference in memory."""

    explanation: str
    folder: str
    entry: Mapping[str, Any]
    resources: Sequence[Mapping[str, Any]]
    limits: tuple[float, float]
    is_recalibrated: bool
    options: Sequence[str]


@dataclass(frozen=True, eq=False)
class Findings(Generic[Result]):
    """`read` has the input under headings, and `scores` are those behind the result's validation.

    `population` names the texts that stood for other authors, unless the stored Reference did.
    """

    result: Result
    read: Mapping[str, Sequence[Text]]
    model: ModelUsed
    population: str | None
    scores: ValidationScores | None

    @staticmethod
    def of(
        result: Result,
        prepared: Prepared,
        read: Mapping[str, Sequence[Text]],
        scores: ValidationScores | None,
    ) -> "Findings[Result]":
        route, settings = prepared.route, prepared.settings
        population, entry = route.population, route.bundle.entries[route.genre]
        if settings.reference and population:
            left_out = "Left out of the population, as texts or authors of the case"
            read = {**read, "Population": population.members, left_out: population.left_out}
        options = ["--language", route.language, "--genre", route.genre]
        for flag, path in (("--models", settings.models), ("--reference", settings.reference)):
            options += [flag, str(path)] if path else []
        model = ModelUsed(
            route.explanation,
            route.bundle.folder.name,
            entry,
            [route.bundle.resources[key] for key in entry["resources"].values()],
            (route.ensemble.bounds.low, route.ensemble.bounds.high),
            route.scorer.is_recalibrated,
            [*options, *["--keep-all"] * settings.keep_all, "--encoding", settings.encoding],
        )
        name = population.name if population and route.mode == ADAPTED else None
        return Findings(result, read, model, name, scores)
