"""One seed gives one bundle: on any number of cores, after a kill, and on a cluster."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from verifier import VerifierError, train
from verifier.support.outputs import guard_outputs
from verifier.training.parallel import runner
from verifier.training.parallel.runner import Runner
from verifier.training.parallel.workers import Workers

RECIPE = """
[tuning]
strategies = [{ strategy = "impostors" }, { strategy = "similarity" }, { strategy = "robust" }]
search = { stages = [{ population = 6, folds = 2, max_generations = 3 }], keep = 2 }
[meta.search]
stages = [{ population = 4, folds = 2, max_generations = 2 }]
"""


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "small.toml"
    path.write_text(RECIPE)
    return path


@pytest.fixture(scope="module")
def expected(training_corpus, recipe, tmp_path_factory):
    return files(train(training_corpus, tmp_path_factory.mktemp("one"), recipe=recipe, jobs=1))


def files(bundles):
    return {path.name: path.read_bytes() for path in bundles[0].iterdir()}


def test_two_cores(training_corpus, recipe, expected, tmp_path):
    assert files(train(training_corpus, tmp_path, recipe=recipe, jobs=2)) == expected


def test_another_seed(training_corpus, recipe, expected, tmp_path):
    other = files(train(training_corpus, tmp_path, recipe=recipe, jobs=1, seed=1))
    assert other.keys() != expected.keys()


def test_ids_and_their_order(training_corpus, recipe, expected, tmp_path):
    renamed = tmp_path / training_corpus.name
    for folder in training_corpus.glob("P*"):
        shutil.copytree(folder, renamed / folder.name[::-1])
    lines = map(str.split, (training_corpus / "truth.txt").read_text().splitlines())
    (renamed / "truth.txt").write_text("".join(f"{name[::-1]} {same}\n" for name, same in lines))
    assert files(train(renamed, tmp_path / "models", recipe=recipe, jobs=1)) == expected


def test_resuming_after_a_kill(training_corpus, recipe, expected, tmp_path):
    work, models = tmp_path / "work", tmp_path / "models"
    command = [sys.executable, "-m", "verifier", "train", "-i", training_corpus, "-o", models]
    command += ["--recipe", recipe, "--work", work, "-j", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Tuning: 1 of"))
        process.kill()
    assert not list(models.iterdir())

    steps = []
    bundles = train(
        training_corpus, models, recipe=recipe, work=work, progress=lambda *s: steps.append(s)
    )
    assert next(done for stage, done, _ in steps if stage == "Tuning") >= 1
    assert files(bundles) == expected
    report = (work / "training-english-general.md").read_text()
    guard_outputs([work / "training-english-general.md"])
    assert "Fitness by generation: impostors 2" in report
    assert "| robust |" in report


def test_workers_whose_caches_grow_raise_no_alarm(recwarn):
    def hoard(cache, number):
        cache.append(b"x" * 320_000_000 if cache else b"")
        time.sleep(1.1 * (len(cache) > 1))  # The pool looks at memory once a second.
        return number

    numbers = {str(number): (number,) for number in range(6)}
    assert dict(Workers(jobs=2).map(hoard, [], numbers)) == {str(n): n for n in range(6)}
    assert not recwarn.list


def test_a_local_worker_that_is_killed():
    def die(_):
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(VerifierError, match="lower -j"):
        list(Workers(jobs=2).map(die, None, {"a": (), "b": ()}))


@pytest.fixture
def cluster():
    """A scheduler on loopback, and two worker processes that nothing will restart."""
    distributed = pytest.importorskip("distributed", reason="install the [cluster] extra")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=0, **local) as running:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", running.scheduler_address]
        command += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            running.wait_for_workers(2, timeout=120)
            yield running, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker(training_corpus, recipe, expected, cluster, tmp_path):
    running, workers = cluster

    def kill_one(stage, done, total):
        if (stage, done) == ("Tuning", 1):
            os.kill(workers[0].pid, signal.SIGKILL)
            time.sleep(0.1)

    address = running.scheduler_address
    bundles = train(training_corpus, tmp_path, recipe=recipe, scheduler=address, progress=kill_one)
    assert [worker.poll() for worker in workers] == [-signal.SIGKILL, None]
    assert files(bundles) == expected


def test_a_malformed_scheduler_address(training_corpus, recipe, tmp_path):
    pytest.importorskip("distributed", reason="install the [cluster] extra")
    with pytest.raises(VerifierError, match="No Dask scheduler answers at nonsense://"):
        train(training_corpus, tmp_path, recipe=recipe, scheduler="nonsense://")


SLEEPERS = """
import os, signal, time
from verifier.training.parallel.workers import Workers

# A shell's background job inherits an ignored SIGINT.
signal.signal(signal.SIGINT, signal.default_int_handler)

def sleep(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

list(Workers(jobs=2).map(sleep, None, {"a": (), "b": ()}))
"""


@pytest.mark.parametrize(("send", "stop"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)])
def test_no_worker_outlives_a_run_that_is_stopped(send, stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SLEEPERS], process_group=0, **pipes) as process:
        try:
            assert len({process.stdout.readline() for _ in range(2)}) == 2
            send(process.pid, stop)
            # The pipes close only when the workers, which hold them too, are gone.
            complaints = process.communicate(timeout=30)[1]
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert complaints.count(b"Traceback") <= 1


def test_a_checkpoint_serves_only_the_same_task_data_and_code(tmp_path, monkeypatch):
    calls = []

    def run(name="a", identity=1):
        Runner(folder=tmp_path).run("Stage", calls.append, None, {name: ()}, identity)
        return len(calls)

    assert [run(), run(), run(name="b"), run(identity=2)] == [1, 1, 2, 3]
    read = Path.read_bytes
    for number, file in enumerate(["metrics.py", "genetic.py"], 4):
        monkeypatch.setattr(
            Path, "read_bytes", lambda path, file=file: read(path) + b"#" * (path.name == file)
        )
        runner._code.cache_clear()
        assert run() == number
    runner._code.cache_clear()


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_generation_is_reported_with_its_fitness(training_corpus, recipe, tmp_path, jobs):
    heard = []
    train(training_corpus, tmp_path, recipe=recipe, jobs=jobs, progress=lambda *a: heard.append(a))
    own = [each for each in heard if "robust 2" in each[0]]
    assert [(done, total) for _, done, total in own] == [(1, 3), (2, 3), (3, 4), (3, 3)]
    assert re.search(r"; generation 2, best fitness [01]\.\d{3}, mean [01]\.\d{3}$", own[1][0])
