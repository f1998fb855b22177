"""`Verifier.screen`."""

import math
from typing import TYPE_CHECKING

from verifier.api.base import (
    AnyPath,
    Base,
    Tell,
    collections_of,
    finish,
    page_of,
)
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress, silent
from verifier.tasks.results.screening import FLAG_RATIO, Screening

if TYPE_CHECKING:
    from verifier.case.reading import Authors


class ScreenTask(Base):
    def screen(
        self,
        earlier: "Authors",
        new: "Authors",
        *,
        threshold: float = FLAG_RATIO,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        figures: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Screening:
        """Which new submissions are least like their students' earlier work?

        One is flagged if the evidence against its student is at least `threshold` to 1, for
        another person or for a language model. The second always takes at least 10 to 1.
        """
        from verifier.report.changed_habits import with_changed_habits
        from verifier.tasks.screen import POPULATION_STUDENTS, screen

        if not 1 < threshold < math.inf:
            raise VerifierError(f"The threshold is a ratio above 1, such as 10, not {threshold:g}.")
        documents = self._reader().course(earlier, new)
        prepared = self._prepare(
            documents,
            csv,
            report,
            progress,
            tell,
            figures=figures,
            known_as="the class",
            most_authors=POPULATION_STUDENTS,
        )
        findings = with_changed_habits(screen(prepared, progress, threshold), prepared)
        command = ["screen", f"--threshold={threshold}", "--", *collections_of(earlier, new)]
        page = page_of("screening", findings, command)
        return finish(findings.result, page, csv, report, figures)
