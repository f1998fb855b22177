"""Answering PAN's attribution and clustering problems, with `attribute` and `cluster`.

Every text gets an answer, whatever is wrong with it or with the others.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from verifier.api.base import Tell
from verifier.case.reading import Reader
from verifier.corpus import problem_sets as layout
from verifier.corpus.problem_sets import Link, ListedProblem, ProblemSet
from verifier.support.errors import VerifierError
from verifier.support.progress import Progress
from verifier.support.results import RunResult
from verifier.tasks.run.authors import predicted_authors

if TYPE_CHECKING:
    from verifier.api.verifier import Verifier


def answer_set(
    problems: ProblemSet,
    folder: Path,
    verifier_for: Callable[[str | None], "Verifier"],
    reader: Callable[[], Reader],
    outsider: float | None,
    tell: Tell,
    progress: Progress,
) -> RunResult:
    """`verifier_for` gives the Verifier of a language, or one that detects it."""
    faults, warnings, total = [], [], len(problems.problems)
    for path in problems.passed_over:
        tell(f"Not read: {path} holds no problem.")
    progress(problems.path.name, 0, total)
    for done, problem in enumerate(problems.problems, 1):
        work = _Answering(problem, verifier_for(problem.language), reader)
        if problems.task == "attribution":
            work.attribute(*problems.outputs(problem, folder), outsider=outsider)
        else:
            work.cluster(*problems.outputs(problem, folder))
        name = problem.folder.name
        for message in (*work.faults, *work.warnings, *work.notes):
            tell(f"{name}: {message}")
        faults += [f"{name}: {' '.join(work.faults)}"] * bool(work.faults)
        warnings += [f"{name}: {warning}" for warning in work.warnings]
        progress(problems.path.name, done, total)
    return RunResult(folder, total, tuple(faults), tuple(warnings))


@dataclass
class _Answering:
    """One problem. `faults` say what of it could not be read or weighed."""

    problem: ListedProblem
    verifier: "Verifier"
    reader: Callable[[], Reader]
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def attribute(self, output: Path, *, outsider: float | None) -> None:
        names, files, weighed = [], [], {}
        try:
            folders, unknown = layout.lineup_of(self.problem.folder)
            names, files = [each.name for each in folders], self._documents(unknown)
            known = {each.name: [*self._readable(self._documents(each))] for each in folders}
            result = self.verifier.attribute(known, [*self._readable(files)])
            self._note(result.warnings, (text.warnings for text in result.texts))
            weighed = {text.text: text for text in result.texts}
        except VerifierError as error:
            self.faults.append(f"No text was weighed. {error}")
        authors, note = predicted_authors(names, [weighed.get(str(f)) for f in files], outsider)
        self.notes += [note] * bool(weighed)
        layout.write_authors(output, {f.name: a for f, a in zip(files, authors, strict=True)})

    def cluster(self, clusters: Path, ranking: Path) -> None:
        files = self._documents(self.problem.folder)
        readable, result = [*self._readable(files)], None
        try:
            result = self.verifier.cluster(readable) if readable[1:] else None
        except VerifierError as error:
            self.faults.append(f"Each text stands alone. {error}")
        texts = result.texts if result else ()
        self._note(result.warnings if result else (), (text.warnings for text in texts))
        places = {text.text: place for place, text in enumerate(texts)}
        groups = defaultdict(list)
        for file in files:
            place = places.get(str(file))
            groups[file if place is None else texts[place].cluster].append(file.name)

        def link(first: Path, second: Path) -> Link:
            a, b = places.get(str(first)), places.get(str(second))
            if result is None or a is None or b is None:
                return first.name, second.name, 0
            # A copy is compared with nothing, and goes with its source.
            score = result.probabilities[a][b]
            is_joined = texts[a].cluster == texts[b].cluster
            return first.name, second.name, round(float(is_joined) if score is None else score, 9)

        layout.write_clusters(clusters, groups.values())
        layout.write_ranking(ranking, (link(*pair) for pair in combinations(files, 2)))
        self.notes.append(f"{len(files):,} texts in {len(groups):,} clusters.")

    def _documents(self, folder: Path) -> list[Path]:
        try:
            documents, others = layout.documents_in(folder)
        except VerifierError as error:
            self.faults.append(str(error))
            return []
        self.warnings += [f"Not read: {path} is not a document." for path in others]
        return documents

    def _readable(self, files: Iterable[Path]) -> Iterator[Path]:
        """A task refuses a whole case for one bad file, so each is tried by itself first."""
        for file in files:
            reader = self.reader()
            try:
                reader.texts(file, "text", by_one_author=True)
                reader.finish()
                yield file
            except VerifierError as error:
                self.faults.append(str(error).replace("\n", " "))

    def _note(self, general: Iterable[str], by_text: Iterable[Iterable[str]]) -> None:
        self.warnings += general
        if cautioned := [first for own in by_text if (first := next(iter(own), None))]:
            self.warnings.append(
                f"Texts with cautions: {len(cautioned):,}, such as: {cautioned[0]}"
            )
