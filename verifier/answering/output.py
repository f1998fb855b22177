"""Writing the answers of one or more corpora."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from threadpoolctl import threadpool_limits

from verifier.answering.details import Details
from verifier.answering.run import Run
from verifier.corpus import write_answers
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer, ensure_writable
from verifier.support.progress import Progress
from verifier.support.results import RunResult


def answer_corpora(
    runs: Sequence[Run], output: Path, details: Path | None, progress: Progress, pan13: bool
) -> list[RunResult]:
    """Several corpora each get a folder, placed as they are in the input."""
    if pan13 and (pairs := next((run.corpus.pairs for run in runs if run.corpus.pairs), None)):
        raise VerifierError(f"--pan13 is for folders of problems, and {pairs} is a file of pairs.")
    common = os.path.commonpath([run.corpus.path for run in runs])
    paths = [output / run.corpus.path.relative_to(common) / run.corpus.answers_name for run in runs]
    for path in paths:
        ensure_writable(path.parent)
    # Our own threads use the cores, and more from the linear algebra would only crowd them.
    with threadpool_limits(1), ExitStack() as stack:
        recorder = Details(stack.enter_context(atomic_writer(details))) if details else None
        return [
            _write(run, path, recorder, progress, pan13)
            for run, path in zip(runs, paths, strict=True)
        ]


def _write(
    run: Run, path: Path, recorder: Details | None, progress: Progress, pan13: bool
) -> RunResult:
    faults: list[str] = []
    total = run.corpus.size()

    def lines() -> Iterator[tuple[str, float]]:
        answers = recorder.record(run.corpus.name, run.answers()) if recorder else run.answers()
        progress(run.corpus.name, 0, total)
        for done, answer in enumerate(answers, 1):
            progress(run.corpus.name, done, total)
            if answer.fault:
                faults.append(answer.fault)
                run.tell(f"{answer.id} gets 0.500. {answer.fault}" if answer.id else answer.fault)
            if answer.id:
                yield answer.id, answer.probability

    if not total:
        raise VerifierError(f"{run.corpus.pairs or run.corpus.path} is empty.")
    write_answers(path, lines(), pan13)
    return RunResult(path, total, tuple(faults))
