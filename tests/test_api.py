"""What every task of the public API has in common."""

import copy
import pickle
from dataclasses import asdict, replace

import pytest

from tests.synthetic import write
from verifier import Verifier, VerifierError

KNOWN, QUESTIONED = write(100, 0, 700), write(101, 0, 700)
WRITERS = {"Ada": KNOWN, "Ben": write(102, 0)}
TASKS = {
    "compare": lambda v, q=QUESTIONED, **k: v.compare(KNOWN, q, **k),
    "attribute": lambda v, q=QUESTIONED, **k: v.attribute(WRITERS, q, **k),
    "screen": lambda v, q=QUESTIONED, **k: v.screen(WRITERS, {"Ada": q}, **k),
    "sections": lambda v, q=QUESTIONED, **k: v.sections(q, known=KNOWN, **k),
    "cluster": lambda v, q=QUESTIONED, **k: v.cluster([*WRITERS.values(), q], **k),
}


@pytest.mark.parametrize("task", TASKS)
def test_a_report_needs_no_path_and_progress_is_told(general, task, tmp_path):
    heard = []
    verifier, path = Verifier(general.models), tmp_path / "report.html"
    result = TASKS[task](verifier, progress=lambda *step: heard.append(step))
    assert TASKS[task](verifier, report=path) == result
    assert result.html() == path.read_text("utf-8")
    finished = {stage for stage, done, total in heard if done == total}
    assert finished == {stage for stage, *_ in heard} != set()
    # The page is no part of the data.
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == result
    assert not any(name.startswith("_") for name in asdict(result))
    with pytest.raises(VerifierError, match="no copy"):
        replace(result).html()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("name", ["b.txt", "My essay.DOCX", "letters"])
def test_the_name_of_a_file_is_not_scored_as_a_text(general, task, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letters").mkdir()
    with pytest.raises(VerifierError, match=f"give Path\\('{name}'\\)"):
        TASKS[task](Verifier(general.models), name)


def test_the_library_returns_faults_and_never_prints(models, corpus, tmp_path, capfd):
    spoilt = min(corpus.glob("*/unknown.txt"))
    spoilt.write_text("")
    (result,) = Verifier(str(models)).run(str(corpus), str(tmp_path / "out"))
    assert (result.path, result.problems) == (tmp_path / "out/answers.txt", 24)
    assert [str(spoilt) in fault for fault in result.faults] == [True]
    assert capfd.readouterr() == ("", "")


def test_bad_input_raises_the_one_error(tmp_path):
    with pytest.raises(VerifierError, match="holds no bundles"):
        Verifier(tmp_path)
