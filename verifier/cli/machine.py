"""The second alternative, a language model, in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from verifier.cli.console import show, show_table
from verifier.cli.validation import log_ratio
from verifier.support.machine_summary import (
    machine_verdict,
)
from verifier.support.results import Comparison

if TYPE_CHECKING:
    from verifier.model.bundle import Bundle


def machine_lines(comparison: Comparison) -> Iterator[str]:
    log10_lr, validation = comparison.machine_log10_lr, comparison.machine_validation
    if log10_lr is None or validation is None:
        yield f"A language model was not weighed as the writer. {comparison.machine_reason}"
        return
    yield f"{machine_verdict(log10_lr).capitalize()} (log10 LR {log_ratio(log10_lr)})."
    yield f"{validation.misses} {validation.limits}"


def show_machine(bundle: "Bundle") -> None:
    """For `inspect`: where the bundle's model came from, and how it scored."""
    from verifier.strategies.machine import MACHINE

    if (model := bundle.part(MACHINE)) is None:
        return
    about, validation = bundle.resources[MACHINE]["about"], model.validation
    start = "refreshed from the shipped model" if about["recipe"]["refresh"] else "trained anew"
    show(f"# {bundle.folder.name}/{MACHINE}\n")
    show(f"Recipe: {about['recipe']['name']}, seed {about['seed']}, {start}")
    corpora = ", ".join(f"{each['name']} ({each['texts']})" for each in about["corpora"])
    show(f"Trained on: {corpora}")
    show(f"Newest models: {', '.join(validation.newest_models)}")
    show(f"The shares that reached {validation.ratio:g} to 1, among {validation.basis}:\n")
    tables = {"found": validation.found, "false flags": validation.false_flags}
    for heading, shares in (tables | about["validation"]).items():
        show_table([heading.capitalize(), "Share"], ([k, f"{v:.1%}"] for k, v in shares.items()))
        show()
