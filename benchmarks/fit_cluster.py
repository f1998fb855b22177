"""`fit_cluster.py PAN_DATA [--cache FILE]`: the weights of tasks/hands.py, and a cut for them.

Run it after retraining the general models. None of its sets is among those that
`casework.py --jobs cluster` reports on.
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.casework_trials import load
from benchmarks.cluster_trials import KINDS, piles
from verifier.case.routing import Router
from verifier.case.scorer import Scorer
from verifier.cli.console import show_table
from verifier.model.model import GENERAL
from verifier.ratios.logistic import fit_logistic
from verifier.ratios.partitions import bcubed
from verifier.tasks import hands
from verifier.tasks.grouping import Grouping
from verifier.tasks.pairwise import Pairwise

# The general models have seen none of the first, which are therefore drawn from twice as often.
UNSEEN = "english-fanfiction french-fanfiction spanish-articles dutch-essays greek-cross-topic"
SEEN = """arabic-periodicals dutch-parliament english-addresses english-blogs english-books
english-coursework english-drama english-journalism english-letters english-mail english-pamphlets
english-restaurants english-speeches english-usenet greek-parliament portuguese-journalism
spanish-learners spanish-novels"""
_PENALTY = 0.02
# Sets by one hand or all different count double, so that each is about a quarter of the prior.
# On sources left out, that found one hand in 62% of such sets instead of 46%, and wrongly in 6%
# of the rest instead of 4%.
_EXTREME = 2
# A set's pairs are not independent, so one of more texts than this counts no more.
_MOST_WEIGHT = 20


class Scored(NamedTuple):
    source: str
    kind: str
    authors: np.ndarray
    pairs: Pairwise


def scored(data: Path) -> Iterator[Scored]:
    router = Router(None)
    for name in (*UNSEEN.split(), *SEEN.split()):
        model = router.bundle(name.partition("-")[0]).model(GENERAL)
        scorer = Scorer(model, None, model.mode_alone)
        for pile in piles(load(data, name), name, 2 if name in UNSEEN.split() else 1):
            pairs = Pairwise.of(scorer, [scorer.profile(text) for text in pile.texts])
            yield Scored(name, pile.kind, np.array(pile.authors), pairs)


def fit(sets: Sequence[Scored], names: Sequence[Sequence[str]]) -> tuple[hands.Weights, ...]:
    """`names` has the terms of each regression."""
    rows = [], [], []
    for each in (each for each in sets if len(each.authors) > 2):
        terms, count, writers = (
            hands.terms_of(each.pairs),
            len(each.authors),
            len(set(each.authors)),
        )
        is_one, is_all = writers == 1, writers == count
        rows[0].append(([terms[name] for name in names[0]], [is_one], [_EXTREME if is_one else 1]))
        if not is_one:
            rows[1].append(
                ([terms[name] for name in names[1]], [is_all], [_EXTREME if is_all else 1])
            )
            first, second = pairs = np.triu_indices(count, 1)
            design = [np.broadcast_to(terms[name], (count, count))[pairs] for name in names[2]]
            weights = np.full(len(first), min(count / _MOST_WEIGHT, 1) / len(first))
            rows[2].append(
                (np.transpose(design), each.authors[first] == each.authors[second], weights)
            )
    return tuple(map(_regression, names, rows))


def _regression(names: Sequence[str], rows: list[tuple]) -> hands.Weights:
    designs, targets, shares = zip(*rows, strict=True)
    design, start = np.vstack(designs), np.zeros(len(names))
    weights = fit_logistic(
        lambda w: (design @ w, design), start, np.hstack(targets), np.hstack(shares), _PENALTY
    )
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, help="a file that keeps the ratios between runs")
    given = parser.parse_args()
    if given.cache and given.cache.exists():
        sets = list(map(Scored._make, pickle.loads(given.cache.read_bytes())))
    else:
        sets = list(scored(given.data))
        if given.cache:
            given.cache.write_bytes(pickle.dumps(list(map(tuple, sets))))
    titles = "ONE_HAND", "ALL_DIFFERENT", "PAIR"
    weights = fit(sets, [list(getattr(hands, title)) for title in titles])
    for title, each in zip(titles, weights, strict=True):
        print(f"{title}: Weights = {each}")

    weighed = [hands.Hands.of(hands.terms_of(each.pairs), weights) for each in sets]
    rows = []
    for cut in product((0.1, 0.15, 0.2), (0.6, 0.8, 1.0)):
        scores = defaultdict(list)
        for each, own in zip(sets, weighed, strict=True):
            scores[each.kind].append(bcubed(each.authors, Grouping.of(own, cut=cut).groups).f)
        means = [fmean(scores[kind]) for kind in KINDS]
        rows.append([cut, *means, fmean(f for own in scores.values() for f in own)])
    print(f"\nBCubed F on the {len(sets)} sets that were fitted on\n")
    show_table(["Cut", *KINDS, "All sets"], rows)


if __name__ == "__main__":
    main()
