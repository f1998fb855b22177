"""Genomes, and the unions of multi-configurations that they are drawn from."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np


class Genome(dict[str, Any]):
    """A value for each gene. It keys caches, so it must not be changed once it is made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class SearchSpace:
    """Each alternative lists the values of each of its genes. No operator leaves their union."""

    def __init__(self, alternatives: Sequence[Mapping[str, Sequence[Any]]]) -> None:
        self.alternatives = alternatives

    def __contains__(self, genome: Genome) -> bool:
        return any(_holds(alternative, genome) for alternative in self.alternatives)

    def sample(self, random: np.random.Generator) -> Genome:
        alternative = _pick(self.alternatives, random)
        return Genome({gene: _pick(values, random) for gene, values in alternative.items()})

    def breed(
        self, mother: Genome, father: Genome, mutation: float, random: np.random.Generator
    ) -> Genome:
        """Uniform crossover within one parent's alternative, then a chance of mutation per gene."""
        parents = (mother, father)
        homes = [each for each in self.alternatives for parent in parents if _holds(each, parent)]
        child = {}
        for gene, values in _pick(homes or self.alternatives, random).items():
            inherited = [each[gene] for each in parents if gene in each and each[gene] in values]
            child[gene] = _pick(inherited or values, random)
            if len(values) > 1 and random.random() < mutation:
                child[gene] = _pick([value for value in values if value != child[gene]], random)
        return Genome(child)


def _holds(alternative: Mapping[str, Sequence[Any]], genome: Genome) -> bool:
    same_genes = alternative.keys() == genome.keys()
    return same_genes and all(genome[gene] in values for gene, values in alternative.items())


def _pick(choices: Sequence[Any], random: np.random.Generator) -> Any:
    return choices[int(random.random() * len(choices))]
