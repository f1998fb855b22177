from types import SimpleNamespace

import numpy as np

from tests import synthetic
from verifier.case import recalibration
from verifier.case.population import Population
from verifier.case.recalibration import recalibrated
from verifier.corpus.texts import Text
from verifier.documents import Prose
from verifier.model.bundle import Bundle
from verifier.model.model import GENERAL


def fitted(general, monkeypatch):
    """The scorer for ten authors, and what its ensemble was fitted from."""
    members = tuple(
        Text("", Prose(text), None, str(author), str(work))
        for author, own in enumerate(synthetic.authors(200, 10, 3))
        for work, text in enumerate(own)
    )
    model, calls = Bundle.open(general.models / "english").model(GENERAL), []
    monkeypatch.setattr(
        recalibration, "recalibrated", lambda *a: calls.append(a) or recalibrated(*a)
    )
    return recalibration.population_scorer(model, Population("others", members)), *calls[0]


def test_an_authors_labels_cannot_move_the_validation_of_their_problems(general, monkeypatch):
    _, stored, evidence, trials, population = fitted(general, monkeypatch)
    own = np.array([0 in (t.known[0].author, t.unknown.author) for t in trials])
    flipped = [
        SimpleNamespace(**t._asdict(), same=t.same != is_own)
        for t, is_own in zip(trials, own, strict=True)
    ]
    unbounded = Population("others", population.members, sets_limits=False)
    before, after = (
        recalibrated(stored, evidence, t, unbounded).validation.log10_lr for t in (trials, flipped)
    )
    assert np.array_equal(before[own], after[own])
    assert not np.allclose(before[~own], after[~own])


def test_a_problems_own_authors_are_not_in_its_cohort(general, monkeypatch):
    scorer, _, _, trials, _ = fitted(general, monkeypatch)
    allowed = scorer.batch([trial.case for trial in trials]).allowed.sum(axis=1)
    assert allowed.tolist() == [27 if trial.same else 24 for trial in trials]
