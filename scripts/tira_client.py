"""`run MODE INPUT` or `submit MODE TASK` through TIRA's client. More options go to it."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.manifest import MANIFEST, ROOT

OUTPUT = ROOT / "out/tira"


def run(mode: str, corpus: str, *options: str) -> None:
    """The client wants an empty folder, so it gets a draft, which a good run puts in place."""
    source = Path(corpus).resolve()
    if source.is_relative_to(OUTPUT.resolve()):
        raise SystemExit(f"{source} would be replaced by the answers. Move it out of {OUTPUT}.")
    OUTPUT.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=OUTPUT.parent, ignore_cleanup_errors=True) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        _client(
            *("tira-run", "--image", MANIFEST.image, "--command", MANIFEST.command(mode)),
            *("--input-directory", str(source), "--output-directory", str(draft), *options),
        )
        if any(option.startswith(("--dry-run", "--output-directory")) for option in options):
            return
        # The client ignores the exit code, and TIRA may leave files of its own in the folder.
        if not any(any(draft.rglob(name)) for name in MANIFEST.output.values()):
            raise SystemExit("The run left no answers. Its messages are above.")
        if OUTPUT.exists():
            OUTPUT.rename(Path(scratch, "previous"))
        draft.rename(OUTPUT)
    print(f"The answers are in {OUTPUT}")


def submit(mode: str, task: str, *options: str) -> None:
    if not task:
        raise SystemExit("Name the task: make tira-submit TASK=its-id-on-tira")
    _client(
        *("tira-cli", "code-submission", "--path", str(ROOT), "--task", task),
        *("--command", MANIFEST.command(mode), *options),
    )


def _client(*command: str) -> None:
    if not shutil.which(command[0]):
        raise SystemExit("TIRA's client is not on the PATH. Install it with: pipx install tira")
    if code := subprocess.run(command).returncode:
        raise SystemExit(code)


if __name__ == "__main__":
    {"run": run, "submit": submit}[sys.argv[1]](*sys.argv[2:])
