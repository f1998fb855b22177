"""Everything that is stored for one genre of one language."""

from collections.abc import Mapping
from dataclasses import dataclass

from verifier.model.ensemble import Ensemble
from verifier.reference import Reference

GENERAL = "general"

# Where the cohort comes from. Scores differ with it, so each mode has an ensemble of its own.
FROZEN = "frozen"
ADAPTED = "adapted"
COHORT_FREE = "cohort-free"
MODES = (FROZEN, ADAPTED, COHORT_FREE)


@dataclass(frozen=True, eq=False)
class Model:
    """The Reference is empty unless there is a frozen ensemble to use it."""

    reference: Reference
    ensembles: Mapping[str, Ensemble]

    def ensemble(self, mode: str) -> Ensemble:
        """A model that was trained without this mode lends the calibration that it has."""
        return self.ensembles.get(mode) or next(iter(self.ensembles.values()))
