"""An explanation points the way that the score moves, and its shares are the score's own."""

import numpy as np
import pytest

from tests.synthetic import case, write
from verifier.model.learner import describe
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.strategies.registry import strategy_from
from verifier.text.document import Document

VIEW = "word:1"
REFERENCE = Reference.of(Document(write(author, 0)) for author in range(200, 230)).tabulate([VIEW])
COHORT = REFERENCE.table(VIEW).frequencies()
KNOWN, UNKNOWN = write(0, 0), write(0, 1)
HABIT = " rather" * 12


def explained(strategy, known, unknown):
    batch = Batch([case(known, unknown)], REFERENCE)
    return strategy.features(batch)[0, 0], strategy.explain(batch, 0)[0]


def make(name, **genes):
    return strategy_from(name, {"view": VIEW, **genes})


@pytest.mark.parametrize(
    "strategy",
    [
        make("similarity"),
        make("similarity", project=3),
        make("likelihood"),
        make("contrast"),
        make("divergence"),
    ],
    ids=describe,
)
def test_adding_an_observation_that_counts_for_raises_the_score(strategy):
    (key,) = REFERENCE.bags(VIEW, [Document("rather")])[0].keys
    known, lacking = (text.replace("rather", "") for text in (KNOWN, UNKNOWN))
    (low, against), (high, shared) = (
        explained(strategy, known + HABIT, unknown) for unknown in (lacking, lacking + HABIT)
    )
    assert against.shares[against.keys == key] < 0 < shared.shares[shared.keys == key]
    assert low < high


def test_presence_is_the_z_score_of_what_both_sides_use():
    points = (np.vstack([rates(), COHORT]) > 0) * np.log(31 / ((COHORT > 0).sum(axis=0) + 0.5))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    known, unknown, cohort = points[0], points[1], points[2:]
    score, told = explained(make("presence"), KNOWN, UNKNOWN)
    assert score == pytest.approx(z_score(known @ unknown, cohort @ known, cohort @ unknown))
    assert told.shares.sum() + told.rest == pytest.approx(score)
    assert ((told.shares > 0) == (known * unknown > 0)).all()


@pytest.mark.parametrize("form", ["ratio", "difference"])
def test_contrast_moves_shares_and_rest_as_it_moves_the_score(form):
    score, told = explained(make("contrast", form=form), KNOWN, UNKNOWN)
    assert told.shares.sum() + told.rest == pytest.approx(score)


def test_the_shares_of_divergence_leave_nothing():
    score, told = explained(make("divergence"), [KNOWN, write(0, 2)], UNKNOWN)
    assert told.shares.sum() == pytest.approx(score)


def z_score(direct, against_known, against_unknown):
    return np.mean(
        [(direct - each.mean()) / each.std() for each in (against_known, against_unknown)]
    )


def rates():
    return REFERENCE.count(VIEW, [Document(KNOWN), Document(UNKNOWN)]).dense().frequencies()


@pytest.mark.parametrize("project", [0, 3])
def test_the_shares_of_similarity_leave_the_score_of_unrelated_texts(project):
    roots = np.sqrt(COHORT)
    spread = roots.std(axis=0)
    points = (np.sqrt(np.vstack([rates(), COHORT])) - roots.mean(axis=0)) / (
        spread + spread.mean() / 5
    )
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    known, unknown, cohort = points[0], points[1], points[2:]
    score, told = explained(make("similarity", project=project), KNOWN, UNKNOWN)
    # The cohort is centred, so a projection leaves its mean cosine near 0 as well.
    rest = z_score(0, cohort @ known, cohort @ unknown)
    assert told.shares.sum() + rest == pytest.approx(score, abs=0.03 if project else 1e-4)


def test_the_shares_of_likelihood_leave_the_score_of_ordinary_texts():
    def gains(frequencies):
        return np.log(0.9 * frequencies / COHORT.mean(axis=0) + 0.1)

    usual_rates, usual_gains = COHORT.mean(axis=0), gains(COHORT).mean(axis=0)
    rests = [
        z_score(
            gains(model) @ usual_rates + usual_gains @ (sample - usual_rates),
            COHORT @ gains(model),
            gains(COHORT) @ sample,
        )
        for model, sample in (rates(), rates()[::-1])
    ]
    score, told = explained(make("likelihood"), KNOWN, UNKNOWN)
    assert told.shares.sum() + np.mean(rests) == pytest.approx(score, abs=1e-4)
