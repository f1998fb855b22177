"""The logistic regression on stretches of text, which is too wide for Newton's method."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from verifier.ratios.logistic import sigmoid
from verifier.strategies.machine import StretchKeys
from verifier.support.arrays import Bools, Floats, Ints
from verifier.text.bag import Bag
from verifier.text.index import Index
from verifier.training.machine.recipe import MachineRecipe
from verifier.training.machine.samples import WRITTEN, LabelledText

_STEPS = 45
# Of 0, 0.25 and 0.5, a power near 0.25 found most essays of the sources that were left out.
_RARITY = 0.2
# Essays are what it is for, but other texts keep it from learning the essay's register.
_ESSAY_WEIGHT = 1.5
_REWRITTEN_WEIGHT = 0.7


class Coefficients(NamedTuple):
    weights: Floats
    bias: float


@dataclass(frozen=True, eq=False)
class Design:
    """A row of `rows` for each stretch, whose text's number is in `owners`."""

    samples: Sequence[LabelledText]
    keys: Ints
    rows: Any
    owners: Ints

    @staticmethod
    def of(samples: Sequence[LabelledText], counted: Sequence[StretchKeys], keys: Ints) -> "Design":
        index, blocks = Index(keys), []
        for each in counted:
            columns = index.find(each.keys)
            kept = columns < len(keys)
            blocks.append((each.values[kept].astype(np.float32), each.stretch[kept], columns[kept]))
        counts = np.array([len(each.sizes) for each in counted])
        values, stretch, columns = map(np.concatenate, zip(*blocks, strict=True))
        rows = stretch + np.repeat(counts.cumsum() - counts, [len(b[0]) for b in blocks])
        places = rows.astype(np.int32), columns.astype(np.int32)
        matrix = sparse.csr_array((values, places), shape=(counts.sum(), len(keys)))
        return Design(samples, keys, matrix, np.repeat(np.arange(len(counts)), counts))

    def scores(self, line: Coefficients) -> Floats:
        """Each text's score, and that of its first stretch alone."""
        each = self.rows @ line.weights.astype(np.float32) + line.bias
        whole = np.bincount(self.owners, each) / np.bincount(self.owners)
        return np.column_stack([whole, each[self.owners.searchsorted(np.arange(len(whole)))]])

    def means(self, groups: Sequence[str], chosen: Bools) -> Floats:
        """The mean stretch of each group of the chosen texts."""
        numbers = np.unique(np.array(groups)[chosen], return_inverse=True)[1]
        places = np.flatnonzero(chosen[self.owners])
        owners = numbers[(chosen.cumsum() - 1)[self.owners[places]]]
        shares = (1 / np.bincount(owners)[owners]).astype(np.float32)
        shape = numbers.max() + 1, len(self.owners)
        return np.asarray(
            (sparse.csr_array((shares, (owners, places)), shape) @ self.rows).toarray()
        )

    def scales(self) -> Floats:
        """How large each weight may be expected to be. A rare n-gram's can be larger."""
        shares = np.bincount(self.rows.indices, minlength=len(self.keys)).clip(1) / len(self.owners)
        return np.asarray(0.1 * (shares / 0.01) ** -_RARITY)


def vocabulary(
    samples: Sequence[LabelledText], counted: Sequence[StretchKeys], recipe: MachineRecipe
) -> Ints:
    """It is chosen without the labels."""
    bags = [
        Bag.merge(
            [
                Bag.of(Bag.of(each.keys).keys)
                for each, sample in zip(counted, samples, strict=True)
                if sample.source == source
            ]
        )
        for source in sorted({sample.source for sample in samples})
    ]
    keys = Bag.merge(bags).at_least(recipe.fewest_texts).keys
    sources = sum(bag.lookup(keys) > 0 for bag in bags)
    return keys[sources >= min(recipe.fewest_sources, len(bags))]


def fit_line(
    design: Design, chosen: Bools, start: Coefficients, scales: Floats, penalty: float, held: Floats
) -> Coefficients:
    """Fit a change to `start` on the chosen texts.

    It minimises the log loss + penalty x |change / scales|^2 / 2 + |held . change|^2 / 2, where the
    last column of `held` is for the bias.
    """
    places = np.flatnonzero(chosen[design.owners])
    rows, owners = design.rows[places], design.owners[places]
    labels = np.array([sample.is_machine for sample in design.samples])[owners]
    weights = _weights(design.samples, owners, labels)
    offsets, centre = rows @ start.weights.astype(np.float32) + start.bias, rows.T @ weights
    # With centred columns and steps scaled to the curvature, a few dozen steps are enough.
    steps = np.append((penalty / scales**2 + 0.1 * (rows.power(2).T @ weights)) ** -0.5, 3)

    def change_of(point: Floats) -> Floats:
        change: Floats = point * steps
        change[-1] -= centre @ change[:-1]
        return change

    def loss(point: Floats) -> tuple[float, Floats]:
        change = change_of(point)
        log_odds = offsets + rows @ change[:-1].astype(np.float32) + change[-1]
        errors, moved = weights * (sigmoid(log_odds) - labels), held @ change
        pull = penalty * change[:-1] / scales**2
        slope = np.append(rows.T @ errors.astype(np.float32) + pull, errors.sum()) + moved @ held
        slope[:-1] -= centre * slope[-1]
        value = weights @ (np.logaddexp(0, log_odds) - labels * log_odds)
        return value + (pull @ change[:-1] + moved @ moved) / 2, slope * steps

    options = {"maxiter": _STEPS, "maxcor": 5}
    best = minimize(loss, np.zeros(len(steps)), jac=True, method="L-BFGS-B", options=options)
    change = change_of(best.x)
    return Coefficients(start.weights + change[:-1], start.bias + float(change[-1]))


def _weights(samples: Sequence[LabelledText], owners: Ints, labels: Bools) -> Floats:
    """Each class has half. Within it, a set of texts counts by the square root of its size."""
    sets = [f"{s.group} {s.is_machine} {s.is_essay} {s.how == WRITTEN}" for s in samples]
    numbers = np.unique(sets, return_inverse=True)[1][owners]
    worth = [
        _REWRITTEN_WEIGHT if s.how != WRITTEN else _ESSAY_WEIGHT if s.is_essay else 1
        for s in samples
    ]
    weights = np.array(worth)[owners] / np.sqrt(np.bincount(numbers)[numbers])
    return np.asarray(weights / (2 * np.where(labels, weights @ labels, weights @ ~labels)))
