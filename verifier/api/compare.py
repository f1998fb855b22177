"""`Verifier.compare`."""

from functools import partial
from typing import TYPE_CHECKING

from verifier.api.base import AnyPath, Base, arguments_of, finish, render
from verifier.support.progress import Progress, silent
from verifier.support.results import Comparison

if TYPE_CHECKING:
    from verifier.case.reading import Texts


class CompareTask(Base):
    def compare(
        self,
        known: "Texts",
        unknown: "Texts",
        *,
        report: AnyPath | None = None,
        figures: AnyPath | None = None,
        progress: Progress = silent,
    ) -> Comparison:
        """Did the author of the known texts write the unknown one, or the several by one writer?

        A `str` is a text. A `Path` is a file, a folder, a mailbox or a chat, or one author's texts
        in any of these, as in `Path("chat.txt::Ann")`.
        """
        from verifier.case.questioned import as_one
        from verifier.tasks.compare import compare

        reader, disputed = self._reader(), arguments_of(unknown)
        name = "questioned text #" if len(disputed) > 1 else "the questioned text"
        documents = reader.case(
            reader.texts(known, "known text #", by_one_author=True),
            reader.texts(unknown, name, by_one_author=True),
        )
        side = disputed[0] if len(disputed) == 1 else "the questioned side"
        documents = as_one(documents, side, self._settings.keep_all)
        prepared = self._prepare(documents, None, report, progress, figures=figures)
        result = compare(prepared).findings.result
        # The measurements take megabytes, so the page makes them anew.
        options = [word for each in arguments_of(known) for word in ("-k", each)]
        command = ["compare", *options, "--", side if len(disputed) == 1 else "FOLDER"]
        page = partial(render, "comparison", documents, self._settings, command)
        return finish(result, page, None, report, figures)
