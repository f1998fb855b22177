"""Building and running an image: with Docker where an engine runs, and otherwise with buildah."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts.manifest import MANIFEST, ROOT

# Where a run finds its input and leaves its output. TIRA's differ from runner to runner.
PLACES = {"inputDataset": "/tira-data/input", "outputDir": "/tira-data/output"}


class Docker:
    def build(self, options: Sequence[str]) -> None:
        subprocess.run(["docker", "build", *options, "--tag", MANIFEST.image, ROOT], check=True)

    def entrypoint(self) -> list[str]:
        return json.loads(_output("docker", "inspect", MANIFEST.image))[0]["Config"]["Entrypoint"]

    def run(self, command: str, user: int, volumes: Mapping[str, Path]) -> str:
        resources = MANIFEST.resources
        return _output(
            *("docker", "run", "--rm", "--network=none", "--read-only", "--entrypoint=sh"),
            *(f"--cpus={resources['cores']}", f"--memory={resources['memory_gb']}g"),
            *_run_options(user, volumes),
            *(MANIFEST.image, "-c", command),
        )


class Buildah:
    """Needs root, and nothing of the kernel but chroot and namespaces."""

    _COMMAND = ("env", "BUILDAH_ISOLATION=chroot", "buildah", "--storage-driver=vfs")

    def build(self, options: Sequence[str]) -> None:
        build = ("build", "--format=docker", *options, "--tag", MANIFEST.image, ROOT)
        subprocess.run([*self._COMMAND, *build], check=True)

    def entrypoint(self) -> list[str]:
        described = _output(*self._COMMAND, "inspect", "--type=image", MANIFEST.image)
        return json.loads(described)["Docker"]["config"]["Entrypoint"]

    def run(self, command: str, user: int, volumes: Mapping[str, Path]) -> str:
        container = _output(*self._COMMAND, "from", "--pull-never", MANIFEST.image).strip()
        cores = sorted(os.sched_getaffinity(0))[: MANIFEST.resources["cores"]]
        # It has no read-only root, so the folders that any user may write are covered instead.
        covers = [f"--volume={ROOT / 'scripts'}:{folder}:ro" for folder in ("/tmp", "/var/tmp")]
        try:
            # Under chroot isolation buildah ignores --network, so it gets a namespace without one.
            return _output(
                *("unshare", "--net", "taskset", "--cpu-list", ",".join(map(str, cores))),
                *(*self._COMMAND, "run", *covers, *_run_options(user, volumes)),
                *(container, "--", "sh", "-c", command),
            )
        finally:
            _output(*self._COMMAND, "rm", container)


def find_engine() -> Docker | Buildah:
    has_client = shutil.which("docker")
    if has_client and not subprocess.run(["docker", "info"], capture_output=True).returncode:
        return Docker()
    if shutil.which("buildah"):
        return Buildah()
    raise SystemExit("Start a Docker engine, or install buildah.")


def _run_options(user: int, volumes: Mapping[str, Path]) -> list[str]:
    modes = {"inputDataset": "ro", "outputDir": "rw"}
    return [
        f"--user={user}",
        *(f"--env={name}={PLACES[name]}" for name in volumes),
        *(f"--volume={path}:{PLACES[name]}:{modes[name]}" for name, path in volumes.items()),
    ]


def _output(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
