"""The Verifier. It imports its work when called, so that `import verifier` is instant."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.support.cores import cores_for
from verifier.support.errors import VerifierError, require_extra
from verifier.support.progress import Progress, silent, unheard
from verifier.support.results import Comparison, RunResult
from verifier.tasks.results import FLAG_RATIO, OUTSIDER, Attribution, Screening, Segmentation

if TYPE_CHECKING:
    from verifier.case.reading import Authors, Reader, Texts
    from verifier.tasks.jobs import Job
    from verifier.tasks.workings import Result

AnyPath = str | PathLike[str]


class Verifier:
    """Answers from the bundles in `models`, by default the shipped ones.

    The other arguments are those of `verifier run`. Bad input raises `VerifierError`.
    """

    def __init__(
        self,
        models: AnyPath | None = None,
        *,
        language: str | None = None,
        genre: str | None = None,
        adapt: bool = False,
        reference: AnyPath | None = None,
        encoding: str = "utf-8",
        keep_all: bool = False,
        style_only: bool = False,
    ) -> None:
        from verifier.case.cohort import CohortTexts
        from verifier.case.routing import Router
        from verifier.corpus.collection import read_collection
        from verifier.corpus.texts import check_encoding
        from verifier.model.model import STYLE_ONLY
        from verifier.tasks.run.answers import Options

        self._encoding = check_encoding(encoding)
        self._models = _path(models)
        self._router = Router(self._models)
        collection = cohort_texts = None
        if reference:
            collection = read_collection(Path(reference), encoding, keep_all=keep_all)
            cohort_texts = CohortTexts.of(str(reference), collection.texts)
        if style_only and genre not in (None, STYLE_ONLY):
            raise VerifierError("Style alone has a model of its own, so no genre can be named.")
        genre = STYLE_ONLY if style_only else genre
        self._options = Options(language, genre, adapt, cohort_texts, collection, keep_all)

    def compare(
        self,
        known: str | Path | Sequence[str | Path],
        unknown: str | Path,
        *,
        report: AnyPath | None = None,
    ) -> Comparison:
        """Did the author of the known texts write the unknown one?

        A `str` is a text. A `Path` is a file or, on the known side, a folder of documents.
        `report` names an HTML file to write the evidence to.
        """
        from verifier.case.exhibits import gather
        from verifier.tasks.compare import examine

        if report:
            require_extra("report", "The report")
        exhibits = gather(known, unknown, self._encoding, self._options.keep_all)
        if report:
            given = [known] if isinstance(known, str | Path) else known
            self._guard(Path(report), [p for p in (*given, unknown) if isinstance(p, Path)])
        examination = examine(exhibits, self._router, self._options)
        if report:
            from verifier.report.comparison import by_style_alone, write
            from verifier.report.page import Settings

            style = by_style_alone(exhibits, examination.route, self._router, self._options)
            settings = Settings(self._options, self._models, self._encoding)
            write(Path(report), examination, settings, style)
        return examination.comparison

    def attribute(
        self,
        candidates: "Authors",
        questioned: "Texts",
        *,
        prior: Mapping[str, float] | None = None,
        outsider: float = OUTSIDER,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Callable[[str], None] | None = None,
        progress: Progress = silent,
    ) -> Attribution:
        """Which of the candidates wrote each questioned text, if any of them did?

        `candidates` is a collection's path, or each author's texts under their name. `outsider` is
        the prior probability of someone else. The candidates share the rest by their weights in
        `prior`, which are 1 unless given. `csv` and `report` name files to write.
        """
        from verifier.tasks.jobs import attribution

        job = attribution(self._reader(), candidates, questioned, prior or {}, outsider)
        return self._work(job, _path(csv), _path(report), tell, progress)

    def screen(
        self,
        earlier: "Authors",
        new: "Authors",
        *,
        threshold: float = FLAG_RATIO,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Callable[[str], None] | None = None,
        progress: Progress = silent,
    ) -> Screening:
        """Which new submissions are least like their students' earlier work?

        One is flagged if the evidence against its student is at least `threshold` to 1.
        """
        from verifier.tasks.jobs import screening

        job = screening(self._reader(), earlier, new, threshold)
        return self._work(job, _path(csv), _path(report), tell, progress)

    def sections(
        self,
        document: str | Path,
        *,
        known: "Texts | None" = None,
        candidates: "Authors | None" = None,
        csv: AnyPath | None = None,
        report: AnyPath | None = None,
        tell: Callable[[str], None] | None = None,
        progress: Progress = silent,
    ) -> Segmentation:
        """Where in the document does the author seem to change?

        It is set against `known` texts, or `candidates`, or else the rest of itself.
        """
        from verifier.tasks.jobs import segmentation

        job = segmentation(self._reader(), document, known, candidates)
        return self._work(job, _path(csv), _path(report), tell, progress)

    def run(
        self,
        corpus: AnyPath,
        output: AnyPath,
        *,
        details: AnyPath | None = None,
        jobs: int | None = None,
        tell: Callable[[str], None] | None = None,
        progress: Progress = silent,
        pan13: bool = False,
    ) -> list[RunResult]:
        """Answer a corpus, or each of a folder of corpora, into the folder `output`.

        `tell` hears what was chosen and why, and `progress` hears (stage, done, total).
        `pan13` writes `ID Y 0.731`, as PAN 2013's evaluator wants.
        """
        from verifier.corpus import find_corpora
        from verifier.tasks.run.answers import Run
        from verifier.tasks.run.output import answer_corpora

        runs = [
            Run(each, self._router, self._options, cores_for(jobs), tell or unheard, bool(details))
            for each in find_corpora(Path(corpus), self._encoding, self._options.keep_all)
        ]
        for note in self._options.reference.notes if self._options.reference else ():
            (tell or unheard)(note)
        return answer_corpora(runs, Path(output), _path(details), progress, pan13)

    def _reader(self) -> "Reader":
        from verifier.case.reading import Reader

        return Reader(self._encoding, self._options.keep_all)

    def _work(
        self,
        job: "Job[Result]",
        csv: Path | None,
        report: Path | None,
        tell: Callable[[str], None] | None,
        progress: Progress,
    ) -> "Result":
        from verifier.support.files import ensure_writable
        from verifier.support.spreadsheets import write_csv
        from verifier.tasks.candidates import Desk

        if report:
            require_extra("report", "The report")
        read = job.reader.finish()
        self._guard(report, job.reader.paths, csv)
        for output in filter(None, (csv, report)):
            ensure_writable(output.parent)
        for heading, collection in read.items():
            (tell or unheard)(f"{heading}: {collection.summary}")
        workings = job.run(read, Desk(self._router, self._options, progress))
        (tell or unheard)(f"Model: {workings.route.explanation}")
        if csv:
            write_csv(csv, job.rows(workings.result))
        if report:
            from verifier.report.page import Settings

            page = import_module(f"verifier.report.{job.page}")
            page.write(report, workings, Settings(self._options, self._models, self._encoding))
        return workings.result

    def _guard(self, report: Path | None, inputs: list[Path], csv: Path | None = None) -> None:
        """An earlier report may be replaced, even where it lies among the texts."""
        from verifier.documents.reader import is_report
        from verifier.support.files import guard_outputs, read_opening

        guard_outputs([report, csv], ())
        is_earlier = report and is_report(read_opening(report))
        reference = [Path(self._options.cohort_texts.name)] if self._options.cohort_texts else []
        inputs = [*inputs, *reference, *self._router.folders.values()]
        guard_outputs([None if is_earlier else report, csv], inputs)


def _path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
