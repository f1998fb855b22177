"""What the tasks of the Verifier share: reading and preparing a case, and writing its result."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError, require_extra
from verifier.support.files import atomic_writer, ensure_writable
from verifier.support.outputs import guard_outputs
from verifier.support.progress import Progress, unheard
from verifier.support.results import Reportable
from verifier.support.spreadsheets import write_csv

if TYPE_CHECKING:
    from verifier.case.prepare import Prepared
    from verifier.case.reading import Authors, Documents, Reader, Texts
    from verifier.tasks.findings import Findings

AnyPath = str | PathLike[str]
Tell = Callable[[str], None]
R = TypeVar("R", bound=Reportable)


class Base:
    """A Verifier's settings, and the way from what it is given to a prepared case."""

    def __init__(
        self,
        models: AnyPath | None = None,
        *,
        language: str | None = None,
        genre: str | None = None,
        adapt: bool = False,
        reference: AnyPath | None = None,
        encoding: str = AUTO,
        keep_all: bool = False,
        style_only: bool = False,
        system: str | None = None,
    ) -> None:
        from verifier.case.settings import Settings
        from verifier.documents.plain import check_encoding
        from verifier.model.model import STYLE_ONLY

        if style_only and genre not in (None, STYLE_ONLY):
            raise VerifierError("Style alone has a model of its own, so no genre can be named.")
        genre, encoding = STYLE_ONLY if style_only else genre, check_encoding(encoding)
        self._settings = Settings.read(
            as_path(models), language, genre, adapt, as_path(reference), encoding, keep_all, system
        )

    def _reader(self) -> "Reader":
        from verifier.case.reading import Reader

        return Reader(self._settings.encoding, self._settings.keep_all)

    def _prepare(
        self,
        documents: "Documents",
        csv: AnyPath | None,
        report: AnyPath | None,
        progress: Progress,
        tell: Tell | None = None,
        *,
        figures: AnyPath | None = None,
        tables: Sequence[AnyPath | None] = (),
        **options: Any,
    ) -> "Prepared":
        """Outputs that cannot be written are refused before any work is done.

        `tables` are the files that a task writes besides `csv`.
        """
        from verifier.case.prepare import prepare

        outputs, tell = [Path(each) for each in (report, csv, *tables) if each], tell or unheard
        if report or figures:
            require_extra("report", "The report" if report else "A figure")
        # The figures' names are known only once they are drawn, and are guarded again then.
        outputs += [Path(figures, "*.svg")] if figures else []
        guard_outputs(outputs, [*documents.paths, *self._settings.sources])
        for output in outputs:
            ensure_writable(output.parent)
        for side, read in (("Known", documents.known), ("Questioned", documents.questioned)):
            # Texts to be clustered are no side of a case, and their task tells of them itself.
            if read.texts and documents.questioned.texts:
                tell(f"{side}: {read.summary}")
        prepared = prepare(documents, self._settings, progress, **options)
        tell(f"Model: {prepared.route.explanation}")
        return prepared


def finish(
    result: R,
    page: Callable[[], str],
    csv: AnyPath | None,
    report: AnyPath | None,
    figures: AnyPath | None = None,
) -> R:
    result.rendered_by(page)
    if csv:
        write_csv(Path(csv), result.rows())
    html = page() if report or figures else ""
    if report:
        _write(Path(report), html)
    if figures:
        from verifier.report.svg import figures_of

        drawings = {Path(figures, name): svg for name, svg in figures_of(html).items()}
        guard_outputs(drawings, map(as_path, (csv, report)))
        for path, svg in drawings.items():
            _write(path, svg)
    return result


def _write(path: Path, content: str) -> None:
    with atomic_writer(path) as file:
        file.write(content)


def page_of(name: str, findings: "Findings[Any]", command: Sequence[str]) -> Callable[[], str]:
    return partial(render, name, findings, command)


def render(name: str, *arguments: Any) -> str:
    require_extra("report", "The report")
    return str(import_module(f"verifier.report.{name}").render(*arguments))


def as_path(path: AnyPath | None) -> Path | None:
    return Path(path) if path else None


def arguments_of(given: "Texts") -> list[str]:
    """How a command line would name the input. What came from memory has no such name."""
    items = [given] if isinstance(given, str | PathLike) else given
    return ["TEXT" if isinstance(item, str) else str(item) for item in items]


def collections_of(*given: "Authors") -> list[str]:
    return ["COLLECTION" if isinstance(each, Mapping) else str(Path(each)) for each in given]
