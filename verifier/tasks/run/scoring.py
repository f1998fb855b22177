"""Scoring answers to PAN's attribution and clustering problems, with those tasks' measures."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from pathlib import Path
from statistics import fmean

from verifier.corpus import problem_sets as layout
from verifier.corpus.problem_sets import CLUSTERS, RANKING, SOMEONE_ELSE, TRUE_AUTHORS, Link
from verifier.corpus.texts import entries
from verifier.ratios.partitions import bcubed
from verifier.support.errors import VerifierError

Figures = dict[str, float]


def score_problems(truth: Path, answers: Path, warn: Callable[[str], None]) -> dict[str, Figures]:
    """The figures of each problem whose truth is in the folder. What is not answered is wrong."""
    if not answers.is_dir():
        raise VerifierError(f"{answers} is not a folder. Name the one into which `run` wrote.")
    scored = {}
    for home in filter(Path.is_dir, (truth, truth / "truth")):
        for folder in (home, *entries(home)):
            if (folder / TRUE_AUTHORS).is_file():
                scored[folder.name] = _attribution(folder, answers, warn)
            elif (folder / CLUSTERS).is_file():
                scored[folder.name] = _clustering(folder, answers, warn)
    if len({tuple(figures) for figures in scored.values()}) != 1:
        raise VerifierError(
            f"{truth} must hold a folder for each problem, either all with {TRUE_AUTHORS} or all "
            f"with {CLUSTERS}. For verification, name the truth's file."
        )
    return scored


def macro_f1(truth: Mapping[str, str], answers: Mapping[str, str]) -> float:
    """The mean F1 of the candidates who wrote any text. Someone else is not among them."""
    written, given = Counter(truth.values()), Counter(answers.get(name) for name in truth)
    right = Counter(author for name, author in truth.items() if answers.get(name) == author)
    authors = written.keys() - {SOMEONE_ELSE}
    return fmean([2 * right[each] / (written[each] + given[each]) for each in authors] or [0])


def average_precision(truth: Mapping[str, int], links: Iterable[Link]) -> float:
    """The mean precision at the rank of each true link. Tied links share their last rank."""
    scores = {frozenset((a, b)): score for a, b, score in links if a != b}
    true = sum(size * (size - 1) // 2 for size in Counter(truth.values()).values())
    total, found, rank = 0.0, 0, 0
    for _, tied in groupby(sorted(scores, key=lambda pair: -scores[pair]), scores.get):
        hits = [a in truth and truth[a] == truth.get(b) for a, b in tied]
        found, rank = found + sum(hits), rank + len(hits)
        total += sum(hits) * found / rank
    return total / true if true else 0


def _attribution(problem: Path, answers: Path, warn: Callable[[str], None]) -> Figures:
    truth = layout.read_authors(problem / TRUE_AUTHORS)
    path = answers / layout.answers_name(problem)
    given = layout.read_authors(path) if path.exists() else {}
    _check(truth, given, path, "count as wrong", warn)
    accuracy = fmean(given.get(name) == author for name, author in truth.items())
    return {"macro_f1": macro_f1(truth, given), "accuracy": accuracy}


def _clustering(problem: Path, answers: Path, warn: Callable[[str], None]) -> Figures:
    truth = layout.read_clusters(problem / CLUSTERS)
    path, ranking = (answers / problem.name / name for name in (CLUSTERS, RANKING))
    given = layout.read_clusters(path) if path.exists() else {}
    _check(truth, given, path, "each stand alone", warn)
    found = bcubed(truth.values(), (given.get(name, name) for name in truth))
    if not ranking.exists():
        warn(f"{ranking} is missing, so its average precision is 0.")
    return {
        **{f"bcubed_{name}": getattr(found, name) for name in ("f", "precision", "recall")},
        "map": average_precision(truth, layout.read_ranking(ranking) if ranking.exists() else ()),
    }


def _check(
    truth: Mapping[str, object],
    given: Mapping[str, object],
    path: Path,
    outcome: str,
    warn: Callable[[str], None],
) -> None:
    if not truth:
        raise VerifierError(f"The truth for {path} lists no text.")
    if missing := len(truth.keys() - given.keys()):
        warn(f"{path} lacks {missing} of the {len(truth)} texts, which {outcome}.")
    if unknown := sorted(given.keys() - truth.keys()):
        warn(f"{path} has {len(unknown)} texts that the truth lacks, such as {unknown[0]}.")
