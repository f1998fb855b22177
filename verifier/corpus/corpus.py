"""Finding corpora, and reading them whatever their layout."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from verifier.corpus.answers import read_truth
from verifier.corpus.folders import is_problem, problem_files, read_contents, read_problem
from verifier.corpus.languages import language_name
from verifier.corpus.other_tasks import refuse_other_task
from verifier.corpus.pairs import find_downloads, lines, read_pairs, truth_names
from verifier.corpus.problem import Problem, Unreadable
from verifier.corpus.problem_sets import ProblemSet, problem_set
from verifier.corpus.texts import entries, find_file
from verifier.documents.plain import check_encoding
from verifier.support.errors import VerifierError


@dataclass(frozen=True)
class Corpus:
    """Either a `pairs` file or problem `folders`. Texts are read as they are asked for.

    `passed_over` has the folders beside them that hold no problem.
    """

    path: Path
    language: str | None = None
    genre: str | None = None
    encoding: str = "utf-8"
    pairs: Path | None = None
    folders: tuple[Path, ...] = ()
    passed_over: tuple[Path, ...] = ()
    keep_all: bool = False

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def answers_name(self) -> str:
        return "answers.jsonl" if self.pairs else "answers.txt"

    def size(self) -> int:
        return sum(1 for _ in lines(self.pairs, self.encoding)) if self.pairs else len(self.folders)

    def problems(self, skip: int = 0) -> Iterator[Problem | Unreadable]:
        if self.pairs:
            return islice(read_pairs(self.pairs, self.encoding, self.keep_all), skip, None)
        return (
            read_problem(folder, self.encoding, self.keep_all) for folder in self.folders[skip:]
        )

    def sources(self) -> Iterator[Path]:
        """The files that make it up, which no output may replace."""
        names = {"contents.json", *(truth_names(self.pairs) if self.pairs else ["truth.txt"])}
        home = self.pairs.parent if self.pairs else self.path
        yield from (path for path in entries(home) if path.name.lower() in names)
        yield from [self.pairs] if self.pairs else ()
        yield from (path for folder in self.folders for path in problem_files(folder))

    def truth(self) -> dict[str, bool]:
        names = truth_names(self.pairs) if self.pairs else ("truth.txt", "answers.txt")
        path = find_file(self.pairs.parent if self.pairs else self.path, *names)
        if path is None:
            raise VerifierError(f"{self.path} has no {names[0]} to say which answers are right.")
        return read_truth(path)


def open_corpus(path: Path, encoding: str = "utf-8") -> Corpus:
    first, *others = find_corpora(path, encoding)
    if others:
        raise VerifierError(
            f"{path} holds {len(others) + 1} corpora. Name one, such as {first.path}"
        )
    return first


def find_corpora(root: Path, encoding: str = "utf-8", keep_all: bool = False) -> list[Corpus]:
    """The corpus of verification problems at `root`, or all those beneath it."""
    corpora, sets = find_inputs(root, encoding, keep_all)
    if not corpora:
        raise VerifierError(
            f"{sets[0].path} holds PAN's {sets[0].task} problems, which only `run` takes."
        )
    return corpora


def find_inputs(root: Path, encoding: str, keep_all: bool) -> tuple[list[Corpus], list[ProblemSet]]:
    """All that `run` answers at or beneath `root`."""
    found = _find(root, encoding)
    corpora = [replace(each, keep_all=keep_all) for each in found if isinstance(each, Corpus)]
    return corpora, [each for each in found if isinstance(each, ProblemSet)]


def _find(root: Path, encoding: str) -> list[Corpus | ProblemSet]:
    check_encoding(encoding)
    # Not `resolve`: a link's own name is the id that the user knows.
    root = Path(os.path.abspath(root))  # noqa: PTH100
    if root.is_file() and root.suffix.lower() == ".jsonl":
        refuse_other_task(root)
        return [_corpus(root.parent, encoding, root, [])]
    if is_problem(root):
        return [Corpus(root, encoding=encoding, folders=(root,))]
    found = _search(root, encoding)
    if not found:
        refuse_other_task(root)
        raise VerifierError(
            f"{root} holds no corpus: neither folders with unknown.txt and known01.txt, "
            "nor a pairs.jsonl or another .jsonl file of pairs, nor the collection-info.json or "
            "info.json that lists PAN's problems of attribution or clustering."
        )
    return found


def _search(folder: Path, encoding: str) -> list[Corpus | ProblemSet]:
    if listed := problem_set(folder):
        return [listed]
    children = [path for path in entries(folder) if path.is_dir()]
    pairs = find_file(folder, "pairs.jsonl")
    if pairs or any(map(is_problem, children)):
        return [_corpus(folder, encoding, pairs, children)]
    own = [_corpus(folder, encoding, download, []) for download in find_downloads(folder)]
    if len(own) > 1:
        # Corpora that share a folder go by their files, so that each gets answers of its own.
        own = [replace(corpus, path=corpus.pairs or folder) for corpus in own]
    beneath = {child: _search(child, encoding) for child in children}
    found = [*own, *(corpus for corpora in beneath.values() for corpus in corpora)]
    if found:
        barren = [child for child, corpora in beneath.items() if not corpora]
        found[0] = replace(found[0], passed_over=(*found[0].passed_over, *barren))
    return found


def _corpus(folder: Path, encoding: str, pairs: Path | None, children: list[Path]) -> Corpus:
    contents = read_contents(folder)
    language = language_name(contents.get("language", "")) or None
    genre = contents.get("genre", "").strip().lower() or None
    if pairs:
        return Corpus(folder, language, genre, encoding, pairs)
    # A problem that is listed but missing, or emptied, is still owed an answer.
    listed = {folder / Path(name.strip()).name for name in contents.get("problems", [])} - {folder}
    present = {child for child in children if is_problem(child) or not any(child.glob("*"))}
    folders, others = sorted(listed | present), sorted(set(children) - listed - present)
    return Corpus(folder, language, genre, encoding, None, tuple(folders), tuple(others))
