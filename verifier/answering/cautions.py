"""Reasons to trust one comparison less than its number suggests."""

from collections.abc import Iterator

import numpy as np

from verifier.answering.routing import Route
from verifier.strategies.batch import Batch, Case
from verifier.text.bag import Bag

SHORT_TEXT_WORDS = 300
# Eight-word runs in common. Set phrases give a few; a copied sentence gives more.
_SHARED_RUNS = 8
# Standard deviations of the cohort by which a text's coverage may fall short of the cohort's mean.
_UNUSUAL = 4
# Rarer observations are in the vocabulary by the cohort's own luck, so any new text lacks them.
_COMMONEST = 500


def cautions(batch: Batch, route: Route, languages: list[str]) -> Iterator[str]:
    (case,) = batch.cases
    if case.shorter_side < SHORT_TEXT_WORDS:
        side = (
            "questioned text has"
            if case.unknown.length == case.shorter_side
            else "known texts have"
        )
        yield (
            f"The {side} only {case.shorter_side} words. "
            f"In fewer than {SHORT_TEXT_WORDS}, style shows faintly."
        )
    if len(languages) > 1:
        yield f"The texts mix {' and '.join(languages)}. Style does not carry across languages."
    if (shared := _shared_runs(case)) >= _SHARED_RUNS or case.unknown in case.known:
        yield (
            f"The two sides share passages ({shared} runs of eight words). Quotations and "
            "boilerplate make any two authors look alike: remove them and compare again."
        )
    if _is_unlike_reference(batch, route):
        yield (
            "The texts are unlike those of the Reference, so they may look alike merely for their "
            "genre or topic. Give texts of the same kind by other authors with --reference."
        )


def _shared_runs(case: Case) -> int:
    known = Bag.merge([document.shingles for document in case.known])
    return int(np.count_nonzero(known.lookup(case.unknown.shingles.keys)))


def _is_unlike_reference(batch: Batch, route: Route) -> bool:
    """Do the commonest observations cover far less of some text than of the cohort's texts?"""
    if not len(route.reference):
        return False
    shortfalls = []
    for view in sorted(route.ensemble.tables):
        cohort = route.reference.table(view).frequencies(_COMMONEST).sum(axis=1)
        own = batch.table(view).frequencies(_COMMONEST).sum(axis=1)
        # Views whose vocabulary covers nearly everything have next to no spread.
        shortfalls.append((cohort.mean() - own) / max(cohort.std(), 0.01))
    return bool(shortfalls) and bool((np.max(shortfalls, axis=0) > _UNUSUAL).any())
