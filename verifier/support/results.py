"""What the public API returns."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from verifier.support.errors import VerifierError
from verifier.support.machine_summary import (
    false_flag_rows,
    machine_errors,
    machine_limits,
    machine_misses,
    machine_verdict,
    with_machine,
)
from verifier.support.spreadsheets import Rows
from verifier.support.summary import Summary
from verifier.support.verdicts import summary_of


class Reportable:
    """A result that can show its evidence as a page. The means to do so are not among its data."""

    @property
    def summary(self) -> Summary:
        """The answer in plain words: what was found, how often that is wrong, and what to do."""
        raise NotImplementedError

    def json(self) -> str:
        """What `--json` prints."""
        return json.dumps(self._json_data(), indent=2)

    def _json_data(self: Any) -> Any:
        return asdict(self) | {"summary": asdict(self.summary)}

    def html(self) -> str:
        """The report, as `report=` would write it. It needs the [report] extra."""
        if "_page" not in vars(self):
            raise VerifierError("Only the result that a Verifier returned has a report, no copy.")
        return str(vars(self)["_page"]())

    def rows(self) -> Rows:
        """The table that `csv=` would write, headings first."""
        raise VerifierError(f"A {type(self).__name__} has no table.")

    def rendered_by(self, page: Callable[[], str]) -> None:
        vars(self)["_page"] = page

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_page"}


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
class Validation:
    """How the model did on `problems` like the case, whose authors it was not fitted on.

    `cllr` is 0 for perfect ratios and 1 for useless ones, and `cllr_min` is the part of it that no
    calibration could remove. `false_same` is the share of different-author problems that got a
    ratio of 2 or more, and `false_different` the reverse. `intervals` has 95% intervals for those
    four, and `basis` says what the problems were. `tested_on` says in a few plain words how like
    the case they were.
    """

    cllr: float
    cllr_min: float
    false_same: float
    false_different: float
    intervals: Mapping[str, tuple[float, float]]
    problems: int
    basis: str
    tested_on: str = "other texts"


@dataclass(frozen=True)
class MachineValidation:
    """How often `machine_log10_lr` reached `ratio` on texts that it was not fitted on.

    `found` has the share of the texts that a language model had "written", "polished" or
    "paraphrased", and `false_flags` that of each group of people. `highest_false_flags` is the
    upper end of the worst group's 95% interval. `newest_models` are among those that it has learnt
    from, and `basis` says what the texts were. After a refresh, all the figures are those of the
    user's texts, of which `refreshed_on` were a model's.
    """

    ratio: float
    found: Mapping[str, float]
    false_flags: Mapping[str, float]
    highest_false_flags: float
    newest_models: tuple[str, ...]
    basis: str
    refreshed_on: int = 0

    @property
    def misses(self) -> str:
        return machine_misses(self)

    @property
    def errors(self) -> str:
        return machine_errors(self)

    @property
    def false_flag_rows(self) -> dict[str, str]:
        return false_flag_rows(self)

    @property
    def limits(self) -> str:
        return machine_limits(self)


@dataclass(frozen=True)
class Comparison(Reportable):
    """The evidence that the known texts and the questioned one have the same author.

    `probability` assumes even odds beforehand. `votes` has each strategy's mean score, from 0 to
    1. `cllr` is the model's cost on authors it had not seen, and `validation` says more of it.
    Both are None where nothing like this case was measured. `texts` says what was read on each
    side, and `advice` what would do most to firm the answer up. `kind` is the stored kind of
    text that the case was taken for, if any.

    `machine_log10_lr` is for "a language model wrote it" against "the known author did". Where
    that was not validated it is None, and `machine_reason` says why.
    """

    probability: float
    log10_lr: float
    verdict: str
    language: str
    genre: str
    kind: str | None
    warnings: tuple[str, ...]
    votes: Mapping[str, float]
    cllr: float | None
    texts: tuple[Reading, ...]
    validation: Validation | None
    advice: str
    machine_log10_lr: float | None = None
    machine_reason: str | None = None
    machine_validation: MachineValidation | None = None

    @property
    def machine_verdict(self) -> str | None:
        return None if self.machine_log10_lr is None else machine_verdict(self.machine_log10_lr)

    @property
    def summary(self) -> Summary:
        return with_machine(summary_of(self), self)


@dataclass(frozen=True)
class RunResult:
    """One corpus's answers file. Each of `faults` names a problem that could not be read.

    Each of `warnings` counts the problems that have one kind of caution.
    """

    path: Path
    problems: int
    faults: tuple[str, ...]
    warnings: tuple[str, ...]
