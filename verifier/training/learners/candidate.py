"""A learner before it is fitted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from verifier.model.learner import Learner
from verifier.model.regressors import Logistic
from verifier.strategies.protocol import Strategy
from verifier.strategies.registry import strategy_from
from verifier.support.arrays import Bools, Floats
from verifier.support.errors import VerifierError
from verifier.training.learners.abstention import fit_abstention
from verifier.training.learners.regressors import fit_regressor
from verifier.training.recipes.schema import STANDARDISED


@dataclass(frozen=True)
class Configuration:
    strategy: Strategy
    regressor: str
    abstention: str

    @staticmethod
    def of(strategy: str, genome: Mapping[str, Any]) -> "Configuration":
        genes = dict(genome)
        regressor, abstention = genes.pop("regressor"), genes.pop("abstention")
        return Configuration(strategy_from(strategy, genes), regressor, abstention)

    @property
    def uses_labels(self) -> bool:
        return self.regressor != STANDARDISED or self.abstention not in ("none", "fixed")

    def fit(self, features: Floats, labels: Bools) -> Learner:
        if self.regressor == STANDARDISED:
            regressor = self._standardiser(features)
        else:
            regressor = fit_regressor(self.regressor, features, labels)
        rule = fit_abstention(self.abstention, regressor.predict(features), features, labels)
        return Learner(self.strategy, regressor, rule)

    def _standardiser(self, features: Floats) -> Any:
        if not self.strategy.monotone:
            raise VerifierError(
                f"The features of {self.strategy.name} do not all rise with similarity, so it "
                'needs a regressor. Name one in the recipe, such as: regressor = "logistic"'
            )
        weights = 1 / (features.std(axis=0) + 1e-9) / features.shape[1]
        return Logistic(weights, -float(features.mean(axis=0) @ weights))
