"""A question of authorship, as it was read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    id: str
    known: tuple[str, ...]
    unknown: str


@dataclass(frozen=True)
class Unreadable:
    """`reason` names the file and the cause. The id is empty if no answer can be filed under it."""

    id: str
    reason: str
