"""A trait that a whole corpus shares is no flaw."""

import re

import numpy as np
import pytest

from tests import synthetic
from verifier import Verifier
from verifier.corpus import open_corpus, read_answers
from verifier.ratios.metrics import auc


def unpunctuated(text):
    return re.sub(r"[^\w\s]", "", text)


def edition(folder, change):
    synthetic.corpus(folder, 100, 8, 24)
    for path in folder.glob("*/*.txt"):
        path.write_text(change(path.read_text()))
    return folder


@pytest.mark.parametrize("language", ["latin-prose", "english"])
@pytest.mark.parametrize("change", [unpunctuated, str.upper])
def test_a_corpus_that_is_all_one_edition_is_scored(tmp_path, change, language):
    corpus, told = edition(tmp_path / "corpus", change), []
    verifier = Verifier(language=language, genre="general")
    (result,) = verifier.run(corpus, tmp_path / "out", tell=told.append)
    answers, truth = read_answers(result.path), open_corpus(corpus).truth()
    assert 0.5 not in answers.values()
    assert auc(np.array([*truth.values()]), np.array([answers[name] for name in truth])) > 0.8
    assert "texts of the input" in told[0]


def test_a_flaw_of_one_problem_still_leaves_it_unanswered(tmp_path):
    corpus = edition(tmp_path / "corpus", str)
    flawed = min(path for path in corpus.iterdir() if path.is_dir())
    for path in flawed.iterdir():
        path.write_text(unpunctuated(path.read_text()))
    (result,) = Verifier(language="latin-prose").run(corpus, tmp_path / "out")
    assert [name for name, p in read_answers(result.path).items() if p == 0.5] == [flawed.name]


def test_a_document_that_is_all_unpunctuated_is_set_against_itself():
    document = unpunctuated(synthetic.write(1, 1, 1500) + synthetic.write(2, 1, 1500))
    result = Verifier(language="english").sections(document)
    assert any(section.log10_lr for section in result.sections)
