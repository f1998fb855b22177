"""What the public API returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Reading:
    """One text as it was scored. `side` is "known" or "questioned".

    `dropped` has the number of words of each kind that were left out.
    """

    side: str
    name: str
    format: str
    words: int
    dropped: Mapping[str, int]


@dataclass(frozen=True)
class Comparison:
    """The evidence that the known texts and the questioned one have the same author.

    `probability` assumes even odds beforehand. `votes` has each strategy's mean score, from 0 to
    1. `cllr` is the model's cost on authors it had not seen, or None if that was not measured.
    `texts` says what was read on each side.
    """

    probability: float
    log10_lr: float
    verdict: str
    language: str
    genre: str
    warnings: tuple[str, ...]
    votes: Mapping[str, float]
    cllr: float | None
    texts: tuple[Reading, ...] = ()


@dataclass(frozen=True)
class RunResult:
    """One corpus's answers file. Each of `faults` names a problem that could not be read.

    Each of `warnings` counts the problems that have one kind of caution.
    """

    path: Path
    problems: int
    faults: tuple[str, ...]
    warnings: tuple[str, ...] = ()
