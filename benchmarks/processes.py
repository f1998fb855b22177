"""The time and peak memory of a whole process."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VERIFIER = (sys.executable, "-m", "verifier")
# Noise matters most to a short process, which costs least to repeat.
MOST_RUNS, ENOUGH_SECONDS = 5, 3

# A child's peak memory starts at its parent's, so a fresh, small parent does the measuring. The
# kernel gives the peak of the largest process alone, so that of all together is sampled.
_METER = """
import contextlib, pathlib, re, resource, subprocess, sys, threading, time

def held(process):
    with contextlib.suppress(OSError, TypeError):
        folder = pathlib.Path(f"/proc/{process}")
        own = int(re.search(r"Pss: +(\\d+)", (folder / "smaps_rollup").read_text())[1])
        return own + sum(map(held, (folder / f"task/{process}/children").read_text().split()))
    return 0

def watch():
    while not time.sleep(0.5):
        peaks.append(held(child.pid))

peaks, start = [], time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
threading.Thread(target=watch, daemon=True).start()
code, used = child.wait(), resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, max([used.ru_maxrss, *peaks]))
sys.exit(code)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int

    @staticmethod
    def total(costs: "list[Cost]") -> "Cost":
        seconds, cpu_seconds, megabytes = zip(*costs, strict=True)
        return Cost(sum(seconds), sum(cpu_seconds), max(megabytes))


def measure(*command: object, checkout: Path = ROOT) -> Cost:
    """The median of a few runs, with the package of `checkout` compiled as if installed."""
    compileall.compile_dir(checkout / "verifier", quiet=1)
    metered = [sys.executable, "-c", _METER, *map(str, command)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    costs: list[Cost] = []
    while len(costs) < MOST_RUNS and sum(cost.seconds for cost in costs) < ENOUGH_SECONDS:
        done = subprocess.run(
            metered, capture_output=True, text=True, cwd=checkout, env=environment
        )
        if done.returncode:
            raise SystemExit(done.stderr)
        seconds, cpu_seconds, kilobytes = done.stdout.split()
        costs.append(Cost(float(seconds), float(cpu_seconds), int(kilobytes) // 1024))
    return sorted(costs)[len(costs) // 2]


def check_out(commit: str, folder: Path) -> Path:
    """The package and the models as they were at a commit."""
    command = ["git", "archive", commit, "verifier", "models"]
    archive = subprocess.run(command, capture_output=True, cwd=ROOT)
    if archive.returncode:
        raise SystemExit(f"This benchmark needs commit {commit}: {archive.stderr.decode()}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
