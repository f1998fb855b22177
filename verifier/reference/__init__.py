"""What is ordinary in a language or genre, learnt from unlabelled texts."""

from verifier.reference.reference import Reference
from verifier.reference.table import Table

__all__ = ["Reference", "Table"]
