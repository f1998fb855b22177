"""The second alternative in plain words: a language model, and not the known author, wrote it."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from verifier.support.summary import NOT_THE_CHANCE, Summary, error_rate, one_in
from verifier.support.verdicts import VERBAL_SCALE, level, ratio

if TYPE_CHECKING:
    from verifier.support.results import Comparison, MachineValidation

# The least ratio that raises a flag. At 5, over 2% of some groups of people were flagged.
MACHINE_RATIO = 10.0

# The keys of `MachineValidation.found`, beside "polished" and "paraphrased".
ESSAYS, OTHER_TEXTS, UNSEEN_FAMILY = "essays", "other texts", "essays by an unseen family"

# How the name of a group of people opens if they are not students.
OTHER_WRITERS = "other writers"

_LIMITS = (
    "A low ratio clears nobody: a model that is told to write in another voice is often missed. "
    "A high one cannot tell writing from polishing. The author's earlier work may itself be a "
    "model's, which hides a new use. If it is much less formal, a false alarm is likelier."
)
_FOUND = {
    ESSAYS: "essays that a model wrote",
    "polished": "texts that a model polished",
    "paraphrased": "paraphrased ones",
}


def points_to_machine(log10_lr: float | None, least: float = MACHINE_RATIO) -> bool:
    return log10_lr is not None and log10_lr >= math.log10(max(least, MACHINE_RATIO))


def machine_verdict(log10_lr: float) -> str:
    """Below the ratio whose false flags were measured, it supports nothing."""
    if not points_to_machine(log10_lr):
        return "no clear sign of a language model"
    return f"{VERBAL_SCALE[-level(log10_lr)][1]} support for a language model"


def machine_misses(validation: "MachineValidation") -> str:
    """What it found of each way to use a model. What was not measured is said too."""
    found = validation.found
    measured = [
        f"{one_in(found[key])} of the {what}" for key, what in _FOUND.items() if key in found
    ]
    if ESSAYS not in found and OTHER_TEXTS in found:
        measured.insert(0, f"{one_in(found[OTHER_TEXTS])} of the texts that a model wrote")
    *first, last = measured
    listed = f"{', '.join(first)}{' and ' * bool(first)}{last}"
    samples = validation.refreshed_on
    tests = f"tests on the {samples:,} samples that refreshed it" if samples else "tests"
    said = f"In {tests}, the check for language models found {listed}."
    untested = " or ".join(key for key in ("polished", "paraphrased") if key not in found)
    return f"{said} It was not tested on {untested} text." if untested else said


def machine_errors(validation: "MachineValidation") -> str:
    share = max(validation.false_flags.values())
    tests = "texts by people" + ", in the group where it erred most" * (
        len(validation.false_flags) > 1 and share > 0
    )
    rate = error_rate(share, tests, validation.highest_false_flags)
    return f"It wrongly pointed to a language model in {rate}."


def false_flag_rows(validation: "MachineValidation") -> dict[str, str]:
    """Each group of students, and one row for all the other writers."""
    shares = validation.false_flags
    rows = {
        k: f"{v:.1%}" if v else "none" for k, v in shares.items() if not k.startswith(OTHER_WRITERS)
    }
    if others := [share for name, share in shares.items() if name not in rows]:
        rows[f"{OTHER_WRITERS}, in {len(others)} collections"] = f"at most {max(others):.1%}"
    return rows


def machine_limits(validation: "MachineValidation") -> str:
    newest = ", ".join(validation.newest_models)
    return f"{_LIMITS} The newest models that it has seen are {newest}."


def with_machine(summary: Summary, comparison: "Comparison") -> Summary:
    """Where a language model is supported, that comes first: the other ratio never weighed one."""
    log10_lr, validation = comparison.machine_log10_lr, comparison.machine_validation
    if log10_lr is None or validation is None:
        return summary
    if not points_to_machine(log10_lr):
        none = "There is no clear sign of a language model, but that does not rule one out."
        return replace(summary, found=f"{summary.found} {none}")
    return Summary(
        f"{machine_verdict(log10_lr).capitalize()}. Among people, {comparison.verdict}",
        f"The wording is about {ratio(log10_lr)} times likelier if a language model wrote or "
        f"rewrote the text than if the known author wrote it. {summary.found}",
        f"{machine_errors(validation)} {NOT_THE_CHANCE}",
        "Ask the author how the text was made, and for drafts, before you decide. Check that the "
        "known texts are of the same kind, and as formal.",
    )
