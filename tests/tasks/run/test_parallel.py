import os
import signal
import sys
import time

import pytest

from verifier import Verifier, VerifierError
from verifier.corpus import Unreadable
from verifier.support.forks import Fork
from verifier.tasks.run import chunks, parallel

forking = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


@pytest.fixture
def details(models, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_TEXTS", 12)
    monkeypatch.setattr(parallel, "_LEAST_SHARE", 1)
    monkeypatch.setattr(parallel, "_CHUNKS_A_SHARE", 2)
    (sorted(corpus.glob("*/unknown.txt"))[-2]).unlink()

    def run(jobs, can_fork=True):
        monkeypatch.setattr(parallel, "can_fork", lambda: can_fork)
        Verifier(models).run(corpus, tmp_path / "out", details=tmp_path / "d.csv", jobs=jobs)
        return (tmp_path / "d.csv").read_text()

    return run


def in_forks_only(monkeypatch, act):
    parent, answer = os.getpid(), chunks._answer
    monkeypatch.setattr(
        chunks, "_answer", lambda *a: answer(*a) if os.getpid() == parent else act()
    )


@forking
def test_forks_and_threads_give_the_answers_of_one_core(details, monkeypatch):
    monkeypatch.setattr(parallel, "answer_singly", None)
    assert details(3) == details(2, can_fork=False) == details(1)


@forking
def test_the_work_of_a_fork_that_dies_is_done_again(details, monkeypatch, tmp_path):
    def die():
        (tmp_path / "died").touch()
        os.kill(os.getpid(), signal.SIGKILL)

    in_forks_only(monkeypatch, die)
    assert details(2) == details(1)
    assert (tmp_path / "died").exists()


@forking
def test_an_error_stops_the_forks(details, monkeypatch):
    def fail(*_):
        raise VerifierError("broken")

    forks = []
    monkeypatch.setattr(chunks, "_answer", fail)
    in_forks_only(monkeypatch, lambda: time.sleep(60))
    monkeypatch.setattr(parallel, "Fork", lambda work: forks.append((f := Fork(work))._id) or f)
    with pytest.raises(VerifierError, match="broken"):
        details(2)
    with pytest.raises(ProcessLookupError):
        os.kill(forks[0], 0)


@pytest.mark.parametrize(("count", "sizes"), [(0, []), (10, [10]), (100, [50, 50])])
def test_a_small_corpus_is_shared_out_if_that_pays(count, sizes):
    items = [Unreadable(str(number), "") for number in range(count)]
    shares = list(parallel.even_chunks(items, 2))
    assert [len(share) for share in shares] == sizes
    assert [item for share in shares for item in share] == items
