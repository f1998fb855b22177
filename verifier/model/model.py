"""Everything that is stored for one genre of one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from verifier.model.ensemble import Ensemble
from verifier.reference import Reference
from verifier.text.document import Document
from verifier.text.normalise import NORMALISATIONS, SPACING

GENERAL = "general"
# The general model's twin, which sees no content word.
STYLE_ONLY = "style"

# Where the cohort comes from. Scores differ with it, so each mode has an ensemble of its own.
FROZEN = "frozen"
ADAPTED = "adapted"
COHORT_FREE = "cohort-free"
MODES = (FROZEN, ADAPTED, COHORT_FREE)


@dataclass(frozen=True, eq=False)
class Model:
    """A model has an ensemble for each mode. Its Reference is empty unless one mode is frozen.

    `resources` has the fitted parts that its strategies name. A bundle stores those apart.
    With `pools_known`, a case's known texts are read as one.
    """

    reference: Reference
    ensembles: Mapping[str, Ensemble]
    normalisation: str = SPACING
    resources: Mapping[str, Any] = field(default_factory=dict, metadata={"stored": False})

    pools_known: bool = False

    def __post_init__(self) -> None:
        if self.normalisation not in NORMALISATIONS:
            raise ValueError(f"there is no normalisation '{self.normalisation}'")

    def document(self, text: str | Document) -> Document:
        """The text as this model reads it."""
        if isinstance(text, str):
            return Document(text, self.normalisation)
        return text if text.normalisation == self.normalisation else self.document(text.text)

    @property
    def mode_alone(self) -> str:
        """The mode in which it answers without a cohort of the user's."""
        return FROZEN if FROZEN in self.ensembles else COHORT_FREE

    def ensemble(self, mode: str) -> Ensemble:
        """Return the ensemble for this mode, or the first if the model was trained without it."""
        return self.ensembles.get(mode) or next(iter(self.ensembles.values()))
