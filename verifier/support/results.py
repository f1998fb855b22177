"""What the public API returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Comparison:
    """The evidence that the known texts and the questioned one have the same author.

    `probability` assumes even odds beforehand. `votes` has each strategy's mean score, from 0 to
    1. `cllr` is the model's cost on authors it had not seen, or None if that was not measured.
    """

    probability: float
    log10_lr: float
    verdict: str
    language: str
    genre: str
    warnings: tuple[str, ...]
    votes: Mapping[str, float]
    cllr: float | None


@dataclass(frozen=True)
class RunResult:
    """One corpus's answers file. Each of `faults` names a problem that could not be read."""

    path: Path
    problems: int
    faults: tuple[str, ...]
