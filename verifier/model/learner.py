"""A strategy with a fitted regressor: a whole verifier, if a weak one."""

from dataclasses import dataclass, fields

from verifier.model.abstention import Abstention
from verifier.model.regressors import Regressor
from verifier.strategies.protocol import Strategy
from verifier.support.arrays import Floats


@dataclass(frozen=True)
class Learner:
    strategy: Strategy
    regressor: Regressor
    abstention: Abstention | None = None

    def score(self, features: Floats) -> Floats:
        scores = self.regressor.predict(features)
        return self.abstention.apply(scores, features) if self.abstention else scores


def describe(strategy: Strategy, whole: bool = False) -> str:
    """A strategy's name, its view, and its genes: all, or those that depart from the defaults."""
    genes = {gene: getattr(strategy, gene.name) for gene in fields(strategy)}
    shown = (
        value if gene.name == "view" else f"{gene.name}={value}"
        for gene, value in genes.items()
        if whole or gene.name == "view" or value != gene.default
    )
    return " ".join([strategy.name, *shown])
