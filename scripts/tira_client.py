"""`run MODE INPUT OUTPUT` or `submit MODE TASK` through TIRA's client. More options go to it."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.manifest import MANIFEST, ROOT


def run(mode: str, corpus: str, output: str, *options: str) -> list[str]:
    return [
        *("tira-run", "--image", MANIFEST.image, "--command", MANIFEST.command(mode)),
        *("--input-directory", str(Path(corpus).resolve())),
        *("--output-directory", str(Path(output).resolve())),
        *options,
    ]


def submit(mode: str, task: str, *options: str) -> list[str]:
    if not task:
        raise SystemExit("Name the task: make tira-submit TASK=its-id-on-tira")
    return [
        *("tira-cli", "code-submission", "--path", str(ROOT), "--task", task),
        *("--command", MANIFEST.command(mode), *options),
    ]


if __name__ == "__main__":
    command = {"run": run, "submit": submit}[sys.argv[1]](*sys.argv[2:])
    if not shutil.which(command[0]):
        raise SystemExit("TIRA's client is not on the PATH. Install it with: pipx install tira")
    sys.exit(subprocess.run(command).returncode)
