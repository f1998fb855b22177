"""Every strategy by its name."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from verifier.strategies.contrast import Contrast
from verifier.strategies.dispersion import Dispersion
from verifier.strategies.divergence import Divergence
from verifier.strategies.fine_grained import FineGrained
from verifier.strategies.frery import Frery
from verifier.strategies.grammar import Grammar
from verifier.strategies.impostors import Impostors
from verifier.strategies.likelihood import Likelihood
from verifier.strategies.metric import Metric
from verifier.strategies.presence import Presence
from verifier.strategies.protocol import Strategy
from verifier.strategies.rarity import Rarity
from verifier.strategies.robust import Robust
from verifier.strategies.similarity import Similarity
from verifier.strategies.topic import Topic
from verifier.strategies.universum import Universum
from verifier.support.errors import VerifierError
from verifier.text.views import view

_ALL: tuple[type[Strategy], ...] = (
    Robust,
    FineGrained,
    Impostors,
    Universum,
    Topic,
    Frery,
    Similarity,
    Likelihood,
    Contrast,
    Divergence,
    Grammar,
    Presence,
    Metric,
    Rarity,
    Dispersion,
)
STRATEGIES = {strategy.name: strategy for strategy in _ALL}


def strategy_from(name: str, genes: Mapping[str, Any]) -> Strategy:
    """A strategy from plain data, such as a recipe or a manifest holds."""
    if name not in STRATEGIES:
        raise VerifierError(f"{name!r} is not one of the strategies: {', '.join(STRATEGIES)}")
    values = {gene: tuple(v) if isinstance(v, list) else v for gene, v in genes.items()}
    for gene, value in values.items():
        if gene not in _declared(name):
            raise VerifierError(f"{gene!r} is not a gene of {name}: {', '.join(_declared(name))}")
        if not _is_sensible(gene, value, _declared(name)[gene]):
            examples = ", ".join(map(repr, _declared(name)[gene]))
            raise VerifierError(f"{gene} of {name} cannot be {value!r}. Try: {examples}")
    return STRATEGIES[name](**values)


@cache
def _declared(name: str) -> dict[str, list[Any]]:
    """Each gene's default and the values that the search space gives it."""
    strategy = STRATEGIES[name]
    return {
        gene.name: list(
            dict.fromkeys(
                [gene.default, *(v for e in strategy.space for v in e.get(gene.name, ()))]
            )
        )
        for gene in fields(strategy)
    }


def _is_sensible(gene: str, value: Any, declared: list[Any]) -> bool:
    """Any view will do, and any number on the same side of 0 and 1 as the declared ones."""
    default = declared[0]
    if type(value) is not type(default) and (type(value), type(default)) != (int, float):
        return False
    if gene in ("view", "views"):
        names = value if gene == "views" else (value,)
        return bool(names) and all(isinstance(name, str) and view(name) for name in names)
    if isinstance(default, bool | str):
        return isinstance(value, bool) or value in declared
    is_above_zero = value > 0 or value == min(declared)
    return bool(is_above_zero and (max(declared) > 1 or value < 1 or value == max(declared)))
