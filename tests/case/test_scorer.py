import weakref
from dataclasses import replace

import numpy as np
import pytest

from tests.synthetic import write
from verifier import Verifier
from verifier.case import cohort, scorer
from verifier.case.scorer import Scorer
from verifier.model.bundle import Bundle
from verifier.strategies.batch import Batch
from verifier.text import document
from verifier.text.document import Document
from verifier.text.normalise import NORMALISATIONS
from verifier.text.profile import Profile
from verifier.text.views import View


@pytest.fixture(scope="module")
def model(models):
    return Bundle.open(models / "english").model("general")


def spy(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


def test_a_hundred_texts_against_thirty_authors_cost_130_profiles(model, monkeypatch):
    sides = [[write(author, 0, 60)] for author in range(300, 330)]
    unknowns = [write(300 + number % 30, 1 + number, 60) for number in range(100)]
    monkeypatch.setattr(scorer, "_BATCH_CASES", 1000)
    profiled, counted = spy(monkeypatch, Profile, "__init__"), spy(monkeypatch, View, "count")
    assert Scorer(model).grid(sides, unknowns).log10_lr.shape == (30, 100)
    texts = {*unknowns, *(text for (text,) in sides)}
    assert sum(text.text in texts for _, text in profiled) == 130
    assert len(counted) == len({(view, text.text) for view, text, _ in counted})


@pytest.mark.parametrize("most_texts", [3, 1000])
def test_a_grid_gives_each_pair_its_own_evidence(model, monkeypatch, most_texts):
    # Some of the texts are in the cohort, so the cases differ in their masks.
    adapted = Scorer.from_texts(model, [write(author, 0) for author in range(25)])
    sides = [[write(1, 0), write(1, 1)], [write(2, 0)], [write(50, 1)], [write(2, 0)]]
    unknowns = [write(1, 2), write(3, 0), write(50, 2), "?!"]
    pairs = [(side, unknown) for side in sides for unknown in unknowns]
    alone = [adapted.score(adapted.cases([pair])) for pair in pairs]
    monkeypatch.setattr(scorer, "_BATCH_TEXTS", most_texts)
    grid, together = adapted.grid(sides, unknowns), adapted.score(adapted.cases(pairs))
    for number, parts in enumerate(zip(*alone, strict=True)):
        for found in (grid[number], together[number]):
            np.testing.assert_allclose(found.ravel(), np.ravel(parts), atol=1e-5)
    assert grid.log10_lr[0, 0] > 0 > grid.log10_lr[0, 2]
    assert (grid.log10_lr[:, 3] == 0).all() and (grid.answers[:, 3] == 0.5).all()


def test_nothing_to_score(model):
    assert Scorer(model).score([]).answers.shape == (0,)
    assert Scorer(model).grid([], ["a text"]).answers.shape == (0, 1)
    assert Scorer(model).grid([["a text"]], []).answers.shape == (1, 0)


def test_a_grid_holds_nothing_for_each_case_but_two_indexes(model):
    texts = [Document(f"text {number}") for number in range(1100)]
    batch = Batch.grid([[text] for text in texts[:100]], texts[100:], model.reference)
    assert (len(batch), len(batch.documents), len(batch.masks.allowed)) == (100_000, 1100, 1)
    assert not {"cases", "allowed", "known_rows"} & set(vars(batch))


def test_measurements_last_as_long_as_the_profile(model):
    measured = []

    def measure(profile):
        measured.append(profile.text)
        return np.zeros(1)

    first, second = map(Scorer(model).profile, ("one", "two"))
    kept = weakref.ref(Batch.grid([[first]], [second], model.reference).each(measure)[0])
    Batch.grid([[second]], [first], model.reference).each(measure)
    assert measured == ["one", "two"]
    del first
    assert kept() is None


def test_texts_and_references_are_read_with_the_models_normalisation(model, monkeypatch):
    monkeypatch.setitem(NORMALISATIONS, "first line", lambda text: text.splitlines()[0])
    adapted = Scorer.from_texts(replace(model, normalisation="first line"), ["a b\nc", "a d\ne"])
    assert {text.text for text in adapted.reference.documents} == {"a b", "a d"}
    assert adapted.profile("f\ng").text == "f"


def test_a_verifier_keeps_its_reference(models, tmp_path, monkeypatch):
    for author in range(25):
        (tmp_path / f"{author}.txt").write_text(write(author, 0))
    verifier = Verifier(models, language="english", reference=tmp_path)
    built = spy(monkeypatch, cohort, "sample")
    first = verifier.compare(write(40, 0), write(40, 1))
    tokenised = spy(monkeypatch, document, "tokenise")
    assert verifier.compare(write(40, 0), write(40, 1)) == first
    assert len(built) == 1
    assert all(text in write(40, 0) + write(40, 1) for (text,) in tokenised)
