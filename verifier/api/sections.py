"""`Verifier.sections`."""

from pathlib import Path
from typing import TYPE_CHECKING

from verifier.api.base import AnyPath, Base, Tell, arguments_of, collections_of, finish, page_of
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress, silent
from verifier.tasks.results.segmentation import (
    LEAST_WINDOW,
    MOST_WINDOW,
    OUTSIDER_OF_PART,
    WINDOW,
    Segmentation,
)

if TYPE_CHECKING:
    from verifier.case.reading import Authors, Texts


class SectionsTask(Base):
    def sections(
        self,
        document: str | Path,
        *,
        known: "Texts | None" = None,
        candidates: "Authors | None" = None,
        window: int = WINDOW,
        outsider: float = OUTSIDER_OF_PART,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        figures: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Segmentation:
        """Where in the document does the author seem to change?

        It is set against `known` texts, or `candidates`, or else the rest of itself. `window`
        is the number of words that are weighed together. `outsider` is the prior probability that
        a part is by no candidate.
        """
        from verifier.corpus.collection import Collection
        from verifier.tasks.sections import sections

        if known is not None and candidates is not None:
            raise VerifierError("Give known texts or candidates, not both.")
        if not LEAST_WINDOW <= window <= MOST_WINDOW:
            raise VerifierError(
                f"The window must have {LEAST_WINDOW} to {MOST_WINDOW:,} words, not {window:,}."
            )
        reader, others, options = self._reader(), Collection((), ""), []
        if known is not None:
            others = reader.texts(known, "known text #", by_one_author=True)
            options = [f"--known={name}" for name in arguments_of(known)]
        if candidates is not None:
            others = reader.authors(candidates, "candidates")
            options = [f"--candidates={name}" for name in collections_of(candidates)]
            options.append(f"--outsider={outsider}")
        documents = reader.case(others, reader.one(document, "the document"))
        prepared = self._prepare(
            documents, csv, report, progress, tell, figures=figures, in_place=True
        )
        findings = sections(prepared, progress, window, outsider)
        command = ["sections", *options, f"--window={window}", "--", *arguments_of(document)]
        return finish(findings.result, page_of("sections", findings, command), csv, report, figures)
