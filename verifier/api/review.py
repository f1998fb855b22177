"""A Verifier for a front end that shows what was read, and lets its user put that right."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from verifier.api.base import AnyPath, as_path
from verifier.api.verifier import Verifier
from verifier.support.previews import Corrections, Preview
from verifier.support.progress import Progress, silent

if TYPE_CHECKING:
    from verifier.case.corrections import CorrectingReader

Role = Literal["candidates", "reference", "texts"]


class Review(Verifier):
    """Previews input with the readers that the tasks use, and answers with `corrections` applied.

    `options` are a Verifier's. What cannot be read is passed over instead of refused. A result's
    warnings name that, and every correction. A table can name no file outside its own folder.

    `reading` hears the progress of reading. In `cache`, a folder that only its caller can write to,
    what was read of each document is kept for the next time.
    """

    def __init__(
        self,
        corrections: Corrections | None = None,
        *,
        reference: AnyPath | None = None,
        reading: Progress = silent,
        cache: AnyPath | None = None,
        **options: Any,
    ) -> None:
        from verifier.case.population import Population
        from verifier.corpus.texts import Intake

        super().__init__(**options)
        self._corrections = corrections or Corrections()
        encoding, keep_all = self._settings.encoding, self._settings.keep_all
        self._intake = Intake(encoding, keep_all, progress=reading, cache=as_path(cache))
        if reference:
            reader, path = self._reader(), Path(reference)
            population = Population(str(path), reader.collection(path, keep_unnamed=False).texts)
            self._settings = replace(
                self._settings, reference=path, population=population, notes=reader.finish()
            )

    @property
    def languages(self) -> list[str]:
        """Those that have a model of their own."""
        from verifier.case.routing import OTHER

        return [name for name in self._settings.router.folders if name != OTHER]

    def preview_texts(self, paths: Sequence[AnyPath]) -> Preview:
        """Known or questioned texts. They have authors only if they are messages, rows of a table
        or a course's download.
        """
        return self._reader(Corrections()).preview_texts([Path(path) for path in paths])

    def preview_collection(self, path: AnyPath, role: Role = "candidates") -> Preview:
        """A collection as the argument `role` is read. `texts` is that of `cluster`."""
        reader = self._reader(Corrections())
        return reader.preview_collection(Path(path), role == "candidates", role == "texts")

    def preview_course(self, earlier: AnyPath, new: AnyPath) -> tuple[Preview, Preview]:
        """The two sides of `screen`, each of which helps to read the other's names."""
        return self._reader(Corrections()).preview_course(Path(earlier), Path(new))

    def _reader(self, corrections: Corrections | None = None) -> "CorrectingReader":
        from verifier.case.corrections import CorrectingReader

        return CorrectingReader(self._intake, corrections or self._corrections)
