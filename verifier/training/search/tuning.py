"""The first stage: a genetic search for one strategy's best learners, on half of the authors."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from verifier.ratios.metrics import METRICS
from verifier.support.arrays import Floats
from verifier.text.hashing import digest
from verifier.training.data.folds import draw_folds, out_of_fold
from verifier.training.data.training_set import TrainingSet
from verifier.training.learners.candidate import Configuration
from verifier.training.parallel.reporting import listener
from verifier.training.recipes.schema import Recipe, Searched
from verifier.training.search.genetic import Generation, evolve
from verifier.training.search.space import Genome, SearchSpace


@dataclass(frozen=True)
class Tuned:
    """The learners that one search kept, best first."""

    strategy: str
    half: int
    candidates: tuple[Configuration, ...]
    history: tuple[Generation, ...]
    evaluations: int


def tune(whole: TrainingSet, recipe: Recipe, searched: Searched, half: int, seed: int) -> Tuned:
    assert recipe.tuning is not None
    tuning, name = recipe.tuning, searched.strategy
    training = whole.half(half, tuning.problems)
    learning = {"regressor": tuning.regressors, "abstention": tuning.abstentions}

    def fitness(genome: Mapping[str, Any], folds: int, draw: int) -> float:
        candidate = Configuration.of(name, genome)
        scores = cross_validate(candidate, training, folds, draw)
        quality = METRICS[recipe.fitness](training.labels, scores)
        return quality - recipe.cost_penalty * candidate.strategy.cost

    # The search starts from the fixed learners of this strategy, to improve on them if it can.
    starters = [
        Genome({**asdict(strategy), "regressor": tuning.regressors[0], "abstention": "none"})
        for fixed in recipe.fixed
        if fixed.strategy == name and recipe.modes[0] in fixed.modes
        for strategy in fixed.strategies()
    ]
    alternatives = searched.space(tuning.views, recipe.tagger is not None)
    space = SearchSpace([{**genes, **learning} for genes in alternatives])
    outcome = evolve(
        space,
        fitness,
        tuning.search,
        seed=digest(seed, name, half),
        starters=starters,
        progress=listener(),
    )
    kept = dict.fromkeys(Configuration.of(name, genome) for genome, _ in outcome.best)
    return Tuned(name, half, tuple(kept), outcome.history, outcome.evaluations)


def choose_best(
    candidates: Sequence[Configuration], training: TrainingSet, fitness: str
) -> Configuration:
    """By ten folds, drawn ten times."""

    def quality(candidate: Configuration) -> float:
        draws = (cross_validate(candidate, training, 10, draw) for draw in range(10))
        return sum(METRICS[fitness](training.labels, scores) for scores in draws)

    return max(candidates, key=quality)


def cross_validate(
    candidate: Configuration, training: TrainingSet, folds: int, draw: int
) -> Floats:
    features = training.features(candidate.strategy)
    return out_of_fold(
        draw_folds(training.groups, folds, draw),
        lambda train, test: candidate.fit(features[train], training.labels[train]).score(
            features[test]
        ),
    )
