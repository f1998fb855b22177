import json
import re

import numpy as np
import pytest

from tests.synthetic import case
from verifier import VerifierError
from verifier.model.bundle import Bundle, find_bundles
from verifier.reference import Reference
from verifier.strategies import topic
from verifier.strategies.batch import Batch


@pytest.mark.parametrize("shape", [(150, 200), (8, 200), (40, 6)])
def test_lsi_spans_what_gensims_does_on_which_released_models_were_fitted(shape):
    models = pytest.importorskip("gensim.models")
    rows = np.random.RandomState(1).normal(size=shape)
    rows -= rows.mean(axis=0)
    texts, words = [list(enumerate(row)) for row in rows], dict.fromkeys(range(shape[1]), "")
    theirs = models.LsiModel(texts, 10, words, onepass=False, random_seed=0).projection.u[:, :10]
    ours = topic.principal_directions(rows, 10)
    np.testing.assert_allclose(ours @ ours.T, theirs @ theirs.T, atol=1e-9)


def test_lda_without_gensim_says_what_to_do(monkeypatch):
    monkeypatch.setattr(topic, "find_spec", lambda _: None)
    with pytest.raises(VerifierError, match=r"Python 3\.11 to 3\.13"):
        topic.Topic().features(Batch([case("abcde " * 20, "abcde " * 30)], Reference.of([])))


def test_no_shipped_model_needs_gensim():
    """Python 3.14 has none, and every shipped model must answer there."""
    for folder in find_bundles(None).values():
        for genre, entry in Bundle.open(folder).entries.items():
            learners = json.dumps(entry["model"])
            assert not re.search('"variant": "(sides|lda)"', learners), (folder.name, genre)
