"""The one thing that would do most to firm an answer up."""

from collections.abc import Sequence

from verifier.case.cautions import Caution, Kind, kinds_in_force
from verifier.case.prepare import Sizes
from verifier.case.recalibration import FEWEST_AUTHORS
from verifier.case.routing import Route
from verifier.ratios.validation_scores import ValidationScores

_TOO_FEW_WORDS = 150
_ENOUGH_WORDS = 1000
_ENOUGH_TEXTS = 3
_ENOUGH_AUTHORS = 20
_OTHERS = "texts by other writers (--reference)"


def advice(route: Route, sizes: Sizes, cautions: Sequence[Caution]) -> str:
    known, unknown, texts = sizes
    scores = route.ensemble.validation
    kinds = kinds_in_force(cautions)
    more = "text that is surely by the questioned writer" if unknown <= known else "known writing"
    longer = f"Add more {more}, if there is any: aim for {_ENOUGH_WORDS:,} words on each side."
    if Kind.FLAW in kinds:
        return "Give the texts as ordinary prose, as their authors wrote them."
    if Kind.LANGUAGES in kinds:
        return "Compare texts that are all in one language, and let it be detected."
    if Kind.COPY in kinds:
        return "Compare the questioned text with other writing by the known author."
    if min(known, unknown) < _TOO_FEW_WORDS:
        return longer
    if Kind.KINDS in kinds:
        return "Find known writing of the same kind as the questioned text."
    if route.population is None:
        return (
            "Add texts of the same kind by ten or more other writers (--reference), two or more "
            "works by each. The method is then adjusted to them, and tested on them."
        )
    # Any text can be unlike those of a few authors, so more authors come first.
    if Kind.UNLIKE in kinds and (
        route.scorer.is_recalibrated or not route.population.names_authors
    ):
        return f"Choose {_OTHERS} that are nearer to these in genre, period and spelling."
    if not route.population.names_authors:
        return f"Say who wrote each of the {_OTHERS}, with a folder for each writer."
    if not route.scorer.is_recalibrated or not isinstance(scores, ValidationScores):
        return f"Add {_OTHERS}: two or more works each by {FEWEST_AUTHORS} authors at the least."
    if min(known, unknown) < _ENOUGH_WORDS / 2:
        return longer
    if texts < _ENOUGH_TEXTS:
        return "Add known texts from other works, to show which habits stay when the topic changes."
    if len(set(scores.groups.tolist())) < _ENOUGH_AUTHORS:
        return f"Add {_OTHERS}: {_ENOUGH_AUTHORS} or more writers can vouch for stronger answers."
    if min(known, unknown) < _ENOUGH_WORDS:
        return longer
    return "Add known texts from the same period, and for the same readers, as the questioned one."
