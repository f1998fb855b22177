"""All that the strategies need of one text, each thing worked out once."""

from typing import Any

from verifier.support.memo import Memoised
from verifier.text.document import Document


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
