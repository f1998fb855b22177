"""What the learners of the general models measure, in plain words."""

from verifier.model.learner import describe
from verifier.reference.background import STYLE
from verifier.report.balance import Weight
from verifier.report.evidence import Breakdown
from verifier.report.figures import sentence
from verifier.strategies.dispersion import Dispersion
from verifier.strategies.grammar import Grammar
from verifier.strategies.kernel import STORED, KernelStrategy
from verifier.strategies.metric import Metric
from verifier.strategies.protocol import Strategy
from verifier.strategies.rarity import Rarity

_STYLE, _WORDING = "common words, marks and capitals", "words and runs of letters"
_RARE = {"word:1": "words", "word:2": "pairs of words", "tight-char:4": "runs of four characters"}
_COMMON = {
    "tight-shape:1-5": "common runs of marks",
    "case:1-4": "common patterns of capitals, digits and marks",
    "length:1-3": "long and short words",
    "tight-char:3": "common runs of three characters",
    "tight-char:4": "common runs of four characters",
    "word:1": "common words and marks",
}
_PARTS = {
    "residual": "apart from the main ways in which texts differ",
    "broad": "along the main ways in which texts differ",
    "local": "as each side departs from the texts most like it",
}


def learner_weights(breakdown: Breakdown, most: int) -> list[Weight]:
    """The `most` learners that weigh most, then the others as one, and the calibration."""
    rows = []
    shares = zip(breakdown.learners, breakdown.votes, breakdown.learner_shares, strict=True)
    for number, (learner, vote, share) in enumerate(shares):
        name, meant = describe(learner.strategy), sentence(meaning(learner.strategy))
        alone = "; without the population" * (number >= breakdown.with_population)
        offsets = "; its weight is negative, to offset others" * bool((vote - 0.5) * share < 0)
        note = f"{f'{name}; ' if meant else ''}its own score is {vote:.2f}{alone}{offsets}"
        rows.append(Weight(meant or name, note, float(share)))
    rows.sort(key=lambda row: -abs(row.share))
    if len(lesser := rows[most:]) > 1:
        rows[most:] = [Weight(f"{len(lesser)} other learners", "", sum(r.share for r in lesser))]
    start = "what a score of 0.5 from every learner would mean, for texts of this length and kind"
    return [*rows, Weight("The calibration", start, breakdown.baseline)]


def meaning(strategy: Strategy) -> str:
    """Empty for any other strategy, whose name and view say what it is."""
    match strategy:
        case Metric(layer=layer, part=part):
            seen = _STYLE if layer == STYLE else _WORDING
            return f"{seen}, {_PARTS[part]}{_setting(strategy)}"
        case Rarity(counted=counted):
            return f"rare {_RARE[counted]} that both sides have{_setting(strategy)}"
        case Dispersion(counted=counted):
            return f"how little the sides differ in their rates of {_COMMON[counted]}"
        case Grammar():
            return "how well one side predicts the order of the other's common words and marks"
    return ""


def _setting(strategy: KernelStrategy) -> str:
    contrast = ", less the known texts' likeness among themselves" * strategy.contrast
    return contrast + ", by the population's own rates" * (strategy.source != STORED)
