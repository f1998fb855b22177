"""The generic genetic algorithm of Moreau et al. 2015. It knows nothing of what it tunes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Annotated

import numpy as np
from pydantic import Field

from verifier.support.errors import VerifierError
from verifier.support.progress import Progress, silent
from verifier.training.search.space import Genome, SearchSpace

# The fitness of a genome on this many folds, partitioned from this seed.
Fitness = Callable[[Genome, int, int], float]

_Several = Annotated[int, Field(ge=2)]
_Some = Annotated[int, Field(ge=1)]
_Rate = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Stage:
    """It ends by the window rule or after `max_generations`, whichever comes first."""

    population: _Several
    folds: _Several
    windows: int = 0
    window_length: int = 0
    max_generations: int = 0

    def __post_init__(self) -> None:
        if not self._has_windows and self.max_generations < 1:
            raise VerifierError("a stage needs max_generations, or two windows and a window_length")

    @property
    def _has_windows(self) -> bool:
        return self.windows > 1 and self.window_length > 0

    @property
    def fewest_generations(self) -> int:
        span = self.windows * self.window_length * self._has_windows
        return min(filter(None, (span, self.max_generations)))

    def is_over(self, means: Sequence[float]) -> bool:
        """The window rule: of the latest windows of generations, the first was the best."""
        span = self.windows * self.window_length
        if 0 < self.max_generations <= len(means):
            return True
        if not self._has_windows or len(means) < span:
            return False
        return bool(np.reshape(means[-span:], (self.windows, -1)).mean(axis=1).argmax() == 0)


@dataclass(frozen=True)
class Search:
    """Chained stages, then a re-evaluation of the `finalists`, of which the best are kept."""

    stages: Annotated[tuple[Stage, ...], Field(min_length=1)]
    keep: _Some = 10
    finalists: _Some = 30
    final_repeats: _Some = 10
    final_folds: _Several = 2
    breeders: _Rate = 0.10
    mutation: _Rate = 0.02
    elite: _Rate = 0.10
    newcomers: _Rate = 0.05

    def __post_init__(self) -> None:
        if self.elite + self.newcomers > 1:
            raise VerifierError("elite and newcomers cannot add up to more than 1")


@dataclass(frozen=True)
class Generation:
    stage: int
    index: int
    best: float
    mean: float


@dataclass(frozen=True)
class SearchResult:
    best: tuple[tuple[Genome, float], ...]
    history: tuple[Generation, ...]
    evaluations: int


def evolve(
    space: SearchSpace,
    fitness: Fitness,
    search: Search,
    *,
    seed: int,
    starters: Sequence[Genome] = (),
    progress: Progress = silent,
) -> SearchResult:
    """`starters` join the first generation, and have a place in the final whatever befalls them.

    `progress` hears of each generation. Its total is the earliest end that the stop rules allow.
    """

    def tell(to_come: int) -> None:
        last, done = history[-1], len(history)
        status = f"generation {done}, best fitness {last.best:.3f}, mean {last.mean:.3f}"
        progress(f"search; {status}", done, done + to_come)

    random = np.random.default_rng(seed)
    history: list[Generation] = []
    evaluations = 0

    def evaluate(genomes: Sequence[Genome], folds: int) -> dict[Genome, float]:
        nonlocal evaluations
        draw = int(random.integers(2**32))  # New folds each time, so that none can be learnt.
        scores = {genome: fitness(genome, folds, draw) for genome in dict.fromkeys(genomes)}
        evaluations += len(scores)
        return scores

    population = list(starters)
    for number, stage in enumerate(search.stages):
        if number:
            population = population[: stage.population]
        population += [space.sample(random) for _ in range(stage.population - len(population))]
        means: list[float] = []
        latest: dict[Genome, None] = {}
        for index in count():
            scores = evaluate(population, stage.folds)
            ranked = sorted(population, key=scores.__getitem__, reverse=True)
            means.append(float(np.mean([scores[genome] for genome in population])))
            history.append(Generation(number, index, scores[ranked[0]], means[-1]))
            later = sum(each.fewest_generations for each in search.stages[number + 1 :])
            tell(max(stage.fewest_generations - len(means), 1) + later)
            # A converged population is mostly clones, so earlier ones make up the numbers.
            latest = dict.fromkeys(ranked) | latest
            if stage.is_over(means):
                break
            population = next_generation(ranked, stage.population, space, search, random)
        population = list(latest)

    finalists = [*population[: search.finalists], *starters]
    repeats = [evaluate(finalists, search.final_folds) for _ in range(search.final_repeats)]
    final = {genome: float(np.mean([each[genome] for each in repeats])) for genome in repeats[0]}
    best = sorted(final.items(), key=lambda item: item[1], reverse=True)[: search.keep]
    tell(0)
    return SearchResult(tuple(best), tuple(history), evaluations)


def next_generation(
    ranked: Sequence[Genome],
    size: int,
    space: SearchSpace,
    search: Search,
    random: np.random.Generator,
) -> list[Genome]:
    """The elite, some random newcomers, and children of breeders. `ranked` is best first."""
    ranks = np.arange(len(ranked), 0, -1)
    wanted = min(max(round(search.breeders * size), 2), len(ranked))
    breeders = random.choice(len(ranked), wanted, replace=False, p=ranks / ranks.sum())
    generation = list(ranked[: int(np.ceil(search.elite * size - 1e-9))])
    generation += [space.sample(random) for _ in range(round(search.newcomers * size))]
    while len(generation) < size:
        mother, father = (ranked[index] for index in random.permutation(breeders)[:2])
        generation.append(space.breed(mother, father, search.mutation, random))
    return generation[:size]
