"""All that the strategies need of one text, each thing worked out once."""

from collections.abc import Iterable, Sequence
from typing import Any

from verifier.support.memo import Memoised
from verifier.text.document import Document
from verifier.text.hashing import digest


class Profile(Document, Memoised):
    """A document that remembers what is measured on it. It equals the document that it is of.

    It belongs to whoever made it, and its measurements are freed with it.
    """

    def __init__(self, document: Document) -> None:
        vars(self).update(vars(document))
        self.forget()

    @staticmethod
    def of(document: Document) -> "Profile":
        """The document itself if it is a profile already."""
        return document if isinstance(document, Profile) else Profile(document)

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (Document.verbatim(self.text, self.normalisation),)


class Pooled(Profile):
    """Several texts as one, so that their words count and their borders do not.

    Its counts are the sums of theirs, so it is tokenised only for what reads it in order.
    """

    def __init__(self, parts: Sequence[Profile]) -> None:
        super().__init__(Document.verbatim(" ".join(p.text for p in parts), parts[0].normalisation))
        fingerprint = digest(*(part.fingerprint for part in parts))
        vars(self).update(_parts=tuple(parts), fingerprint=fingerprint)
        vars(self).update(length=sum(part.length for part in parts))

    @property
    def parts(self) -> tuple[Profile, ...]:
        return tuple(vars(self)["_parts"])

    def __reduce__(self) -> tuple[Any, ...]:
        return Pooled, (self.parts,)


def pooled(texts: Iterable[Document]) -> Profile:
    """Each distinct text counts once, and their order does not matter."""
    parts = sorted({Profile.of(part) for text in texts for part in text.parts})
    return parts[0] if len(parts) == 1 else Pooled(parts)
