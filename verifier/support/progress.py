"""How the library tells of its progress without printing."""

from collections.abc import Callable

# Called with the name of a stage, the steps that are done, and the steps in all.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """Progress that nobody follows."""


def unheard(message: str) -> None:
    """A message that nobody listens to. The library never prints."""
