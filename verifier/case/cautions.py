"""Reasons to trust a score less than its number suggests."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from verifier.case.routing import Route
from verifier.model.model import FROZEN
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.ratios.trust import TRUSTED
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.support.arrays import Bools, Floats

# Standard deviations of the cohort by which a text's coverage may fall short of the cohort's mean.
_UNUSUAL = 4
# Rarer observations are in the vocabulary by the cohort's own luck, so any new text lacks them.
_COMMONEST = 500


LEFT_OUT, INCONCLUSIVE = "Left out: {}.", "Inconclusive, because {}."
_REFERENCE_IS = "The Reference is the texts that show how other people write."
_GIVE_OTHERS = "Give texts of the same kind by other authors (--reference)"


class Kind(StrEnum):
    """What a caution is about. Each value completes "These problems have ..."."""

    SHORT = "a side that is short"
    LANGUAGES = "texts in another language"
    SHARED = "passages on both sides"
    RECURRING = "passages that other texts have too"
    COPY = "one text on both sides"
    DRAFT = "a known text that repeats another"
    FLAW = "a text that is not ordinary prose"
    UNLIKE = "texts unlike those of the Reference"
    KINDS = "sides that are different kinds of text"
    IN_POPULATION = "a text that is in the population"
    DROPPED = "matter that was dropped"
    MOSTLY_DROPPED = "a text of which most was dropped"
    UNREAD = "files that were not read"


class Caution(NamedTuple):
    """What was found, as a clause, and what was done about it, as a sentence around `{}`."""

    kind: Kind
    finding: str
    outcome: str = "{}."

    @property
    def message(self) -> str:
        return self.outcome.replace("{}", self.finding)


def kinds_in_force(cautions: Iterable[Caution]) -> set[Kind]:
    """A text that was left out casts no doubt on the score of the rest."""
    return {caution.kind for caution in cautions if caution.outcome != LEFT_OUT}


def on_scoring(batch: Batch, route: Route, conditions: Floats) -> Iterator[list[Caution]]:
    """For each case of a batch, the cautions that only the model can give."""
    unlike = _unlike_reference(batch, route)
    in_population = batch.same_author.sum(axis=1) > 0
    placed = in_population & (route.population is not None and route.mode != FROZEN)
    novel = route.ensemble.calibrator.is_out_of_distribution(conditions)
    apart = route.ensemble.calibrator.are_apart(conditions)
    trust = route.ensemble.trust_in(conditions)
    for row, (known, unknown) in enumerate(zip(batch.known_rows, batch.unknown_rows, strict=True)):
        found = []
        if trust[row] < TRUSTED:
            found.append(_distrusted(trust[row]))
        elif novel[row] or unlike[unknown] or unlike[known].any():
            found.append(_unlike(route))
        if apart[row]:
            finding = "The two sides seem to be different kinds of text"
            outcome = "{}. That changes anyone's style, so it gives no support for two authors."
            found.append(Caution(Kind.KINDS, finding, outcome))
        if placed[unknown] or placed[known].any():
            finding = "A text of this problem is in the population"
            found.append(Caution(Kind.IN_POPULATION, finding, "{}, so its author is left out."))
        yield found


def _distrusted(trust: float) -> Caution:
    return Caution(
        Kind.UNLIKE,
        "The texts are unlike those of the Reference",
        f"{{}}, so it counts for only {trust:.0%}, and the rest of the ratio is that without it. "
        f"{_REFERENCE_IS} {_GIVE_OTHERS}.",
    )


def _unlike(route: Route) -> Caution:
    others = "those of the Reference" if len(route.reference) else "all that the model has seen"
    is_held = isinstance(route.ensemble.calibrator, ConditionCalibrator)
    return Caution(
        Kind.UNLIKE,
        f"The texts are unlike {others}, so they may look alike merely for their genre, period or "
        f"topic.{' No likeness counts as support for one author.' * is_held} "
        f"{f'{_REFERENCE_IS} ' * bool(len(route.reference))}{_GIVE_OTHERS}",
    )


def _unlike_reference(batch: Batch, route: Route) -> Bools:
    """Do the commonest observations cover far less of a text than of the cohort's texts?"""
    unlike = np.zeros(len(batch.documents), bool)
    for view in sorted(route.ensemble.tables) if len(route.reference) else ():
        own = batch.sparse_table(view).coverage(_COMMONEST)
        unlike |= own < route.reference.get(_least_coverage, view)
    return unlike


def _least_coverage(reference: Reference, view: str) -> float:
    cohort = reference.table(view).frequencies(_COMMONEST).sum(axis=1)
    # Views whose vocabulary covers nearly everything have next to no spread.
    return float(cohort.mean() - _UNUSUAL * max(cohort.std(), 0.01))
