"""`Verifier.run`."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from verifier.api.base import AnyPath, Base, Tell, as_path
from verifier.support.cores import cores_for
from verifier.support.errors import VerifierError
from verifier.support.files import ensure_writable
from verifier.support.outputs import guard_outputs
from verifier.support.progress import Progress, silent, unheard
from verifier.support.results import RunResult

if TYPE_CHECKING:
    from verifier.api.verifier import Verifier
    from verifier.corpus.problem_sets import ProblemSet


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
        outsider: float | None = None,
    ) -> list[RunResult]:
        """Answer a corpus, or each of a folder of corpora, into the folder `output`.

        It may be of verification, attribution or clustering. `pan13` writes `ID Y 0.731`, as PAN
        2013's evaluator wants. `outsider` is the share of an attribution problem's texts that are
        by no candidate. With 0, every text gets a candidate. By default the texts show if any are.
        """
        from verifier.corpus import find_inputs
        from verifier.tasks.run.answers import Run
        from verifier.tasks.run.output import answer_corpora, placed

        settings, tell = self._settings, tell or unheard
        corpora, sets = find_inputs(Path(corpus), settings.encoding, settings.keep_all)
        _check_options(sets, outsider, system=settings.system, details=details, pan13=pan13)
        runs = [Run(each, settings, cores_for(jobs), tell) for each in corpora]
        folders = placed([*(c.path for c in corpora), *(s.path for s in sets)], Path(output))
        waiting = list(zip(sets, folders[len(runs) :], strict=True))
        for problems, folder in waiting:
            guard_outputs(path for p in problems.problems for path in problems.outputs(p, folder))
            ensure_writable(folder)
        results = []
        if runs:
            for note in settings.notes:
                tell(note)
            results = answer_corpora(runs, folders[: len(runs)], as_path(details), progress, pan13)
        for problems, folder in waiting:
            from verifier.api.problem_sets import answer_set

            results.append(
                answer_set(problems, folder, self._for, self._reader, outsider, tell, progress)
            )
        return results

    def _for(self, language: str | None) -> "Verifier":
        """This Verifier for a problem in a language, unless the user has named one."""
        other = copy(self)
        other._settings = replace(self._settings, language=self._settings.language or language)
        return cast("Verifier", other)


def _check_options(
    sets: Sequence["ProblemSet"], outsider: float | None, **of_verification: object
) -> None:
    for name, given in of_verification.items():
        if sets and given:
            raise VerifierError(
                f"--{name} is for verification, and {sets[0].path} holds {sets[0].task} problems."
            )
    if outsider is not None and not any(each.task == "attribution" for each in sets):
        raise VerifierError("--outsider is for PAN's attribution problems, and the input has none.")
    if outsider is not None and not 0 <= outsider < 1:
        raise VerifierError(f"--outsider must be at least 0 and below 1, not {outsider:g}.")
