"""A file to the author's own prose: formats, boilerplate, and a note of what was dropped."""

from verifier.documents.prose import Prose, UnsupportedError
from verifier.documents.reader import prose_of, read_document

__all__ = ["Prose", "UnsupportedError", "prose_of", "read_document"]
