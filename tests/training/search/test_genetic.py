from collections import Counter

import numpy as np
import pytest

from verifier.training.search.genetic import Search, Stage, evolve, next_generation
from verifier.training.search.space import Genome, SearchSpace

SPACE = SearchSpace([{f"gene{n}": range(4) for n in range(10)}])
BEST = Genome({f"gene{n}": n % 4 for n in range(10)})
SEARCH = Search((Stage(60, 2, 3, 6), Stage(30, 4, 2, 5)), keep=3, mutation=0.05)


def closeness(genome, folds=0, draw=0):
    return sum(genome[gene] == BEST[gene] for gene in BEST)


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_one_in_a_million_where_random_search_does_not(seed):
    outcome = evolve(SPACE, closeness, SEARCH, seed=seed)
    assert outcome.best[0] == (BEST, 10)
    random = np.random.default_rng(seed)
    assert max(closeness(SPACE.sample(random)) for _ in range(outcome.evaluations)) < 10


def test_the_seed_decides_everything():
    first, again, other = (evolve(SPACE, closeness, SEARCH, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.history != other.history


def test_folds_are_redrawn_each_generation_and_ten_times_at_the_end():
    calls = []
    search = Search((Stage(6, 3, max_generations=4), Stage(4, 5, max_generations=2)))
    evolve(SPACE, lambda genome, *folds: calls.append(folds) or 0, search, seed=0)
    assert Counter(folds for folds, _ in set(calls)) == {3: 4, 5: 2, 2: 10}


@pytest.mark.parametrize(
    ("means", "is_over"),
    [
        ([5, 5, 4], False),
        ([1, 2, 3, 4], False),
        ([0, 5, 5, 4, 5], True),
        ([5, 5, 5, 5], True),
    ],
)
def test_window_rule(means, is_over):
    assert Stage(10, 2, windows=2, window_length=2).is_over(means) is is_over


def test_a_generation_has_its_elite_newcomers_and_children_of_high_ranks():
    space = SearchSpace([{"rank": range(10_000)}])
    ranked = [Genome({"rank": rank}) for rank in range(100)]
    search, random = Search(SEARCH.stages, mutation=0), np.random.default_rng(0)
    generations = [next_generation(ranked, 100, space, search, random) for _ in range(200)]
    ranks = np.array([[genome["rank"] for genome in each] for each in generations])
    assert (ranks[:, :10] == np.arange(10)).all()
    assert (ranks[:, 10:15] >= 100).mean() > 0.95
    assert max(len(set(row)) for row in ranks[:, 15:]) == 10
    # Chances that fall in a straight line over 100 ranks have a mean rank of 33.
    assert ranks[:, 15:].mean() == pytest.approx(33, abs=2)


def test_crossover_is_uniform_and_mutation_has_its_rate():
    space = SearchSpace([{str(n): range(50) for n in range(2000)}])
    mother, father = (Genome(dict.fromkeys(space.alternatives[0], value)) for value in (0, 1))
    child = Counter(space.breed(mother, father, 0.1, np.random.default_rng(0)).values())
    assert [child[0] / 2000, child[1] / 2000] == pytest.approx([0.45, 0.45], abs=0.04)


def test_children_stay_within_a_union():
    space = SearchSpace([{"kind": "a", "x": (1, 2)}, {"kind": "b", "x": (3, 4), "y": (5, 6)}])
    random = np.random.default_rng(0)
    children = {
        space.breed(space.sample(random), space.sample(random), 0.3, random) for _ in range(200)
    }
    assert len(children) == 6
    assert all(
        (child["kind"] == "a") == (child["x"] < 3) == ("y" not in child) for child in children
    )
