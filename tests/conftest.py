import json
import os
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests import synthetic
from verifier import VerifierError, train
from verifier.cli.app import main
from verifier.corpus import read_answers

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except VerifierError as error:
        if "need gensim" in str(error) and sys.version_info >= (3, 14):
            pytest.skip("LDA needs gensim, which has no release for this Python")
        raise


@pytest.fixture(scope="session")
def pan_data():
    if not os.environ.get("PAN_DATA") or not Path(os.environ["PAN_DATA"]).is_dir():
        pytest.skip("set PAN_DATA to a folder that holds the PAN training corpora")
    return Path(os.environ["PAN_DATA"]).resolve()


@pytest.fixture(scope="session")
def tagger():
    if not find_spec("en_core_web_sm") and not os.environ.get("CI"):
        pytest.skip("install the [pos] extra and spaCy's en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture(scope="session")
def training_corpus(tmp_path_factory):
    return synthetic.corpus(tmp_path_factory.mktemp("training") / "corpus")


@pytest.fixture(scope="session")
def models(training_corpus, tmp_path_factory):
    """An English bundle with a general model, and one for other languages. Both are stacked."""
    folder = tmp_path_factory.mktemp("models")
    recipes = Path(__file__).parent / "recipes"
    train(training_corpus, folder, recipe=recipes / "general.toml", jobs=1)
    train(training_corpus, folder, recipe=recipes / "other.toml", language="other", jobs=1)
    return folder


@pytest.fixture(scope="session")
def small_domains():
    """A few dozen texts stand for a domain, and a few dozen trials for a set."""
    smaller = {"domains._FEWEST_TEXTS": 40, "checks._TRIALS": 200}
    smaller |= {"trials._ALONE_TRIALS": 200, "trials._TRIALS": 60}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in smaller.items():
            patch.setattr(f"verifier.training.by_domain.{name}", value)
        yield


@pytest.fixture(scope="session")
def general(tmp_path_factory, small_domains):
    """`make train` on three made-up domains, which are enough to leave one out."""
    root = tmp_path_factory.mktemp("general")
    synthetic.corpus(root / "data/training", count=4, problems=4, genre="novels")
    (root / "data/domains").mkdir()
    for number, kind in enumerate(("notes", "letters", "diaries")):
        authors = enumerate(synthetic.authors(400 + 20 * number, 12, kind=number))
        rows = (
            {"author": a, "work": n, "text": t} for a, own in authors for n, t in enumerate(own)
        )
        (root / f"data/domains/english-{kind}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    # Domains of twelve authors are so small that borderline answers change with the seed.
    options = f"-i {root}/data --work {root}/work -j 1 --seed 1"
    with pytest.raises(SystemExit, match="0"):
        main(f"suite train --general-only -o {root}/models {options}".split())
    return SimpleNamespace(models=root / "models", work=root / "work", options=options.split())


@pytest.fixture
def corpus(tmp_path):
    """24 problems by authors that `models` has never seen."""
    return synthetic.corpus(tmp_path / "corpus", first=100, count=8, problems=24)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code, out=printed.out, err=printed.err)

    return run


@pytest.fixture
def answer(cli, models, tmp_path):
    """Runs `verifier run`, and adds the answers that it wrote to the result."""
    outputs = (tmp_path / f"out{number}" for number in count())

    def run(corpus, *options):
        result = cli("run", "-i", corpus, "-o", output := next(outputs), "-m", models, *options)
        result.answers = next(map(read_answers, output.glob("answers.*")), None)
        return result

    return run
