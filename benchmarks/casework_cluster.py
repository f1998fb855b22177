"""`casework_cluster.py PAN_DATA [--sets ...] [--draws N]`: how well `cluster` does.

The yardstick is Cosine Delta with Ward's linkage, which is told the number of authors.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from benchmarks.casework_trials import load
from benchmarks.cluster_trials import KINDS, Pile, piles
from benchmarks.delta import delta_scores
from verifier import Clustering, Verifier
from verifier.cli.console import show_table
from verifier.ratios.partitions import bcubed, best_overlaps
from verifier.tasks.cluster_errors import length_of

# Neither the general models nor the weights of `fit_cluster.py` learnt from these. The weights saw
# english-fanfiction, and the Dutch and Spanish corpora of 2015 share texts with the models' data.
# The odds that one hand takes were chosen on half of the news writers.
# The plays' authors are those that PAN's labels tie, so one playwright may count as several.
SETS = "english-news english-plays"
_DELTA_WORDS = 1000


class Trial(NamedTuple):
    source: str
    pile: Pile
    result: Clustering

    @property
    def authors(self) -> int:
        return len(set(self.pile.authors))

    def groups(self, is_told: bool) -> list[int]:
        """Being told only moves the cut, so the same tree serves."""
        texts, joins = self.result.texts, self.result.joins
        if not is_told:
            return [text.cluster for text in texts]
        tops = list(range(len(texts)))
        for step, join in enumerate(joins[: max(len(joins) + 1 - self.authors, 0)]):
            tops = [len(texts) + step if top in (join.first, join.second) else top for top in tops]
        return tops


def cosine_delta(texts: Sequence[str], authors: int) -> np.ndarray:
    scores = delta_scores(texts, _DELTA_WORDS)
    return fcluster(linkage(pdist(scores, "cosine"), "ward"), authors, "maxclust")


def accuracy(trials: Sequence[Trial]) -> dict[str, object]:
    def mean_f(groups: Callable[[Trial], Sequence[Hashable]]) -> float:
        return fmean(bcubed(each.pile.authors, groups(each)).f for each in trials)

    ours = [bcubed(each.pile.authors, each.groups(False)) for each in trials]
    return {
        "Sets": len(trials),
        **dict(zip(("Precision", "Recall", "F"), np.mean(ours, axis=0).tolist(), strict=True)),
        "F, told": mean_f(lambda each: each.groups(True)),
        "Delta, told": mean_f(lambda each: cosine_delta(each.pile.texts, each.authors)),
        "All alone": mean_f(lambda each: each.pile.texts),
        "Authors": fmean(each.authors for each in trials),
        "Hands": fmean(each.result.hands for each in trials),
        "Exact": fmean(each.result.hands == each.authors for each in trials),
        "In doubt": fmean(each.result.is_in_doubt for each in trials),
    }


def errors(trials: Sequence[Trial], is_told: bool) -> dict[str, object]:
    """The figures of `ClusteringErrors`, whose `split` is what is not "Exact" for one hand."""
    pairs, false_one, false_apart = Counter(), [], []
    for each in trials:
        count, groups = len(each.pile.texts), np.array(each.groups(is_told))
        found, authors = len(set(groups)), np.array(each.pile.authors)
        false_one += [found == 1] * (each.authors > 1)
        false_apart += [found == count] * (each.authors < count)
        if 1 < found < count:
            same, together = (
                (a[:, None] == a)[np.triu_indices(count, 1)] for a in (authors, groups)
            )
            pairs.update(zip(same.tolist(), together.tolist(), strict=True))
    right = pairs[True, True]
    return {
        "Sets": len(trials),
        "By several": len(false_one),
        "Most texts": max(len(each.pile.texts) for each in trials),
        "joined": pairs[False, True] / (pairs[False, True] + right),
        "parted": pairs[True, False] / (pairs[True, False] + right),
        "false_one": fmean(false_one),
        "false_apart": fmean(false_apart),
    }


def group_figures(trials: Sequence[Trial]) -> Iterator[tuple[str, float, float, float, float]]:
    """Each group's stability and probability, beside the truths that they stand for."""
    for each in trials:
        authors = np.unique(each.pile.authors, return_inverse=True)[1]
        overlaps = best_overlaps(np.array(each.groups(False)) - 1, authors)
        for group in each.result.groups:
            own = authors[list(group.members)]
            same = (own[:, None] == own)[np.triu_indices(len(own), 1)].mean()
            mark = group.verdict
            if group.probability is not None:
                yield mark, group.stability, overlaps[group.number - 1], group.probability, same


def _table(heading: str, rows: dict[str, dict[str, object]]) -> None:
    show_table(
        [heading, *next(iter(rows.values()))], [[k, *row.values()] for k, row in rows.items()]
    )
    print()


def _by(trials: Sequence[Trial], key: Callable[[Trial], str]) -> dict[str, list[Trial]]:
    parts = defaultdict(list)
    for each in trials:
        parts[key(each)].append(each)
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", default=SETS.split())
    parser.add_argument("--draws", type=int, default=6, help="a multiple of the usual cases")
    given = parser.parse_args()
    verifier = Verifier()
    trials = [
        Trial(name, pile, verifier.cluster(pile.texts))
        for name in given.sets
        for pile in piles(load(given.data, name), name, given.draws)
    ]
    kinds = _by(trials, lambda each: each.pile.kind)
    _table("BCubed", {kind: accuracy(own) for kind, own in kinds.items()})
    for kind in list(KINDS)[:2]:
        sources = _by(kinds[kind], lambda each: each.source)
        _table(kind, {name: accuracy(own) for name, own in sources.items()})
    lengths = _by(trials, lambda each: length_of(np.array([t.words for t in each.result.texts])))
    for is_told in (False, True):
        rows = {length: errors(own, is_told) for length, own in lengths.items()}
        _table(f"Errors{', told' * is_told}", rows)
    figures = list(group_figures(trials))
    marks = {mark: [row[1:] for row in figures if row[0] == mark] for mark, *_ in figures}
    header = "Groups", "Count", "Stability", "Overlap with an author", "Probability", "Pairs by one"
    show_table(header, [[k, len(own), *np.mean(own, axis=0).tolist()] for k, own in marks.items()])


if __name__ == "__main__":
    main()
