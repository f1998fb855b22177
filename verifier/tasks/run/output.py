"""Writing the answers of one or more corpora."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

from threadpoolctl import threadpool_limits

from verifier.case.cautions import Kind
from verifier.corpus import write_answers
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer, ensure_writable
from verifier.support.outputs import guard_outputs, read_opening
from verifier.support.progress import Progress
from verifier.support.results import RunResult
from verifier.tasks.run.answers import Run
from verifier.tasks.run.chunks import Answer
from verifier.tasks.run.details import Details

_IDS_SHOWN = 5
# Labels, where our own answers have scores.
_TRUTH = re.compile(rb'\S[ \t,;]+[YN01]\s*$|"same"\s*:', re.IGNORECASE)


def placed(inputs: Sequence[Path], output: Path) -> list[Path]:
    """Several inputs each get a folder, placed as they are among each other."""
    common = os.path.commonpath(inputs)
    return [output / path.relative_to(common) for path in inputs]


def answer_corpora(
    runs: Sequence[Run],
    folders: Sequence[Path],
    details: Path | None,
    progress: Progress,
    pan13: bool,
) -> list[RunResult]:
    """Each corpus is answered into its own of the `folders`."""
    if pan13 and (pairs := next((run.corpus.pairs for run in runs if run.corpus.pairs), None)):
        raise VerifierError(f"--pan13 is for folders of problems, and {pairs} is a file of pairs.")
    paths = [folder / run.corpus.answers_name for run, folder in zip(runs, folders, strict=True)]
    _guard(runs, paths, details)
    for path in paths:
        ensure_writable(path.parent)
    # Our own workers use the cores, and more from the linear algebra would only crowd them.
    with threadpool_limits(1), ExitStack() as stack:
        recorder = Details(stack.enter_context(atomic_writer(details))) if details else None
        return [
            _write(run, path, recorder, progress, pan13)
            for run, path in zip(runs, paths, strict=True)
        ]


def _guard(runs: Sequence[Run], answers: list[Path], details: Path | None) -> None:
    for path in filter(None, [*answers, details]):
        # PAN 2013 calls its truth answers.txt.
        if _TRUTH.search(read_opening(path).replace(b"\0", b"").strip().partition(b"\n")[0]):
            raise VerifierError(
                f"{path} holds true labels, which this would overwrite. Choose another output."
            )
    others = runs[0].settings.sources
    guard_outputs([*answers, details], chain(others, *(run.corpus.sources() for run in runs)))


class _CautionCounts:
    """How many problems have each kind of caution, and the first few of them."""

    def __init__(self) -> None:
        self._counts: Counter[Kind] = Counter()
        self._ids: defaultdict[Kind, list[str]] = defaultdict(list)

    def add(self, answer: Answer) -> None:
        for kind in {caution.kind for caution in answer.cautions}:
            self._counts[kind] += 1
            if len(self._ids[kind]) < _IDS_SHOWN:
                self._ids[kind].append(answer.id)

    def sentences(self, total: int) -> Iterator[str]:
        for kind in Kind:
            if count := self._counts[kind]:
                ids = ", ".join(self._ids[kind]) + ", ..." * (count > _IDS_SHOWN)
                yield f"{count:,} of {total:,} {'has' if count == 1 else 'have'} {kind} ({ids})."


def _write(
    run: Run, path: Path, recorder: Details | None, progress: Progress, pan13: bool
) -> RunResult:
    faults: list[str] = []
    counts = _CautionCounts()
    total = run.corpus.size()
    for folder in run.corpus.passed_over:
        run.tell(f"Not read: {folder} holds no problem: no unknown.txt and no known01.txt.")

    def lines() -> Iterator[tuple[str, float]]:
        answers = recorder.record(run.corpus.name, run.answers()) if recorder else run.answers()
        progress(run.corpus.name, 0, total)
        for done, answer in enumerate(answers, 1):
            progress(run.corpus.name, done, total)
            counts.add(answer)
            for caution in answer.cautions:
                if caution.kind == Kind.UNREAD:
                    run.tell(caution.message)
            if answer.fault:
                faults.append(answer.fault)
                run.tell(f"{answer.id} gets 0.500. {answer.fault}" if answer.id else answer.fault)
            if answer.id:
                yield answer.id, answer.probability

    if not total:
        raise VerifierError(f"{run.corpus.pairs or run.corpus.path} is empty.")
    write_answers(path, lines(), pan13)
    warnings = tuple(counts.sentences(total))
    for warning in warnings:
        run.tell(f"{run.corpus.name}: {warning}")
    if warnings and not recorder:
        run.tell(f"{run.corpus.name}: --details FILE.csv gives each problem's cautions.")
    return RunResult(path, total, tuple(faults), warnings)
