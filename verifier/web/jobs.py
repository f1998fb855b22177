"""Starting a worker, following it, and stopping it."""

import asyncio
import json
import os
import pickle
import shutil
import sys
import tempfile
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from verifier import VerifierError
from verifier.web.worker import OUTCOME, Work

# -P keeps the working folder off the path, so that no upload can pass for a module.
_COMMAND = (sys.executable, "-P", "-c", "from verifier.web.worker import main; main()")
_CRASH = (
    "The work stopped unexpectedly, perhaps for lack of memory or on a damaged file. "
    "The window in which the app was started may say more."
)


class Job:
    """Starts at once, in a new folder within `parent`. `on_success` gets what the work returned."""

    def __init__(self, work: Work, parent: Path, on_success: Callable[["Job", Any], None]) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=parent))
        self.step: tuple[str, int, int] = ("Starting", 0, 1)
        self.fault = ""
        self.started = time.monotonic()
        self._process: Process | None = None
        self._is_cancelled = False
        self._task = asyncio.create_task(self._run(work, on_success))

    @property
    def is_running(self) -> bool:
        return not self._task.done()

    async def wait(self, seconds: float | None = None) -> None:
        await asyncio.wait([self._task], timeout=seconds)

    def cancel(self) -> None:
        """The process is killed, so it need not be at a point where it would notice."""
        self._is_cancelled |= self.is_running
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                self._process.kill()

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    async def _run(self, work: Work, on_success: Callable[["Job", Any], None]) -> None:
        try:
            outcome = await self._outcome(work)
        except OSError:
            outcome = VerifierError(_CRASH)
        if self._is_cancelled or isinstance(outcome, VerifierError):
            self.fault = "" if self._is_cancelled else str(outcome)
            self.discard()
        else:
            on_success(self, outcome)

    async def _outcome(self, work: Work) -> object:
        path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
        self._process = process = await asyncio.create_subprocess_exec(
            *_COMMAND,
            stdin=PIPE,
            stdout=PIPE,
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": path},
            # Ctrl-C is for the server, which then stops its workers.
            start_new_session=True,
        )
        assert process.stdin and process.stdout
        if self._is_cancelled:
            self.cancel()
        process.stdin.write(pickle.dumps(work))
        async for line in process.stdout:
            # A library may print something of its own.
            with suppress(ValueError, TypeError):
                stage, done, total = json.loads(line)
                self.step = stage, done, total
        await process.wait()
        process.stdin.close()
        if self._is_cancelled or process.returncode:
            return VerifierError(_CRASH)
        content = (self.folder / OUTCOME).read_bytes()
        (self.folder / OUTCOME).unlink()
        return pickle.loads(content)
