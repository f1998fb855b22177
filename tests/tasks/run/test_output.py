"""Nothing is lost: not to an output, a lack of memory or a signal."""

import signal
import subprocess
import sys

import pytest

from verifier.case.scorer import Scorer
from verifier.corpus import open_corpus


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "details",
    ["corpus/P0001/unknown.txt", "corpus/contents.json", "link", "out/answers.txt", "out"],
)
def test_details_replace_no_input_and_no_answers(cli, models, corpus, tmp_path, details):
    (tmp_path / "link").symlink_to(corpus / "P0002/known01.txt")
    before = snapshot(tmp_path)
    arguments = "-i", corpus, "-o", tmp_path / "out", "--details", tmp_path / details
    result = cli("run", "-m", models, *arguments)
    assert (result.code, "would overwrite" in result.err) == (2, True)
    assert snapshot(tmp_path) == before


def test_answers_replace_earlier_answers_but_never_the_truth(cli, models, corpus):
    command = "run", "-m", models, "-i", corpus / "P0001", "-o", corpus
    assert [cli(*command).code, cli(*command).code] == [0, 0]
    truth = (corpus / "truth.txt").read_text()
    (corpus / "truth.txt").replace(corpus / "answers.txt")
    assert "holds true labels" in cli(*command).err
    assert (corpus / "answers.txt").read_text() == truth


def test_a_lack_of_memory_costs_one_problem(answer, corpus, monkeypatch):
    expected = answer(corpus).answers | {"P0003": 0.5}
    giant = f"{next(open_corpus(corpus).problems()).unknown} giant"
    (corpus / "P0003/unknown.txt").write_text(giant)
    profile = Scorer.profile

    def exhausted(scorer, text):
        if text == giant:
            raise MemoryError
        return profile(scorer, text)

    monkeypatch.setattr(Scorer, "profile", exhausted)
    result = answer(corpus, "-j", "2")
    assert (result.code, result.answers) == (1, expected)
    assert "P0003 gets 0.500. Its texts are too long for the memory" in result.err


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_draft(models, corpus, tmp_path, number):
    code = (
        "import signal, time; from verifier.tasks.run import parallel;"
        "from verifier.cli.app import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "parallel.answer_chunk = lambda *_: print(flush=True) or time.sleep(600); main()"
    )
    output = tmp_path / "out"
    arguments = "run", "-m", models, "-i", corpus, "-o", output, "--details", output / "d.csv"
    with subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE) as run:
        try:
            run.stdout.readline()
            assert any(output.iterdir())
            run.send_signal(number)
            assert run.wait(60) == 128 + number
        finally:
            run.kill()
    assert not any(output.iterdir())
