import pytest

from tests import synthetic
from verifier import Verifier


@pytest.fixture(scope="session")
def verifier(general):
    """With the kind of model that is shipped."""
    return Verifier(general.models)


@pytest.fixture(scope="session")
def writers():
    """Three works each by six authors, numbered from 200, whom no model has never seen."""
    names = ("Ada", "Ben", "Cy", "Di", "Ed", "Flo")
    return {
        name: [synthetic.write(200 + n, k, 400) for k in range(3)] for n, name in enumerate(names)
    }


@pytest.fixture
def save(tmp_path):
    """Writes texts as a folder an author."""

    def folder(name, authors):
        for author, texts in authors.items():
            (tmp_path / name / author).mkdir(parents=True)
            for number, text in enumerate(texts):
                (tmp_path / name / author / f"{number}.txt").write_text(text, encoding="utf-8")
        return tmp_path / name

    return folder
