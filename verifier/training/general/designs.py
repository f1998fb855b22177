"""What the general models are made of. Each choice was measured on kinds of text left out."""

from dataclasses import dataclass, replace

from verifier.model.model import ADAPTED, COHORT_FREE, FROZEN, GENERAL, STYLE_ONLY
from verifier.ratios.conditions import Conditions
from verifier.reference.background import STYLE, WORDING
from verifier.reference.embedding import RARE_VIEWS
from verifier.strategies.divergence import Divergence
from verifier.strategies.grammar import Grammar
from verifier.strategies.kernel import COHORT, STORED
from verifier.strategies.metric import Metric
from verifier.strategies.protocol import Strategy
from verifier.strategies.rarity import Rarity

# The general model for languages that have no background model.
ANY_LANGUAGE = "any language"


@dataclass(frozen=True)
class Design:
    """An ensemble before it is fitted. `limits` are its lowest and highest log10 ratio."""

    strategies: tuple[Strategy, ...]
    conditions: Conditions
    limits: tuple[float, float]


def _likeness(source: str, against_cohort: bool, layer: str, *parts: str) -> list[Metric]:
    residual = Metric(source, against_cohort, layer=layer)
    return [residual, replace(residual, contrast=True), *(replace(residual, part=p) for p in parts)]


_STYLE_ALONE = _likeness(STORED, False, STYLE, "broad", "local")
_STYLE_AGAINST_COHORT = _likeness(STORED, True, STYLE, "broad", "local")
_FROM_COHORT = (
    *_likeness(COHORT, True, STYLE),
    *_likeness(COHORT, True, WORDING),
    *(Rarity(COHORT, True, counted=view) for view in RARE_VIEWS),
)

DESIGNS = {
    GENERAL: {
        FROZEN: Design(
            (
                *_STYLE_ALONE,
                *_likeness(STORED, False, WORDING, "broad", "local"),
                *(Rarity(STORED, False, counted=view) for view in RARE_VIEWS),
            ),
            Conditions(traits=(STYLE, WORDING)),
            (-2, 2),
        ),
        ADAPTED: Design(
            (
                *_STYLE_AGAINST_COHORT,
                *_likeness(STORED, True, WORDING),
                *(Rarity(STORED, True, counted=view) for view in RARE_VIEWS),
                *_FROM_COHORT,
            ),
            Conditions(gaps=(STYLE, WORDING), unseen=True),
            (-3, 3),
        ),
    },
    STYLE_ONLY: {
        FROZEN: Design(tuple(_STYLE_ALONE), Conditions(traits=(STYLE,)), (-2, 2)),
        ADAPTED: Design(
            (*_STYLE_AGAINST_COHORT, Grammar(source=STORED)), Conditions(gaps=(STYLE,)), (-3, 3)
        ),
    },
    ANY_LANGUAGE: {
        ADAPTED: Design(_FROM_COHORT, Conditions(unseen=True), (-3, 3)),
        COHORT_FREE: Design(
            tuple(
                Divergence(view, size)
                for view in ("tight-char:2-3", "word:1", "tight-shape:1-5", "length:1-3")
                for size in (30, 300)
            ),
            Conditions(),
            (-1, 1),
        ),
    },
}


def measures(mode: str, has_background: bool) -> tuple[list[Strategy], list[Conditions]]:
    """All that the designs for this mode ask of a problem."""
    designs = [
        modes[mode]
        for name, modes in DESIGNS.items()
        if mode in modes and (has_background or name == ANY_LANGUAGE)
    ]
    strategies = dict.fromkeys(each for design in designs for each in design.strategies)
    return list(strategies), [design.conditions for design in designs]
