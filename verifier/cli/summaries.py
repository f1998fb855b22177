"""What the tasks' summaries have in common."""

from verifier.cli.console import labelled
from verifier.cli.validation import validation_lines
from verifier.support.results import Validation

SCALE = "A log10 LR of 0.3 is weak support, 1 moderate and 2 strong. Below 0, it is against."
CAVEAT = "A score is evidence, not proof."


def tested(validation: Validation | None) -> str:
    return f"{'; '.join(validation_lines(validation))}." if validation else "Unvalidated."


def paragraphs(**texts: str) -> str:
    return "\n".join(labelled(label, [text]) for label, text in texts.items())
