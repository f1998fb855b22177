"""PAN's attribution (2018, 2019) and clustering (2016, 2017) layouts, in and out."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from verifier.corpus.languages import language_name
from verifier.corpus.texts import entries, find_file
from verifier.documents.plain import read_bytes, reading
from verifier.documents.reader import SUFFIXES
from verifier.support.errors import VerifierError
from verifier.support.files import atomic_writer

# PAN 2019's answer for a text by none of the candidates.
SOMEONE_ELSE = "<UNK>"
CLUSTERS, RANKING, TRUE_AUTHORS = "clustering.json", "ranking.json", "ground-truth.json"
_COLLECTION, _PROBLEM, _CLUSTERING = "collection-info.json", "problem-info.json", "info.json"
# The ranking of 1,000 texts has about 50 MB.
_MOST_BYTES = 200_000_000

Link = tuple[str, str, float]


class ListedProblem(NamedTuple):
    folder: Path
    language: str | None


@dataclass(frozen=True)
class ProblemSet:
    """The problems that a folder lists. Each has many texts, and an answer of its own.

    `passed_over` has the folders beside it that hold no problem.
    """

    path: Path
    task: Literal["attribution", "clustering"]
    problems: tuple[ListedProblem, ...]
    passed_over: tuple[Path, ...] = ()

    def outputs(self, problem: ListedProblem, folder: Path) -> list[Path]:
        if self.task == "attribution":
            return [folder / answers_name(problem.folder)]
        return [folder / problem.folder.name / name for name in (CLUSTERS, RANKING)]


def answers_name(problem: Path) -> str:
    return f"answers-{problem.name}.json"


def problem_set(folder: Path) -> ProblemSet | None:
    """If the folder is one, or is a single problem of attribution."""
    if path := find_file(folder, _COLLECTION):
        return ProblemSet(folder, "attribution", _listed(path, "problem-name"))
    if find_file(folder, _PROBLEM):
        return ProblemSet(folder, "attribution", (ListedProblem(folder, None),))
    # Any folder may have an info.json.
    path = find_file(folder, _CLUSTERING)
    if path and path.is_file() and b'"folder"' in _read(path):
        return ProblemSet(folder, "clustering", _listed(path, "folder"))
    return None


def _listed(path: Path, key: str) -> tuple[ListedProblem, ...]:
    rows = _records(path, _json(path), key)
    if not rows:
        raise VerifierError(f"{path} lists no problem.")
    folders = {_within(path, row[key]): row.get("language") for row in rows}
    return tuple(
        ListedProblem(
            folder, language_name(language) or None if isinstance(language, str) else None
        )
        for folder, language in folders.items()
    )


def lineup_of(problem: Path) -> tuple[list[Path], Path]:
    """The folders of an attribution problem's candidates, and that of its questioned texts."""
    path = find_file(problem, _PROBLEM) or problem / _PROBLEM
    match _json(path):
        case {"unknown-folder": str(unknown), "candidate-authors": [_, *_] as authors}:
            names = {row["author-name"] for row in _records(path, authors, "author-name")}
            return [_within(path, name) for name in sorted(names)], _within(path, unknown)
    raise VerifierError(f'{path} needs an "unknown-folder" and a list of "candidate-authors".')


def documents_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """Those of its entries that are documents, and the rest."""
    found = entries(folder)
    documents = {path for path in found if path.suffix.lower() in SUFFIXES and not path.is_dir()}
    return sorted(documents), [path for path in found if path not in documents]


def write_authors(path: Path, authors: dict[str, str]) -> None:
    _write(path, ({"unknown-text": k, "predicted-author": v} for k, v in authors.items()))


def write_clusters(path: Path, clusters: Iterable[Sequence[str]]) -> None:
    _write(path, ([{"document": name} for name in cluster] for cluster in clusters))


def write_ranking(path: Path, links: Iterable[Link]) -> None:
    ranked = sorted(links, key=lambda link: -link[2])
    _write(path, ({"document1": a, "document2": b, "score": score} for a, b, score in ranked))


def read_authors(path: Path) -> dict[str, str]:
    """From answers, or from a problem's truth."""
    rows, key = _json(path), "predicted-author"
    if isinstance(rows, dict):
        rows, key = rows.get("ground_truth"), "true-author"
    return _once(
        path, ((r["unknown-text"], r[key]) for r in _records(path, rows, "unknown-text", key))
    )


def read_clusters(path: Path) -> dict[str, int]:
    """The number of each document's cluster."""
    if not isinstance(clusters := _json(path), list):
        raise VerifierError(f"{path} must be a list of clusters.")
    numbered = enumerate(_records(path, cluster, "document") for cluster in clusters)
    return _once(path, ((row["document"], number) for number, rows in numbered for row in rows))


def read_ranking(path: Path) -> Iterator[Link]:
    for row in _records(path, _json(path), "document1", "document2"):
        if not isinstance(score := row.get("score"), int | float) or not 0 <= score <= 1:
            raise VerifierError(f'{path}: each link needs a "score" from 0 to 1.')
        yield row["document1"], row["document2"], score


def _once(path: Path, items: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in items:
        if found.setdefault(name, value) != value:
            raise VerifierError(f"{path}: {name} occurs twice, with different values.")
    return found


def _within(path: Path, name: str) -> Path:
    """The folder that a file names beside itself. Outputs are named after it."""
    if Path(name).name != name or name in ("", "..") or not name.isprintable():
        raise VerifierError(f"{path} names {name!r}, which is not the name of a folder beside it.")
    return path.parent / name


def _records(path: Path, rows: Any, *keys: str) -> list[dict[str, Any]]:
    if not isinstance(rows, list) or not all(
        isinstance(row, dict) and isinstance(row.get(key), str) for row in rows for key in keys
    ):
        wanted = " and ".join(f'"{key}"' for key in keys)
        raise VerifierError(f"{path} needs a list whose every entry has {wanted}, as text.")
    return rows


def _read(path: Path) -> bytes:
    with reading(path):
        return read_bytes(path, _MOST_BYTES)


def _json(path: Path) -> Any:
    try:
        return json.loads(_read(path))
    except (ValueError, RecursionError) as error:
        raise VerifierError(f"{path} is not valid JSON: {getattr(error, 'msg', error)}.") from error


def _write(path: Path, items: Iterable[object]) -> None:
    """An item a line. By that a later run tells these files from a truth of the same name."""
    with atomic_writer(path) as file:
        file.write("[\n" + ",\n".join(f" {json.dumps(item)}" for item in items) + "\n]\n")
