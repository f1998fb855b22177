"""The figures that stand beside an answer: how the model did on problems like it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from verifier.case.routing import Route
from verifier.case.vetting import Caution, Kind
from verifier.ratios.figures import figures, resampled_figures
from verifier.ratios.validation_scores import ValidationScores
from verifier.support.results import Validation

_RESAMPLES = 200
# Fewer groups than this are too few to resample, so the problems themselves are.
_FEWEST_GROUPS = 4
_UNMEASURED = {Kind.UNLIKE, Kind.LANGUAGES, Kind.COPY}
# A side with less than this share of the shortest one that was measured is unlike them all.
_TOO_SHORT = 0.8

# The known words, the questioned words, and the number of known texts.
Sizes = tuple[int, int, int]


def record_for(
    route: Route, sizes: Sizes, cautions: Sequence[Caution] = ()
) -> ValidationScores | None:
    """The measured problems that are most like a case. None if it is unlike them all."""
    record = route.ensemble.validation
    if not isinstance(record, ValidationScores) or _is_unmeasured(route, cautions):
        return None
    return record.like(*sizes) if min(sizes[:2]) >= _TOO_SHORT * record.sizes[:, :2].min() else None


def cross_validated_cllr(route: Route, cautions: Sequence[Caution]) -> float | None:
    """For a model without a record: on other authors of its own corpora, if no search saw them."""
    recorded = route.bundle.entries[route.genre]["validation"]
    measured = recorded["cross_validated"].get(route.mode)
    if _is_unmeasured(route, cautions) or recorded["evaluations"] or not measured:
        return None
    return float(measured["cllr"])


def _is_unmeasured(route: Route, cautions: Sequence[Caution]) -> bool:
    is_foreign = route.bundle.language != route.language and not route.is_refitted
    return is_foreign or any(caution.kind in _UNMEASURED for caution in cautions)


def validation_of(record: ValidationScores) -> Validation:
    """With 95% intervals, from resampling whole authors or domains."""
    groups = np.unique(record.groups, return_inverse=True)[1]
    if groups.max() + 1 < _FEWEST_GROUPS:
        groups = np.arange(len(groups))
    count = int(groups.max()) + 1
    drawn = np.frombuffer(Random(0).randbytes(4 * count * _RESAMPLES), "<u4") % count
    times = np.array([np.bincount(row, minlength=count) for row in drawn.reshape(-1, count)])
    times = times.astype(float).take(groups, axis=1)
    has_both = (times @ record.same > 0) & (times @ ~record.same > 0)
    resampled = resampled_figures(record.same, record.log10_lr, times[has_both])
    measured = figures(record.same, record.log10_lr)
    ends = {
        name: (float(np.percentile(values, 2.5)), float(np.percentile(values, 97.5)))
        for name, values in resampled.items()
    }
    # No resample shows an error that was never seen. The rule of three bounds its rate.
    unseen = (0.0, min(3 / count, 1))
    ends |= {name: unseen for name in ("false_same", "false_different") if not measured[name]}
    known, unknown, _ = np.median(record.sizes, axis=0)
    typical = f"typically {known:,.0f} known and {unknown:,.0f} questioned words"
    return Validation(
        **measured,
        intervals=ends,
        problems=len(record.same),
        basis=f"{record.basis}, with {typical}",
    )
