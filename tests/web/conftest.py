import http.client
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import psutil
import pytest

PATIENCE = 120


class Served:
    """`verifier serve`, with a temporary folder of its own in which to look for what it keeps."""

    def __init__(self, temporary):
        self.temporary, self.held = temporary, []
        self.process = subprocess.Popen(
            [sys.executable, "-m", "verifier", "serve", "--port", "0", "--no-browser"],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TMPDIR": str(temporary)},
            # A shell ignores these in what it runs in the background, and children inherit that.
            preexec_fn=lambda: [
                signal.signal(n, signal.SIG_DFL) for n in (signal.SIGINT, signal.SIGHUP)
            ],
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port, self.root = urlsplit(self.address).port, urlsplit(self.address).path

    def ask(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        answer = connection.getresponse()
        text = answer.read().decode()
        connection.close()
        return SimpleNamespace(status=answer.status, headers=answer.headers, text=text)

    def new(self, task):
        return self.ask("POST", f"{self.root}new/{task}").headers["location"]

    def put(self, case, side, name, content=b"Some words.", **headers):
        return self.ask("PUT", f"{case}files/{side}?name={quote(name)}", content, **headers)

    def page(self, path):
        """As it is once the case's work has ended."""
        self.ask("GET", path)
        while self.ask("GET", f"{path.rpartition('/')[0]}/progress").text != "null":
            pass
        return self.ask("GET", path).text

    def files(self):
        return sorted(path for path in self.temporary.rglob("*") if path.is_file())

    def held_worker(self):
        """The worker, frozen, so that it is still at work however fast the machine is."""
        for _ in range(100 * PATIENCE):
            for worker in psutil.Process(self.process.pid).children():
                if "worker" in " ".join(worker.cmdline()):
                    worker.suspend()
                    self.held.append(worker)
                    return worker
            time.sleep(0.01)
        pytest.fail("no worker was started")


@contextmanager
def serving(temporary):
    served = Served(temporary)
    try:
        yield served
    finally:
        for worker in filter(psutil.Process.is_running, served.held):
            worker.kill()
        served.process.terminate()
        _, complaints = served.process.communicate(timeout=PATIENCE)
    assert "Traceback" not in complaints, complaints


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as served:
        yield served


@pytest.fixture
def own_server(tmp_path):
    with serving(tmp_path) as served:
        yield served
