"""A question of authorship, as it was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from verifier.documents import Prose
from verifier.documents.cleaning import own_words
from verifier.support.errors import VerifierError


@dataclass(frozen=True)
class Problem:
    """Its texts are as a PAN genre model reads them: past the first stage of cleaning only.

    `read` has the known texts and the unknown with what each lost, and `notes` name unread files.
    """

    id: str
    known: tuple[str, ...]
    unknown: str
    read: tuple[Prose, ...] = field(default=(), compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    @staticmethod
    def of(
        name: str, known: Sequence[Prose], unknown: Prose, notes: Iterable[str] = ()
    ) -> "Problem":
        texts = tuple(prose.text for prose in known)
        return Problem(name, texts, unknown.text, (*known, unknown), tuple(notes))

    @property
    def dropped(self) -> tuple[str, ...]:
        """The kinds of matter that were left out of its texts."""
        return tuple({kind: None for prose in self.read for kind, _ in prose.dropped})

    @property
    def names(self) -> list[str]:
        """What messages call the known texts and the unknown."""
        return [*(f"known text {n + 1}" for n in range(len(self.known))), "the unknown text"]

    def in_own_words(self) -> "Problem | Unreadable":
        """The problem as every other task would have read its files."""
        try:
            *known, unknown = map(own_words, self.read, self.names)
        except VerifierError as error:
            return Unreadable(self.id, f"In {self.id}, {error}")
        return Problem.of(self.id, known, unknown, self.notes)


@dataclass(frozen=True)
class Unreadable:
    """`reason` names the file and the cause. The id is empty if no answer can be filed under it."""

    id: str
    reason: str
