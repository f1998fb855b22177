"""The Verifier. It imports its work when called, so that `import verifier` is instant."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from verifier.support.cores import cores_for
from verifier.support.encodings import AUTO
from verifier.support.errors import VerifierError, require_extra
from verifier.support.files import atomic_writer, ensure_writable
from verifier.support.outputs import guard_outputs
from verifier.support.progress import Progress, silent, unheard
from verifier.support.results import Comparison, Reportable, RunResult
from verifier.support.spreadsheets import write_csv
from verifier.tasks.results import FLAG_RATIO, OUTSIDER, Attribution, Screening, Segmentation
from verifier.tasks.tables import rows_of

if TYPE_CHECKING:
    from verifier.case.prepare import Prepared
    from verifier.case.reading import Authors, Documents, Reader, Texts
    from verifier.tasks.findings import Findings

AnyPath = str | PathLike[str]
Tell = Callable[[str], None]
R = TypeVar("R", bound=Reportable)


class Verifier:
    """Answers from the bundles in `models`, by default the shipped ones.

    The other arguments are those of `verifier run`, and `adapt` serves `run` alone. In every task,
    `progress` hears (stage, done, total), `tell` hears what was read and which model answers, and
    `csv` and `report` name files to write. Bad input raises `VerifierError`.
    """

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
    ) -> None:
        from verifier.case.settings import Settings
        from verifier.documents.plain import check_encoding
        from verifier.model.model import STYLE_ONLY

        if style_only and genre not in (None, STYLE_ONLY):
            raise VerifierError("Style alone has a model of its own, so no genre can be named.")
        genre, encoding = STYLE_ONLY if style_only else genre, check_encoding(encoding)
        self._settings = Settings.read(
            _path(models), language, genre, adapt, _path(reference), encoding, keep_all
        )

    def compare(
        self,
        known: "Texts",
        unknown: "Texts",
        *,
        report: AnyPath | None = None,
        progress: Progress = silent,
    ) -> Comparison:
        """Did the author of the known texts write the unknown one, or the several by one writer?

        A `str` is a text. A `Path` is a file, a folder, a mailbox or a chat, or one author's texts
        in any of these, as in `Path("chat.txt::Ann")`.
        """
        from verifier.case.questioned import as_one
        from verifier.tasks.compare import compare

        reader, disputed = self._reader(), _arguments(unknown)
        name = "questioned text #" if len(disputed) > 1 else "the questioned text"
        documents = reader.case(
            reader.texts(known, "known text #", by_one_author=True),
            reader.texts(unknown, name, by_one_author=True),
        )
        side = disputed[0] if len(disputed) == 1 else "the questioned side"
        documents = as_one(documents, side, self._settings.keep_all)
        result = compare(self._prepare(documents, None, report, progress)).findings.result
        # The measurements take megabytes, so the page makes them anew.
        options = [word for each in _arguments(known) for word in ("-k", each)]
        command = ["compare", *options, "--", side if len(disputed) == 1 else "FOLDER"]
        page = partial(_render, "comparison", documents, self._settings, command)
        return _finish(result, page, None, report)

    def attribute(
        self,
        candidates: "Authors",
        questioned: "Texts",
        *,
        prior: Mapping[str, float] | None = None,
        outsider: float = OUTSIDER,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Attribution:
        """Which of the candidates wrote each questioned text, if any of them did?

        `candidates` is a collection's path, or each author's texts under their name. `outsider` is
        the prior probability of someone else. The candidates share the rest by their weights in
        `prior`, which are 1 unless given.
        """
        from verifier.tasks.attribute import attribute

        reader, weights = self._reader(), prior or {}
        documents = reader.case(
            reader.authors(candidates, "candidates"), reader.texts(questioned, "questioned text #")
        )
        prepared = self._prepare(documents, csv, report, progress, tell)
        findings = attribute(prepared, progress, weights, outsider)
        options = [f"--prior={name}={weight}" for name, weight in weights.items()]
        given = *_collection(candidates), *_arguments(questioned)
        command = ["attribute", *options, f"--outsider={outsider}", "--", *given]
        return _finish(findings.result, _page("attribution", findings, command), csv, report)

    def screen(
        self,
        earlier: "Authors",
        new: "Authors",
        *,
        threshold: float = FLAG_RATIO,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Screening:
        """Which new submissions are least like their students' earlier work?

        One is flagged if the evidence against its student is at least `threshold` to 1.
        """
        from verifier.tasks.screen import POPULATION_STUDENTS, screen

        if not 1 < threshold < math.inf:
            raise VerifierError(f"The threshold is a ratio above 1, such as 10, not {threshold:g}.")
        documents = self._reader().course(earlier, new)
        own = {"known_as": "the class", "most_authors": POPULATION_STUDENTS}
        prepared = self._prepare(documents, csv, report, progress, tell, **own)
        findings = screen(prepared, progress, threshold)
        command = ["screen", f"--threshold={threshold}", "--", *_collection(earlier, new)]
        return _finish(findings.result, _page("screening", findings, command), csv, report)

    def sections(
        self,
        document: str | Path,
        *,
        known: "Texts | None" = None,
        candidates: "Authors | None" = None,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Tell | None = None,
        progress: Progress = silent,
    ) -> Segmentation:
        """Where in the document does the author seem to change?

        It is set against `known` texts, or `candidates`, or else the rest of itself.
        """
        from verifier.corpus.collection import Collection
        from verifier.tasks.sections import sections

        if known is not None and candidates is not None:
            raise VerifierError("Give known texts or candidates, not both.")
        reader, others, options = self._reader(), Collection((), ""), []
        if known is not None:
            others = reader.texts(known, "known text #", by_one_author=True)
            options = [f"--known={name}" for name in _arguments(known)]
        if candidates is not None:
            others = reader.authors(candidates, "candidates")
            options = [f"--candidates={name}" for name in _collection(candidates)]
        documents = reader.case(others, reader.one(document, "the document"))
        prepared = self._prepare(documents, csv, report, progress, tell, in_place=True)
        findings = sections(prepared, progress)
        command = ["sections", *options, "--", *_arguments(document)]
        return _finish(findings.result, _page("sections", findings, command), csv, report)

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
        return answer_corpora(runs, Path(output), _path(details), progress, pan13)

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
        **options: Any,
    ) -> "Prepared":
        """Outputs that cannot be written are refused before any work is done."""
        from verifier.case.prepare import prepare

        table, page, tell = _path(csv), _path(report), tell or unheard
        if page:
            require_extra("report", "The report")
        guard_outputs([page, table], [*documents.paths, *self._settings.sources])
        for output in filter(None, (table, page)):
            ensure_writable(output.parent)
        for side, read in (("Known", documents.known), ("Questioned", documents.questioned)):
            if read.texts:
                tell(f"{side}: {read.summary}")
        prepared = prepare(documents, self._settings, progress, **options)
        tell(f"Model: {prepared.route.explanation}")
        return prepared


def _finish(result: R, page: Callable[[], str], csv: AnyPath | None, report: AnyPath | None) -> R:
    result.rendered_by(page)
    if csv:
        write_csv(Path(csv), rows_of(result))
    if report:
        html = page()
        with atomic_writer(Path(report)) as file:
            file.write(html)
    return result


def _page(name: str, findings: "Findings[Any]", command: Sequence[str]) -> Callable[[], str]:
    return partial(_render, name, findings, command)


def _render(name: str, *arguments: Any) -> str:
    require_extra("report", "The report")
    return str(import_module(f"verifier.report.{name}").render(*arguments))


def _path(path: AnyPath | None) -> Path | None:
    return Path(path) if path else None


def _arguments(given: "Texts") -> list[str]:
    """How a command line would name the input. What came from memory has no such name."""
    items = [given] if isinstance(given, str | PathLike) else given
    return ["TEXT" if isinstance(item, str) else str(item) for item in items]


def _collection(*given: "Authors") -> list[str]:
    return ["COLLECTION" if isinstance(each, Mapping) else str(Path(each)) for each in given]
