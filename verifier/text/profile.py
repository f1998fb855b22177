"""All that the strategies need of one text, each thing worked out once."""

from collections.abc import Callable
from typing import Any, TypeVar

from verifier.support.memo import Arguments, Memo
from verifier.text.document import Document

T = TypeVar("T")


class Profile(Document):
    """A document that remembers what is measured on it. It equals the document that it is of.

    It belongs to whoever made it, and its measurements are freed with it.
    """

    _memo: Memo

    def __init__(self, document: Document) -> None:
        vars(self).update(vars(document), _memo=Memo())

    @staticmethod
    def of(document: Document) -> "Profile":
        """The document itself if it is a profile already."""
        return document if isinstance(document, Profile) else Profile(document)

    def get(self, measure: Callable[["Profile", *Arguments], T], *arguments: *Arguments) -> T:
        """`measure(self, *arguments)`, worked out once. Callers must not alter the result."""
        return self._memo.get(self, measure, *arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Profile, (Document.verbatim(self.text, self.normalisation),)
