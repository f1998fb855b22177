"""Reasons to trust a score less than its number suggests."""

from collections.abc import Iterator, Sequence

import numpy as np

from verifier.case.routing import Route
from verifier.case.vetting import Caution, Kind
from verifier.model.model import FROZEN
from verifier.ratios.conditioning import ConditionCalibrator
from verifier.reference import Reference
from verifier.strategies.batch import Batch
from verifier.support.arrays import Bools, Floats
from verifier.text.length import word_count

SHORT_TEXT_WORDS = 300
# Standard deviations of the cohort by which a text's coverage may fall short of the cohort's mean.
_UNUSUAL = 4
# Rarer observations are in the vocabulary by the cohort's own luck, so any new text lacks them.
_COMMONEST = 500


def cautions(batch: Batch, route: Route, conditions: Floats) -> Iterator[list[Caution]]:
    """For each case of a batch that has been scored. `compare` and `run` both give these."""
    words = [word_count(document.tokens) for document in batch.documents]
    unlike = _unlike_reference(batch, route)
    in_population = batch.same_author.sum(axis=1) > 0
    placed = in_population & (route.population is not None and route.mode != FROZEN)
    remote = route.ensemble.calibrator.is_out_of_distribution(conditions)
    for row, (known, unknown) in enumerate(zip(batch.known_rows, batch.unknown_rows, strict=True)):
        found = list(_short(sum(words[row] for row in known), words[unknown]))
        if remote[row] or unlike[unknown] or unlike[known].any():
            found.append(_unlike(route))
        if placed[unknown] or placed[known].any():
            message = "A text of this problem is in the population, so its author is left out."
            found.append(Caution(Kind.IN_POPULATION, message))
        yield found


def in_another_language(detected: str, route: Route) -> Caution:
    effect = " Its stored model can say nothing of them." * (route.mode == FROZEN)
    return Caution(
        Kind.LANGUAGES, f"The texts seem to be in {detected}, not {route.language}.{effect}"
    )


def mixed(languages: Sequence[str]) -> Iterator[Caution]:
    if len(languages) > 1:
        yield Caution(
            Kind.LANGUAGES,
            f"The texts mix {' and '.join(languages)}. Style does not carry across languages.",
        )


def _unlike(route: Route) -> Caution:
    others = "those of the Reference" if len(route.reference) else "all that the model has seen"
    is_conditioned = isinstance(route.ensemble.calibrator, ConditionCalibrator)
    held = " No likeness counts as support for one author." * is_conditioned
    return Caution(
        Kind.UNLIKE,
        f"The texts are unlike {others}, so they may look alike merely for their genre, period or "
        f"topic.{held} Give texts of the same kind by other authors with --reference.",
    )


def _short(known: int, unknown: int) -> Iterator[Caution]:
    if min(known, unknown) < SHORT_TEXT_WORDS:
        side = "questioned text has" if unknown <= known else "known texts have"
        yield Caution(
            Kind.SHORT,
            f"The {side} only {min(known, unknown)} words. "
            f"In fewer than {SHORT_TEXT_WORDS}, style shows faintly.",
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
