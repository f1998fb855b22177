"""The figures that stand beside an answer: how the model did on problems like it."""

from collections.abc import Sequence

from verifier.case.routing import Route
from verifier.case.vetting import Caution, Kind
from verifier.ratios.validation_scores import ValidationScores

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
