"""Logistic regression, which fits the learners, their weights and every calibrator."""

from collections.abc import Callable

import numpy as np

from verifier.support.arrays import Bools, Floats

# Trees answer 0 and 1, which no log-odds can express.
MARGIN = 1e-4
_MOST_STEPS = 100
_TOLERANCE = 1e-8


def sigmoid(log_odds: Floats) -> Floats:
    """1 / (1 + exp(-x)), in a form that cannot overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))


def logit(scores: Floats) -> Floats:
    clipped = np.clip(scores, MARGIN, 1 - MARGIN)
    return np.asarray(np.log(clipped / (1 - clipped)))


def fit_logistic(
    model: Callable[[Floats], tuple[Floats, Floats]],
    start: Floats,
    targets: Floats | Bools,
    weights: Floats | float,
    penalties: Floats | float = 0.0,
    lowest: Floats | float = -np.inf,
) -> Floats:
    """Find the parameters p >= `lowest` that minimise weighted log loss + penalties x p^2 / 2.

    `model(p)` returns each row's log-odds and their derivatives by p. For a linear model, the
    derivatives are the design matrix.

    These are damped Newton steps. On 200 rows of up to 17 features, as in the genetic search, they
    take 0.3 to 0.5 ms, against 0.5 to 1 for scipy's L-BFGS-B and 1.4 to 3.3 for scikit-learn.
    Importing scipy.optimize would also add 0.4 s to every comparison with a population.
    """

    def evaluate(parameters: Floats) -> tuple[float, Floats, Floats]:
        log_odds, design = model(parameters)
        softplus = np.logaddexp(0, log_odds)
        loss = (weights * (softplus - targets * log_odds)).sum()
        return loss + penalties * parameters @ parameters / 2, np.exp(log_odds - softplus), design

    best, (loss, fitted, design) = start, evaluate(start)
    for _ in range(_MOST_STEPS):
        hessian = (design.T * (weights * (fitted * (1 - fitted) + 1e-12))) @ design
        # A trace of damping holds still whatever parameters the data say nothing about.
        hessian += np.diag(penalties + 1e-10 * hessian.diagonal() + 1e-12)
        descent = (weights * (targets - fitted)) @ design - penalties * best
        step = _newton_step(hessian, descent, lowest - best)
        while (tried := evaluate(best + step))[0] > loss + _TOLERANCE:
            step /= 2
        best, gain, (loss, fitted, design) = best + step, loss - tried[0], tried
        if gain < _TOLERANCE:
            break
    return np.maximum(best, lowest)


def _newton_step(hessian: Floats, descent: Floats, lowest: Floats) -> Floats:
    """Minimise s.H.s / 2 - descent.s over the steps s >= `lowest`."""
    step: Floats = np.linalg.solve(hessian, descent)
    if not (step < lowest).any():
        return step
    # Only training sets bounds, so answering a case never pays for this import.
    from scipy.optimize import nnls

    # With H = R'R and the free parameters first, R's last rows hold the bounded ones alone.
    free, bounded = np.flatnonzero(np.isinf(lowest)), np.flatnonzero(np.isfinite(lowest))
    order, count = np.append(free, bounded), len(free)
    root = np.linalg.cholesky(hessian[order][:, order]).T
    corner, room = root[count:, count:], (step - lowest)[bounded]
    held = lowest[bounded] + nnls(corner, corner @ room)[0]
    step[free] -= np.linalg.solve(
        root[:count, :count], root[:count, count:] @ (held - step[bounded])
    )
    step[bounded] = held
    return step
