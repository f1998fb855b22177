"""The time and peak memory of a whole process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VERIFIER = ROOT / ".venv/bin/verifier"

# A child's peak memory starts at its parent's, so a fresh, small parent does the measuring.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: int


def measure(*command: object, repeats: int = 1) -> Cost:
    """The median of `repeats` runs."""
    costs = []
    for _ in range(repeats):
        metered = [sys.executable, "-c", _METER, *map(str, command)]
        done = subprocess.run(metered, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr)
        seconds, kilobytes = done.stdout.split()
        costs.append(Cost(float(seconds), int(kilobytes) // 1024))
    return sorted(costs)[repeats // 2]


def measure_entrypoint(corpus: Path, *options: str, repeats: int = 1) -> Cost:
    with tempfile.TemporaryDirectory() as output:
        command = (ROOT / "entrypoint.sh", "-i", corpus, "-o", output, *options)
        return measure(*command, repeats=repeats)
