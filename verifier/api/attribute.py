"""`Verifier.attribute`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.api.base import AnyPath, Base, Tell, arguments_of, collections_of, finish, page_of
from verifier.support.progress import Progress, silent
from verifier.tasks.results.attribution import OUTSIDER, Attribution

if TYPE_CHECKING:
    from verifier.case.reading import Authors, Texts


class AttributeTask(Base):
    def attribute(
        self,
        candidates: "Authors",
        questioned: "Texts",
        *,
        prior: Mapping[str, float] | None = None,
        outsider: float = OUTSIDER,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        figures: AnyPath | None = None,
        frequencies: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Attribution:
        """Which of the candidates wrote each questioned text, if any of them did?

        `candidates` is a collection's path, or each author's texts under their name. `outsider` is
        the prior probability of someone else. The candidates share the rest by their weights in
        `prior`, which are 1 unless given.
        """
        from verifier.tasks.attribute import attribute
        from verifier.tasks.frequencies import write_frequencies

        reader, weights = self._reader(), prior or {}
        documents = reader.case(
            reader.authors(candidates, "candidates"), reader.texts(questioned, "questioned text #")
        )
        prepared = self._prepare(
            documents, csv, report, progress, tell, figures=figures, tables=[frequencies]
        )
        findings = attribute(prepared, progress, weights, outsider)
        if frequencies:
            write_frequencies(
                Path(frequencies), [*documents.known.texts, *documents.questioned.texts]
            )
        options = [f"--prior={name}={weight}" for name, weight in weights.items()]
        given = *collections_of(candidates), *arguments_of(questioned)
        command = ["attribute", *options, f"--outsider={outsider}", "--", *given]
        return finish(
            findings.result, page_of("attribution", findings, command), csv, report, figures
        )
