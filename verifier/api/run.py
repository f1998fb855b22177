"""`Verifier.run`."""

from pathlib import Path
from typing import TYPE_CHECKING

from verifier.api.base import AnyPath, Base, Tell, as_path
from verifier.support.cores import cores_for
from verifier.support.progress import Progress, silent, unheard
from verifier.support.results import RunResult

if TYPE_CHECKING:
    pass


class RunTask(Base):
    def run(
        self,
        corpus: AnyPath,
        output: AnyPath,
        *,
        details: AnyPath | None = None,
        jobs: int | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
        pan13: bool = False,
    ) -> list[RunResult]:
        """Answer a corpus, or each of a folder of corpora, into the folder `output`.

        `pan13` writes `ID Y 0.731`, as PAN 2013's evaluator wants.
        """
        from verifier.corpus import find_corpora
        from verifier.tasks.run.answers import Run
        from verifier.tasks.run.output import answer_corpora

        settings, tell = self._settings, tell or unheard
        corpora = find_corpora(Path(corpus), settings.encoding, settings.keep_all)
        runs = [Run(each, settings, cores_for(jobs), tell) for each in corpora]
        for note in settings.notes:
            tell(note)
        return answer_corpora(runs, Path(output), as_path(details), progress, pan13)
