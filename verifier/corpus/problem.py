"""A question of authorship, as it was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from verifier.documents import Prose


@dataclass(frozen=True)
class Problem:
    """`dropped` has the kinds of matter left out of its texts, and `notes` name unread files."""

    id: str
    known: tuple[str, ...]
    unknown: str
    dropped: tuple[str, ...] = field(default=(), compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    @staticmethod
    def of(
        name: str, known: Sequence[Prose], unknown: Prose, notes: Iterable[str] = ()
    ) -> "Problem":
        kinds = {kind: None for prose in (*known, unknown) for kind, _ in prose.dropped}
        texts = tuple(prose.text for prose in known)
        return Problem(name, texts, unknown.text, tuple(kinds), tuple(notes))


@dataclass(frozen=True)
class Unreadable:
    """`reason` names the file and the cause. The id is empty if no answer can be filed under it."""

    id: str
    reason: str
