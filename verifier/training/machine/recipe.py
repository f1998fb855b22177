"""What the machine recipe may say. `machine.toml` explains each key."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from verifier.support.errors import VerifierError
from verifier.text.views import view

_Count = Annotated[int, Field(gt=0)]
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class MachineRecipe:
    name: str
    refresh: bool
    view: str
    fewest_texts: _Count
    fewest_sources: _Count
    penalty: _Positive
    refresh_penalty: _Positive
    evenness: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    folds: Annotated[int, Field(ge=3)]
    false_flags: Annotated[float, Field(gt=0, lt=1)]
    bounds: tuple[Annotated[float, Field(lt=0, allow_inf_nan=False)], _Positive]
    lengths: tuple[_Count, _Count]

    def __post_init__(self) -> None:
        if view(self.view).layer != "prose":
            raise VerifierError("its view must be one of prose, which no typography can change")
        if self.lengths[0] >= self.lengths[1]:
            raise VerifierError("its lengths are the fewest words, and then the most")
