"""What is ordinary in a language or genre, learnt from unlabelled texts."""

from verifier.reference.reference import Reference
from verifier.reference.table import SparseTable, Table

__all__ = ["Reference", "SparseTable", "Table"]
