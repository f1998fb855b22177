"""How many cores this process may really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

from verifier.support.errors import VerifierError

_CGROUP = Path("/sys/fs/cgroup")
# A container's limit, as a quota and its period: in version 2 of cgroups, and in version 1.
_LIMITS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def available_cores(cgroup: Path = _CGROUP) -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    for files in _LIMITS:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join((cgroup / f).read_text() for f in files).split())
            if quota > 0:
                cores = min(cores, math.ceil(quota / period))
    return cores


def cores_for(jobs: int | None) -> int:
    """As many as were asked for, and by default all."""
    if jobs is not None and jobs < 1:
        raise VerifierError(f"jobs must be at least 1, not {jobs}.")
    return jobs or available_cores()
