"""`fit_cluster.py PAN_DATA [--cache FILE]`: the weights of tasks/hands.py, and a cut for them.

Run it after retraining the general models. None of its sets is among those that
`casework_cluster.py` reports on.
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
from verifier.support.arrays import Bools, Floats
from verifier.tasks import hands
from verifier.tasks.grouping import Grouping
from verifier.tasks.pairwise import Pairwise

# The first are drawn from twice as often. The general models have learnt from all of both lists
# but english-fanfiction and greek-cross-topic.
TWICE = "english-fanfiction french-fanfiction spanish-articles dutch-essays greek-cross-topic"
ONCE = """arabic-periodicals dutch-parliament english-addresses english-blogs english-books
english-coursework english-drama english-journalism english-letters english-mail english-pamphlets
english-restaurants english-speeches english-usenet greek-parliament portuguese-journalism
spanish-learners spanish-novels"""
_PENALTY = 0.02
# By the fewest texts of a set: the prior of one hand, and of all different among the rest. Small
# sets are drawn by one hand half of the time. With that prior, half of the rest passed for one.
_PRIORS = {3: (1 / 3, 1 / 2), 6: (1 / 4, 1 / 3), 12: (1 / 8, 1 / 6)}
# A set's pairs are not independent, so one of more texts than this counts no more.
_MOST_WEIGHT = 20


class Scored(NamedTuple):
    source: str
    kind: str
    authors: np.ndarray
    pairs: Pairwise


def scored(data: Path) -> Iterator[Scored]:
    router = Router(None)
    for name in (*TWICE.split(), *ONCE.split()):
        model = router.bundle(name.partition("-")[0]).model(GENERAL)
        scorer = Scorer(model, None, model.mode_alone)
        for pile in piles(load(data, name), name, 2 if name in TWICE.split() else 1):
            pairs = Pairwise.of(scorer, [scorer.profile(text) for text in pile.texts])
            yield Scored(name, pile.kind, np.array(pile.authors), pairs)


def fit(sets: Sequence[Scored], names: Sequence[Sequence[str]]) -> tuple[hands.Weights, ...]:
    """`names` has the terms of each regression."""
    one = [each for each in sets if len(each.authors) > 2]
    several = [each for each in one if len(set(each.authors)) > 1]
    is_one = [len(set(each.authors)) == 1 for each in one]
    is_all = [len(set(each.authors)) == len(each.authors) for each in several]
    return (
        _of_sets(one, np.array(is_one), names[0], 0),
        _of_sets(several, np.array(is_all), names[1], 1),
        _of_pairs(several, names[2]),
    )


def _of_sets(sets: list[Scored], truth: Bools, names: Sequence[str], prior: int) -> hands.Weights:
    """Among sets of like size, those with the answer weigh as much as its prior says."""
    bands = np.digitize([len(each.authors) for each in sets], list(_PRIORS)) - 1
    priors = np.array(list(_PRIORS.values()))[bands, prior]
    drawn = (np.bincount(bands, truth) / np.bincount(bands))[bands]
    shares = np.where(truth, priors / drawn, (1 - priors) / (1 - drawn))
    terms = (hands.terms_of(each.pairs) for each in sets)
    return _regression(names, np.array([[own[n] for n in names] for own in terms]), truth, shares)


def _of_pairs(sets: list[Scored], names: Sequence[str]) -> hands.Weights:
    designs, truths, shares = [], [], []
    for each in sets:
        terms, count = hands.terms_of(each.pairs), len(each.authors)
        first, second = pairs = np.triu_indices(count, 1)
        designs.append([np.broadcast_to(terms[name], (count, count))[pairs] for name in names])
        truths.append(each.authors[first] == each.authors[second])
        shares.append(np.full(len(first), min(count / _MOST_WEIGHT, 1) / len(first)))
    return _regression(names, np.hstack(designs).T, np.hstack(truths), np.hstack(shares))


def _regression(
    names: Sequence[str], design: Floats, truth: Bools, shares: Floats
) -> hands.Weights:
    start = np.zeros(len(names))
    weights = fit_logistic(lambda w: (design @ w, design), start, truth, shares, _PENALTY)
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
