"""The second stage: choosing and combining learners, on problems that they were not tuned on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from verifier.model.abstention import Abstention
from verifier.model.combination import Combination
from verifier.model.ensemble import Ensemble
from verifier.model.learner import Learner
from verifier.ratios.logistic import logit, sigmoid
from verifier.ratios.metrics import METRICS
from verifier.support.arrays import Bools, Floats, Ints
from verifier.training.data.folds import draw_folds, out_of_fold
from verifier.training.learners.abstention import fit_abstention
from verifier.training.learners.regressors import fit_monotone
from verifier.training.parallel.reporting import listener
from verifier.training.recipes.schema import Recipe
from verifier.training.search.genetic import Generation, evolve
from verifier.training.search.space import Genome, SearchSpace

MetaGenome = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class MetaProblem:
    """Fitted learners and their scores, with a row for each problem.

    The first `fixed` learners always take part; a meta genome has a switch for each of the rest.
    """

    learners: Sequence[Learner]
    fixed: int
    scores: Floats
    labels: Bools
    weights: Floats
    groups: Ints
    recipe: Recipe

    def rows(self, rows: Bools) -> "MetaProblem":
        scores, labels, weights = self.scores[rows], self.labels[rows], self.weights[rows]
        return replace(
            self, scores=scores, labels=labels, weights=weights, groups=self.groups[rows]
        )

    def search(self, seed: int) -> tuple[list[MetaGenome], tuple[Generation, ...]]:
        """The best meta genomes, best first, and the search's history."""
        meta = self.recipe.meta
        switches = [f"learner-{index}" for index in range(self.fixed, len(self.learners))]
        plain = {"combiner": meta.combiners[0], "abstention": meta.abstentions[0]}
        starters = [Genome({**plain, **dict.fromkeys(switches, on)}) for on in (True, False)]
        if meta.search is None:
            return [starters[0]], ()
        # A pooled ensemble abstains after its calibration, so here that gene would have no effect.
        abstentions = meta.abstentions if meta.protocol == "select" else meta.abstentions[:1]
        genes = {"combiner": meta.combiners, "abstention": abstentions}
        space = SearchSpace([{**genes, **dict.fromkeys(switches, (False, True))}])
        outcome = evolve(
            space, self._fitness, meta.search, seed=seed, starters=starters, progress=listener()
        )
        return [genome for genome, _ in outcome.best], outcome.history

    def combination(self, genome: MetaGenome) -> Combination:
        used = self._used(genome)
        if genome["combiner"] != "logistic":
            return Combination(genome["combiner"], tuple(used.astype(float).tolist()))
        whole = self._regression(used)
        worthwhile = self._worthwhile(np.array(whole.weights))
        return whole if worthwhile.all() else self._regression(used & worthwhile)

    def fit(self, genome: MetaGenome) -> tuple[Combination, Abstention | None]:
        combination = self.combination(genome)
        if self.recipe.meta.protocol == "pool" or genome["abstention"] == "none":
            return combination, None
        answers = self.answers(combination, None)
        heard = self._heard(combination)
        return combination, fit_abstention(genome["abstention"], answers, heard, self.labels)

    def answers(self, combination: Combination, rule: Abstention | None) -> Floats:
        answers = sigmoid(combination.log_odds(self.scores)).round(12)
        return rule.apply(answers, self._heard(combination)) if rule else answers

    def cross_validate(self, genome: MetaGenome, folds: int, draw: int) -> Floats:
        if genome["combiner"] != "logistic" and genome["abstention"] == "none":
            return self.answers(*self.fit(genome))  # Nothing is fitted, so folds change nothing.
        return out_of_fold(
            draw_folds(self.groups, folds, draw),
            lambda train, test: self.rows(test).answers(*self.rows(train).fit(genome)),
        )

    def _worthwhile(self, weights: Floats) -> Bools:
        """Learners of one strategy and view share most of their work, so they go together."""
        strategies = [learner.strategy for learner in self.learners]
        kinds = [f"{each.name} {getattr(each, 'view', '')}" for each in strategies]
        kind = np.unique(kinds, return_inverse=True)[1]
        totals = np.bincount(kind, weights)[kind]
        return np.asarray(totals >= min(self.recipe.meta.least_share * weights.sum(), totals.max()))

    def _regression(self, used: Bools) -> Combination:
        penalty = self.recipe.meta.penalty
        log_odds = logit(self.scores[:, used])
        stack = fit_monotone(log_odds, self.labels, penalty=penalty, weights=self.weights)
        weights = np.zeros(len(used))
        weights[used] = stack.weights
        return Combination("logistic", tuple(weights.tolist()), stack.bias)

    def _heard(self, combination: Combination) -> Floats:
        """The scores of the learners that `pool` keeps."""
        return self.scores[:, np.flatnonzero(combination.weights)]

    def _used(self, genome: MetaGenome) -> Bools:
        used = np.array([genome.get(f"learner-{i}", True) for i in range(len(self.learners))])
        return used if used.any() else ~used

    def _fitness(self, genome: MetaGenome, folds: int, draw: int) -> float:
        quality = METRICS[self.recipe.fitness](
            self.labels, self.cross_validate(genome, folds, draw)
        )
        costs = np.array([learner.strategy.cost for learner in self.learners])
        optional = self._used(genome) & (np.arange(len(costs)) >= self.fixed)
        return quality - self.recipe.cost_penalty * float(costs[optional].sum())


def pool(members: Sequence[tuple[Sequence[Learner], Combination]]) -> Ensemble:
    """One ensemble from several combinations, each learner listed once and only if it is used."""
    weights = [
        {id(learner): weight for learner, weight in zip(learners, each.weights, strict=True)}
        for learners, each in members
    ]
    used = {
        id(learner): learner
        for (learners, _), weight in zip(members, weights, strict=True)
        for learner in learners
        if weight[id(learner)]
    }
    combinations = (
        replace(combination, weights=tuple(weight.get(key, 0.0) for key in used))
        for (_, combination), weight in zip(members, weights, strict=True)
    )
    return Ensemble(tuple(used.values()), tuple(combinations))
